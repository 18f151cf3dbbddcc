package dev.skep.internal.engine.session;

import dev.skep.hadoop.internal.LocalHadoop;
import dev.skep.hadoop.internal.job.CacheFiles;
import dev.skep.internal.engine.folders.PlainPaths;
import dev.skep.internal.sandbox.StatementException;
import dev.skep.internal.settings.Setting;
import dev.skep.internal.sql.HiveStatement;
import dev.skep.internal.sql.SqlNode;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.hadoop.hive.conf.HiveConf;

/**
 * Points {@code ADD JAR} and {@code USING JAR} at the local jars that {@code skep.jars} names, and
 * any added file at a path that Hive can use.
 */
final class JarMapping {
  private static final String SETTING = Setting.JARS.key();
  private static final String AUXILIARY_JARS = "hive.aux.jars.path";
  private static final String CLASS_PATH = "classpath";

  private static final Pattern UNQUOTED = Pattern.compile("[^'\"]+");

  private static final Pattern ON_CLUSTER = Pattern.compile("(?!file:)\\w\\w+:");
  private static final Pattern ESCAPE = Pattern.compile("%\\p{XDigit}{2}");

  /** The jars of Hive's distribution, by the name of their file or by their Ivy coordinates. */
  private static final Pattern HIVES_OWN =
      Pattern.compile(
          "(?:org\\.apache\\.hive[\\w.]*:)?(?:hive-)?hcatalog-core(?:[-:]\\d[^/]*|\\.jar)|(?:org\\.apache\\.hive:)?hive[-_](?:contrib|serde|exec|common|metastore|hbase-handler|jdbc-handler|druid-handler)(?:[-:]\\d[^/]*|\\.jar)");

  private final HiveConf conf;

  private JarMapping(HiveConf conf) {
    this.conf = conf;
  }

  /** The statement's text with its jars mapped. One that names no file is returned as it is. */
  static String apply(HiveStatement statement, HiveConf conf) {
    if (statement instanceof HiveStatement.Resources command
        && !command.verb().equals("list")
        && !command.locations().isEmpty()) {
      return new JarMapping(conf).map(command);
    }
    if (statement instanceof HiveStatement.Sql sql && sql.root().is("TOK_CREATEFUNCTION")) {
      return new JarMapping(conf).mapFunction(sql);
    }
    return statement.text();
  }

  /**
   * Makes a new session load the jars and folders in {@code hive.aux.jars.path}, which Hive reads
   * only from site files. As in Hive, an entry that does not exist is passed over.
   */
  static void mapAuxiliaryJars(HiveConf conf) {
    JarMapping mapping = new JarMapping(conf);
    List<String> jars = new ArrayList<>();
    for (String entry : conf.getTrimmedStrings(AUXILIARY_JARS)) {
      if (!entry.isEmpty()) {
        mapping.auxiliaryJars(entry).forEach(jar -> jars.add(mapping.plainUri(jar)));
      }
    }
    if (!jars.isEmpty()) {
      conf.setAuxJars(String.join(",", jars));
    }
  }

  private List<Path> auxiliaryJars(String entry) {
    Path file = mapped(entry).orElseGet(() -> file(entry));
    if (!Files.isDirectory(file)) {
      return Files.exists(file) ? List.of(file) : List.of();
    }
    try (Stream<Path> files = Files.list(file)) {
      return files.filter(each -> each.toString().endsWith(".jar")).sorted().toList();
    } catch (IOException e) {
      throw new StatementException("Cannot read %s from %s".formatted(file, AUXILIARY_JARS), e);
    }
  }

  private String map(HiveStatement.Resources command) {
    StringBuilder text = new StringBuilder(command.verb() + " " + command.type());
    for (String location : command.locations()) {
      text.append(' ')
          .append(
              UNQUOTED
                  .matcher(location)
                  .replaceAll(path -> Matcher.quoteReplacement(map(command, path.group()))));
    }
    return text.toString();
  }

  private String map(HiveStatement.Resources command, String location) {
    if (command.type().equals("jar")) {
      return local(location);
    }
    if (command.verb().equals("add") && exists(location)) {
      try {
        CacheFiles.requireNotHidden(file(location));
      } catch (IOException e) {
        throw new StatementException(String.valueOf(e.getMessage()), e);
      }
    }
    return usable(location);
  }

  private String mapFunction(HiveStatement.Sql statement) {
    StringBuilder text = new StringBuilder();
    int done = 0;
    for (SqlNode resource : statement.root().find("TOK_RESOURCE_URI")) {
      SqlNode location = resource.child(1);
      String jar = resource.child(0).is("TOK_JAR") ? local(location.string()) : location.string();
      if (!jar.equals(location.string())) {
        // A mapped path is plain, so it needs no escapes.
        text.append(statement.sql(), done, location.start()).append("'" + jar + "'");
        done = location.end();
      }
    }
    return done == 0 ? statement.text() : text + statement.sql().substring(done);
  }

  private String local(String jar) {
    if (jar.contains("${")) {
      return jar;
    }
    Optional<Path> mapped = mapped(jar);
    if (mapped.isEmpty() && !exists(jar)) {
      throw new StatementException(
          "There is no jar at %s. Set %s to '%s=%s' if its classes are on the test's class path, or to '%s=path/to/local.jar'."
              .formatted(jar, SETTING, name(jar), CLASS_PATH, name(jar)),
          null);
    }
    return mapped.map(this::plainUri).orElseGet(() -> usable(jar));
  }

  /** The file that {@code skep.jars} gives in place of a jar. */
  private Optional<Path> mapped(String jar) {
    Map<String, String> mapping = mapping();
    String target = mapping.getOrDefault(jar, mapping.get(name(jar)));
    if (target == null && !exists(jar)) {
      target = HIVES_OWN.matcher(name(jar)).matches() ? CLASS_PATH : mapping.get("*");
    }
    if (target == null) {
      return Optional.empty();
    }
    Path file = target.equals(CLASS_PATH) ? emptyJar() : Path.of(target).toAbsolutePath();
    if (!Files.exists(file)) {
      throw new StatementException(
          "%s maps %s to %s, which does not exist".formatted(SETTING, jar, file), null);
    }
    return Optional.of(file);
  }

  private static String name(String jar) {
    return jar.substring(jar.lastIndexOf('/') + 1);
  }

  /** Hive downloads a cluster's file by itself, and says so if a file is missing. */
  private String usable(String location) {
    if (location.contains("${") || ON_CLUSTER.matcher(location).lookingAt() || !exists(location)) {
      return location;
    }
    // A file that the test put at an absolute path lies elsewhere, and programs open it directly.
    boolean moved =
        location.startsWith("/") && !file(location).equals(Path.of(location).normalize());
    return PlainPaths.isPlain(file(location)) && !moved ? location : plainUri(file(location));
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
