package dev.skep.internal.sql;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URL;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.ServiceLoader;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Finds the module for a Hive version, and checks that it has the Hive that it was built for. */
final class HiveOnClassPath {

  /**
   * Each version's module has this file, with its own name as the key and Hive's version as the
   * value.
   */
  private static final String BUILT_FOR = "META-INF/skep/hive.properties";

  /**
   * The jar {@code hive-exec} holds several of these, and a user's build may put one ahead of it.
   */
  private static final List<String> ARTIFACTS =
      List.of(
          "hive-exec",
          "hive-common",
          "hive-serde",
          "hive-metastore",
          "hive-service",
          "hive-service-rpc",
          "hive-jdbc");

  private static @Nullable HiveLibrary found;

  private HiveOnClassPath() {}

  static synchronized HiveLibrary library() {
    if (found == null) {
      ClassLoader loader = HiveLibrary.class.getClassLoader();
      check(loader);
      HiveLibrary library = ServiceLoader.load(HiveLibrary.class, loader).findFirst().orElseThrow();
      library.prepare();
      found = library;
    }
    return found;
  }

  /** Returns Hive's version. */
  static String check(ClassLoader loader) {
    Map<String, String> modules = new TreeMap<>();
    loader.resources(BUILT_FOR).forEach(file -> modules.putAll(read(file)));
    if (modules.isEmpty()) {
      throw new IllegalStateException(
          "There is no Hive on the class path. Add the dependency dev.skep:skep-core for Hive 4.0, or dev.skep:skep-hive3 for Hive 3.1.");
    }
    if (modules.size() > 1) {
      throw new IllegalStateException(
          "The class path has both %s, and a JVM can run only one Hive. Remove one of them, or exclude it from the dependency that brings it."
              .formatted(
                  modules.entrySet().stream()
                      .map(module -> module.getKey() + " (Hive " + module.getValue() + ")")
                      .collect(joining(" and "))));
    }
    Map.Entry<String, String> module = modules.entrySet().iterator().next();
    checkJars(loader, module.getKey(), module.getValue());
    return module.getValue();
  }

  private static void checkJars(ClassLoader loader, String module, String wanted) {
    if (loader.getResource("org/apache/hadoop/hive/ql/Driver.class") == null) {
      throw new IllegalStateException(
          "%s needs org.apache.hive:hive-exec:%s, which is not on the class path. Take out the exclusion that removes it."
              .formatted(module, wanted));
    }
    for (String artifact : ARTIFACTS) {
      URL file =
          loader.getResource("META-INF/maven/org.apache.hive/" + artifact + "/pom.properties");
      String version = file == null ? wanted : read(file).getOrDefault("version", wanted);
      if (!version.equals(wanted)) {
        String fitting =
            version.startsWith("3.")
                ? "skep-hive3"
                : version.startsWith("4.") ? "skep-core" : module;
        throw new IllegalStateException(
            "%s runs on Hive %s, but the class path has %s %s, from %s. %s that dependency to %s for tests."
                .formatted(
                    module,
                    wanted,
                    artifact,
                    version,
                    String.valueOf(file).replaceAll("^(jar:)?file:|!?/META-INF/.*", ""),
                    fitting.equals(module)
                        ? "Move"
                        : "Use dev.skep:" + fitting + " in place of " + module + ", or move",
                    wanted));
      }
    }
  }

  private static Map<String, String> read(URL file) {
    Properties properties = new Properties();
    try (InputStream in = file.openStream()) {
      properties.load(in);
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot read " + file, e);
    }
    return properties.stringPropertyNames().stream()
        .collect(toMap(key -> key, properties::getProperty));
  }
}
