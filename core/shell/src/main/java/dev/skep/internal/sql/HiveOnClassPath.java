package dev.skep.internal.sql;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URL;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.ServiceLoader;
import java.util.TreeMap;
import java.util.regex.Pattern;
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
    DisplacedClasses.check(loader, module.getKey());
    checkHadoop(loader, module.getKey());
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
      if (file != null && !version.equals(wanted)) {
        throw new IllegalStateException(
            "%s runs on Hive %s, but the class path has %s %s, from %s. %s"
                .formatted(
                    module,
                    wanted,
                    artifact,
                    version,
                    ClassPathJar.of(file).path(),
                    advice(module, artifact, version, wanted)));
      }
    }
  }

  /** Hadoop's other jars do not load on the hadoop-common of an earlier line, such as 3.3. */
  private static void checkHadoop(ClassLoader loader, String module) {
    URL common =
        loader.getResource("META-INF/maven/org.apache.hadoop/hadoop-common/pom.properties");
    URL hdfs = loader.getResource("META-INF/maven/org.apache.hadoop/hadoop-hdfs/pom.properties");
    if (common == null || hdfs == null) {
      return;
    }
    String found = read(common).getOrDefault("version", "0");
    String wanted = read(hdfs).getOrDefault("version", "0");
    if (Arrays.compare(line(found), line(wanted)) < 0) {
      throw new IllegalStateException(
          """
          %1$s runs on Hadoop %2$s, but %3$s displaces hadoop-common %2$s. In Maven, change the \
          version of your Hadoop dependencies to:
            <version>%2$s</version>
          In build.gradle.kts:
            configurations.testRuntimeClasspath { resolutionStrategy.force("org.apache.hadoop:hadoop-common:%2$s") }\
          """
              .formatted(module, wanted, ClassPathJar.of(common).path()));
    }
  }

  /** The first two numbers of a version. */
  private static int[] line(String version) {
    return Pattern.compile("\\d+")
        .matcher(version)
        .results()
        .limit(2)
        .mapToInt(number -> Integer.parseInt(number.group()))
        .toArray();
  }

  private static String advice(String module, String artifact, String version, String wanted) {
    String move =
        """
        Move that dependency to %2$s. In Maven, change its version, or if another dependency brings it, add this to <dependencyManagement>:
          <dependency><groupId>org.apache.hive</groupId><artifactId>%1$s</artifactId><version>%2$s</version></dependency>
        In build.gradle.kts:
          configurations.testRuntimeClasspath { resolutionStrategy.force("org.apache.hive:%1$s:%2$s") }\
        """
            .formatted(artifact, wanted);
    String fitting =
        version.startsWith("3.") ? "skep-hive3" : version.startsWith("4.") ? "skep-core" : module;
    if (fitting.equals(module)) {
      return move;
    }
    return """
        Use dev.skep:%1$s in place of %2$s:
          <artifactId>%1$s</artifactId>
        For YAML tests, that is %3$s. Or, to stay with %2$s:
        %4$s\
        """
        .formatted(
            fitting, module, fitting.equals("skep-core") ? "skep-cli" : "skep-cli-hive3", move);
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
