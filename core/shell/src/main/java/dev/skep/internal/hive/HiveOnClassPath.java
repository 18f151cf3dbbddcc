package dev.skep.internal.hive;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URL;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Properties;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds the module for a Hive version, and checks that it has the Hive that it was built for. */
final class HiveOnClassPath {

  /** Each Hive's module has this file, which names its Hive and any jar from another release. */
  private static final String MODULE_FILE = "META-INF/skep/hive-module.properties";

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

  private static @Nullable HiveVersion found;

  private HiveOnClassPath() {}

  static synchronized HiveVersion installed() {
    if (found == null) {
      found = check(HiveOnClassPath.class.getClassLoader(), Runtime.version().feature());
    }
    return found;
  }

  /**
   * Returns the Hive that {@code loader} has. It loads none of Hive's classes, which may be too
   * new.
   */
  static HiveVersion check(ClassLoader loader, int java) {
    NavigableMap<HiveVersion, Map<String, String>> modules = new TreeMap<>();
    loader
        .resources(MODULE_FILE)
        .map(HiveOnClassPath::read)
        .forEach(file -> modules.put(HiveVersion.named(file.getOrDefault("hive", "")), file));
    if (modules.isEmpty()) {
      throw new IllegalStateException(
          "There is no Hive on the class path. Add one of these dependencies of the group dev.skep: "
              + describe(HiveVersion.all(), ", ")
              + ".");
    }
    if (modules.size() > 1) {
      throw new IllegalStateException(
          "The class path has %s, and a JVM can run only one Hive. Keep one of them, and exclude any other from the dependency that brings it."
              .formatted(describe(modules.keySet(), " and ")));
    }
    HiveVersion hive = modules.firstKey();
    hive.requireJava(java);
    checkJars(loader, hive, modules.firstEntry().getValue());
    DisplacedClasses.check(loader, hive.artifact());
    checkHadoop(loader, hive.artifact());
    return hive;
  }

  private static String describe(Collection<HiveVersion> hives, String separator) {
    return hives.stream()
        .map(hive -> hive.artifact() + " (Hive " + hive + ")")
        .collect(joining(separator));
  }

  private static void checkJars(
      ClassLoader loader, HiveVersion hive, Map<String, String> otherReleases) {
    String module = hive.artifact();
    String wanted = hive.release();
    if (loader.getResource("org/apache/hadoop/hive/ql/Driver.class") == null) {
      throw new IllegalStateException(
          "%s needs org.apache.hive:hive-exec:%s, which is not on the class path. Take out the exclusion that removes it."
              .formatted(module, wanted));
    }
    for (String artifact : ARTIFACTS) {
      URL file =
          loader.getResource("META-INF/maven/org.apache.hive/" + artifact + "/pom.properties");
      String version = file == null ? wanted : read(file).getOrDefault("version", wanted);
      if (file != null && !version.equals(wanted) && !version.equals(otherReleases.get(artifact))) {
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
        HiveVersion.all().stream()
            .filter(hive -> version.startsWith(hive.number() + "."))
            .map(HiveVersion::artifact)
            .findFirst()
            .orElse(module);
    if (fitting.equals(module)) {
      return move;
    }
    return """
        Use dev.skep:%1$s in place of %2$s:
          <artifactId>%1$s</artifactId>
        For YAML tests, add dev.skep:skep-yaml beside it. Or, to stay with %2$s:
        %3$s\
        """
        .formatted(fitting, module, move);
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
