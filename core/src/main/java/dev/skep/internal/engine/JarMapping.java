package dev.skep.internal.engine;

import dev.skep.hadoop.internal.LocalHadoop;
import dev.skep.internal.sandbox.StatementException;
import java.io.IOException;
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

/** Points {@code ADD JAR} and {@code USING JAR} at the local jars that {@code skep.jars} names. */
final class JarMapping {
  private static final String SETTING = "skep.jars";
  private static final String CLASS_PATH = "classpath";

  private static final Pattern ADD = Pattern.compile("(?is)(\\s*(?:add|delete)\\s+jars?\\s+)(.+)");
  private static final Pattern CREATE =
      Pattern.compile("(?is)\\s*create\\s+(temporary\\s+)?function\\s.+");
  private static final Pattern ADDED = Pattern.compile("[^\\s'\"]+");
  private static final Pattern USED = Pattern.compile("(?i)(?<=\\bjar\\s{0,99}['\"])[^'\"]+");

  private final HiveConf conf;

  private JarMapping(HiveConf conf) {
    this.conf = conf;
  }

  /** The statement with its jars mapped. One that names no jar is returned as it is. */
  static String apply(String statement, HiveConf conf, UnaryOperator<String> substitute) {
    Matcher add = ADD.matcher(statement);
    if (add.matches()) {
      String jars = substitute.apply(HiveStringUtils.removeComments(add.group(2)));
      return add.group(1) + new JarMapping(conf).replace(ADDED, jars);
    }
    if (CREATE.matcher(statement).matches()) {
      return new JarMapping(conf).replace(USED, substitute.apply(statement));
    }
    return statement;
  }

  private String replace(Pattern jars, String text) {
    return jars.matcher(text).replaceAll(jar -> Matcher.quoteReplacement(local(jar.group())));
  }

  private String local(String jar) {
    if (jar.contains("${")) {
      return jar;
    }
    String name = jar.substring(jar.lastIndexOf('/') + 1);
    Map<String, String> mapping = mapping();
    String target = mapping.getOrDefault(jar, mapping.get(name));
    if (target == null && exists(jar)) {
      return jar;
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
    return file.toUri().toString();
  }

  private boolean exists(String jar) {
    return !jar.startsWith("ivy:") && Files.exists(LocalHadoop.localFile(conf, jar));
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
    Path jar = Path.of(conf.getVar(HiveConf.ConfVars.LOCAL_SCRATCH_DIR), "on-the-class-path.jar");
    if (!Files.exists(jar)) {
      try {
        new JarOutputStream(Files.newOutputStream(jar), new Manifest()).close();
      } catch (IOException e) {
        throw new StatementException("Cannot write " + jar, e);
      }
    }
    return jar;
  }
}
