package dev.skep.internal.hive;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URL;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Finds jars, such as Spark's, that come first on the class path with other Hive or Hadoop classes.
 */
final class DisplacedClasses {

  /**
   * A class that stands for one library.
   *
   * @param owner the artifact from which Skep expects it
   * @param fatal whether no statement can run with another version. Others are listed only then
   */
  private record Sample(String owner, String className, boolean fatal) {}

  private static final List<Sample> SAMPLES =
      List.of(
          new Sample("hive-exec", "org.apache.hadoop.hive.common.TableName", true),
          new Sample("hive-exec", "org.apache.hadoop.hive.common.ValidReadTxnList", false),
          new Sample("hive-exec", "org.apache.orc.OrcProto", false),
          new Sample("hive-exec", "org.apache.orc.impl.HadoopShimsFactory", false),
          new Sample("hive-exec", "com.google.protobuf.GeneratedMessageV3", false),
          new Sample("hadoop-common", "org.apache.hadoop.conf.Configuration", true),
          new Sample("hadoop-yarn-api", "org.apache.hadoop.yarn.conf.YarnConfiguration", true),
          new Sample(
              "hadoop-shaded-protobuf_3_25",
              "org.apache.hadoop.thirdparty.protobuf.GeneratedMessageV3",
              false));

  private DisplacedClasses() {}

  /**
   * Checks the order of the class path.
   *
   * @throws IllegalStateException with the lines that take the other jars off the class path
   */
  static void check(ClassLoader loader, String module) {
    if (SAMPLES.stream().noneMatch(sample -> sample.fatal() && !find(loader, sample).isEmpty())) {
      return;
    }
    Map<ClassPathJar, ClassPathJar> displaced = new LinkedHashMap<>();
    SAMPLES.forEach(sample -> find(loader, sample).forEach(displaced::putIfAbsent));
    StringBuilder jars = new StringBuilder();
    StringBuilder maven = new StringBuilder();
    StringBuilder gradle = new StringBuilder();
    displaced.forEach(
        (jar, owner) -> {
          jars.append("  %s displaces %s\n".formatted(jar.path(), owner.fileName()));
          ClassPathJar.Artifact artifact = jar.artifact();
          maven.append(
              "    <exclude>%s:%s</exclude>\n".formatted(artifact.group(), artifact.name()));
          gradle.append(
              "    exclude(group = \"%s\", module = \"%s\")\n"
                  .formatted(artifact.group(), artifact.name()));
        });
    throw new IllegalStateException(
        """
        %s cannot run, because other versions of Hive's or Hadoop's classes come first on the class path:
        %sDeclare Skep before the dependency that brings these jars, or leave them out of the JVM that runs Skep's tests.
        In Maven, add this to Surefire's <configuration>:
          <classpathDependencyExcludes>
        %s  </classpathDependencyExcludes>
        In build.gradle.kts:
          configurations.testRuntimeClasspath {
        %s  }
        If other tests need these jars, run Skep's in a Surefire execution or a Gradle test suite of their own.\
        """
            .formatted(module, jars, maven, gradle));
  }

  /** Each jar with another version of the class, and the jar that it comes before. */
  private static Map<ClassPathJar, ClassPathJar> find(ClassLoader loader, Sample sample) {
    List<URL> copies = loader.resources(sample.className().replace('.', '/') + ".class").toList();
    Map<ClassPathJar, ClassPathJar> displaced = new LinkedHashMap<>();
    for (int i = 0; i < copies.size(); i++) {
      URL own = copies.get(i);
      if (ClassPathJar.of(own).fileName().startsWith(sample.owner() + "-")) {
        copies.subList(0, i).stream()
            .filter(other -> !Arrays.equals(read(other), read(own)))
            .forEach(other -> displaced.put(ClassPathJar.of(other), ClassPathJar.of(own)));
        break;
      }
    }
    return displaced;
  }

  private static byte[] read(URL file) {
    try (InputStream in = file.openStream()) {
      return in.readAllBytes();
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot read " + file, e);
    }
  }
}
