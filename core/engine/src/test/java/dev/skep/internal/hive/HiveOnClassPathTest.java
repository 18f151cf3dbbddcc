package dev.skep.internal.hive;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.hive.common.util.HiveVersionInfo;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HiveOnClassPathTest {
  @TempDir Path folder;

  @Test
  void thisModuleHasItsHive() {
    assertThat(HiveVersion.installed().release()).isEqualTo(HiveVersionInfo.getVersion());
  }

  @Test
  void neitherModule() {
    assertRefused(
        List.of(),
        "There is no Hive on the class path. Add one of these dependencies of the group dev.skep: skep-hive3 (Hive 3.1), skep-core (Hive 4.0), ");
  }

  @Test
  void bothModules() throws IOException {
    assertRefused(
        List.of(module("hive=3.1"), module("hive=4.0"), hive("hive-exec", "4.0.1")),
        "The class path has skep-hive3 (Hive 3.1) and skep-core (Hive 4.0), and a JVM can run only one Hive. Keep one of them, and exclude any other from the dependency that brings it.");
  }

  @Test
  void hiveIsExcluded() throws IOException {
    assertRefused(
        List.of(module("hive=4.0")),
        "skep-core needs org.apache.hive:hive-exec:4.0.1, which is not on the class path. Take out the exclusion that removes it.");
  }

  @Test
  void theOtherModulesHive() throws IOException {
    Path own = hive("hive-exec", "3.1.3");
    assertRefused(
        List.of(own, module("hive=4.0")),
        "skep-core runs on Hive 4.0.1, but the class path has hive-exec 3.1.3, from %s"
            .formatted(own),
        "Use dev.skep:skep-hive3 in place of skep-core:");
  }

  @Test
  void anotherReleaseOfOnePartOfHive() throws IOException {
    Path own = hive("hive-serde", "3.1.2");
    assertRefused(
        List.of(own, module("hive=3.1"), hive("hive-exec", "3.1.3")),
        "skep-hive3 runs on Hive 3.1.3, but the class path has hive-serde 3.1.2, from %s"
            .formatted(own),
        "Move that dependency to 3.1.3.");
  }

  @Test
  void aJavaThatIsTooOld() throws IOException {
    assertRefused(
        List.of(module("hive=4.2"), hive("hive-exec", "4.2.0")),
        "Hive 4.2 needs Java 21 or later, and this is Java 17.");
  }

  @Test
  void aLaterHiveThanTheModules() throws IOException {
    assertRefused(
        List.of(module("hive=4.0"), hive("hive-exec", "4.1.0")),
        "Use dev.skep:skep-hive41 in place of skep-core:");
  }

  private static void assertRefused(List<Path> classPath, String... parts) {
    assertThatIllegalStateException()
        .isThrownBy(
            () -> {
              List<URL> urls = new ArrayList<>();
              for (Path entry : classPath) {
                urls.add(entry.toUri().toURL());
              }
              try (URLClassLoader loader = new URLClassLoader(urls.toArray(URL[]::new), null)) {
                HiveOnClassPath.check(loader, 17);
              }
            })
        .withMessageContainingAll(parts);
  }

  private Path module(String builtFor) throws IOException {
    return write(
        Files.createTempDirectory(folder, "skep"),
        "META-INF/skep/hive-module.properties",
        builtFor);
  }

  private Path hive(String artifact, String version) throws IOException {
    Path root =
        write(
            Files.createTempDirectory(folder, "hive"),
            "org/apache/hadoop/hive/ql/Driver.class",
            "");
    return write(
        root,
        "META-INF/maven/org.apache.hive/" + artifact + "/pom.properties",
        "version=" + version);
  }

  private static Path write(Path root, String name, String text) throws IOException {
    Files.createDirectories(root.resolve(name).getParent());
    Files.writeString(root.resolve(name), text);
    return root;
  }
}
