package dev.skep.internal.engine.session;

import dev.skep.hadoop.internal.LocalHadoop;
import dev.skep.internal.engine.folders.PlainPaths;
import dev.skep.internal.sandbox.StatementException;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hive.common.util.HiveStringUtils;

/**
 * Points {@code ADD JAR} and {@code USING JAR} at the local jars that {@code skep.jars} names, and
 * any added file at a path that Hive can use.
 */
final class JarMapping {
  private static final String SETTING = "skep.jars";
  private static final String CLASS_PATH = "classpath";

  private static final Pattern ADD =
      Pattern.compile("(?is)(\\s*(?:add|delete)\\s+(jar|file|archive)s?\\s+)(.+)");
  private static final Pattern CREATE =
      Pattern.compile("(?is)\\s*create\\s+(temporary\\s+)?function\\s.+");
  private static final Pattern ADDED = Pattern.compile("[^\\s'\"]+");
  private static final Pattern USED = Pattern.compile("(?i)(?<=\\bjar\\s{0,99}['\"])[^'\"]+");
  private static final Pattern ON_CLUSTER = Pattern.compile("(?!file:)\\w\\w+:");
  private static final Pattern ESCAPE = Pattern.compile("%\\p{XDigit}{2}");

  private final HiveConf conf;

  private JarMapping(HiveConf conf) {
    this.conf = conf;
  }

  /** The statement with its jars mapped. One that names no jar is returned as it is. */
  static String apply(String statement, HiveConf conf, UnaryOperator<String> substitute) {
    Matcher add = ADD.matcher(statement);
    if (add.matches()) {
      String files = substitute.apply(HiveStringUtils.removeComments(add.group(3)));
      JarMapping mapping = new JarMapping(conf);
      boolean jars = add.group(2).equalsIgnoreCase("jar");
      return add.group(1) + replace(ADDED, files, jars ? mapping::local : mapping::usable);
    }
    if (CREATE.matcher(statement).matches()) {
      return replace(USED, substitute.apply(statement), new JarMapping(conf)::local);
    }
    return statement;
  }

  private static String replace(Pattern paths, String text, UnaryOperator<String> mapping) {
    return paths
        .matcher(text)
        .replaceAll(path -> Matcher.quoteReplacement(mapping.apply(path.group())));
  }

  private String local(String jar) {
    if (jar.contains("${")) {
      return jar;
    }
    String name = jar.substring(jar.lastIndexOf('/') + 1);
    Map<String, String> mapping = mapping();
    String target = mapping.getOrDefault(jar, mapping.get(name));
    if (target == null && exists(jar)) {
      return usable(jar);
    }
    target = target == null ? mapping.get("*") : target;
    if (target == null) {
      throw new StatementException(
          "There is no jar at %s. Set %s to '%s=%s' if its classes are on the test's class path, or to '%s=path/to/local.jar'."
              .formatted(jar, SETTING, name, CLASS_PATH, name),
          null);
    }
    Path file = target.equals(CLASS_PATH) ? emptyJar() : Path.of(target).toAbsolutePath();
    if (!Files.exists(file)) {
      throw new StatementException(
          "%s maps %s to %s, which does not exist".formatted(SETTING, jar, file), null);
    }
    return plainUri(file);
  }

  /** Hive downloads a cluster's file by itself, and says so if a file is missing. */
  private String usable(String location) {
    if (location.contains("${") || ON_CLUSTER.matcher(location).lookingAt() || !exists(location)) {
      return location;
    }
    return PlainPaths.isPlain(file(location)) ? location : plainUri(file(location));
  }

  private String plainUri(Path file) {
    try {
      return PlainPaths.of(file, copies()).toUri().toString();
    } catch (IOException e) {
      throw new StatementException("Cannot copy " + file, e);
    }
  }

  /** Inside the test's folder, because a fixture's permanent function may name what is here. */
  private Path copies() throws IOException {
    return Files.createDirectories(Path.of(conf.get(LocalHadoop.SANDBOX_FOLDER), ".added"));
  }

  /** A URI from {@link Path#toUri} is escaped, and Hadoop would take its escapes for the name. */
  private Path file(String location) {
    boolean escaped = location.startsWith("file:/") && ESCAPE.matcher(location).find();
    return LocalHadoop.localFile(conf, escaped ? URI.create(location).getPath() : location);
  }

  private boolean exists(String jar) {
    return !jar.startsWith("ivy:") && Files.exists(file(jar));
  }

  private Map<String, String> mapping() {
    Map<String, String> mapping = new LinkedHashMap<>();
    for (String entry : conf.getTrimmedStrings(SETTING)) {
      int equals = entry.lastIndexOf('=');
      if (equals < 1) {
        throw new StatementException(
            "%s holds '%s'. Write each entry as JAR=path/to/local.jar or JAR=%s, with commas between them."
                .formatted(SETTING, entry, CLASS_PATH),
            null);
      }
      mapping.put(entry.substring(0, equals).strip(), entry.substring(equals + 1).strip());
    }
    return mapping;
  }

  private Path emptyJar() {
    try {
      Path jar = copies().resolve("on-the-class-path.jar");
      if (!Files.exists(jar)) {
        new JarOutputStream(Files.newOutputStream(jar), new Manifest()).close();
      }
      return jar;
    } catch (IOException e) {
      throw new StatementException("Cannot write a jar in the test's folder", e);
    }
  }
}
