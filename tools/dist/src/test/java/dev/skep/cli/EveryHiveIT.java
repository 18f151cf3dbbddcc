package dev.skep.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.junit.jupiter.api.Timeout.ThreadMode.SEPARATE_THREAD;

import dev.skep.internal.hive.HiveVersion;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

/** Each command once on each Hive, in a project outside the checkout that names that Hive. */
@DisabledOnOs(OS.WINDOWS)
@Timeout(value = 400, threadMode = SEPARATE_THREAD)
@ParameterizedClass
@MethodSource("dev.skep.internal.hive.HiveVersion#all")
class EveryHiveIT {
  @RegisterExtension static final SharedInstallation INSTALLED = new SharedInstallation();

  @TempDir Path project;
  @Parameter HiveVersion hive;

  private Path jdk = Installation.JDK;

  @BeforeEach
  void writeTheProject() throws IOException {
    if (Runtime.version().feature() < hive.oldestJava()) {
      String newer = System.getProperty("newer.java", "");
      assumeTrue(!newer.isEmpty(), "This Hive needs a newer Java; give -Dnewer.java=PATH/bin/java");
      jdk = Path.of(newer).getParent().getParent();
    }
    write("skep.yaml", "hive: '%s'".formatted(hive));
  }

  @Test
  void passesTheSamples() throws Exception {
    Path samples = Path.of("../../samples/src/test/hive");
    try (Stream<Path> files = Files.walk(samples)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        write(samples.relativize(file).toString(), Files.readString(file));
      }
    }

    assertThat(skep("test"))
        .containsPattern("\\b\\d\\d+ passed")
        .contains("Hive " + hive)
        .doesNotContain("failed", "[warning]", "cannot edit")
        .endsWith("exit 0");
  }

  @Test
  void coverageFailsATestThatKeepsEveryRow() throws Exception {
    writeAWeakTest();

    assertThat(skep("test", "--coverage", "report", "--min-coverage", "100"))
        .contains("1 passed", "big.hql:1")
        .endsWith("exit 1");
  }

  @Test
  void mutateFindsTheBoundThatNoRowTouches() throws Exception {
    writeAWeakTest();

    assertThat(skep("mutate")).contains("big.hql:1:", "(bound)").containsPattern("[1-9] killed");
  }

  @Test
  void initWritesATestThatPasses() throws Exception {
    write("big.hql", "CREATE TABLE big AS SELECT n FROM sale WHERE n > 10;");
    write("schema.hql", "CREATE TABLE sale (n INT);");

    assertThat(skep("init", "big.hql")).endsWith("exit 0");
    assertThat(skep("test")).containsPattern("[1-9] passed").endsWith("exit 0");
  }

  @Test
  void diffComparesWithAnotherHive() throws Exception {
    List<HiveVersion> hives = HiveVersion.all();
    HiveVersion other = hives.get(hive == hives.get(0) ? 1 : 0);
    write(
        "a.skep.yaml",
        """
        tests:
          - {name: sum, expect: {query: SELECT 1 + 1 AS n, rows: [{n: 2}]}}
          - name: weekday
            expect: {query: "SELECT date_format('2021-01-03', 'u') AS u", rows: [{u: '7'}]}
        """);

    assertThat(skep("diff", "--from", other.number(), "--to", hive.number()))
        .contains("same  sum", "DIFF  weekday", "Hive " + hive)
        .endsWith("exit 1");
  }

  private void writeAWeakTest() throws IOException {
    write("big.hql", "CREATE TABLE big AS SELECT n FROM sale WHERE n > 10;");
    write(
        "big.skep.yaml",
        """
        setup: {sql: CREATE TABLE sale (n INT)}
        tests:
          - {name: keeps, given: {sale: [{n: 50}]}, run: big.hql, expect: {big: [{n: 50}]}}
        """);
  }

  private String skep(String... arguments) throws IOException, InterruptedException {
    try (SkepProcess skep =
        new SkepProcess(INSTALLED.launcher(), jdk, project, INSTALLED.cache(), arguments)) {
      return skep.finish();
    }
  }

  private void write(String name, String text) throws IOException {
    Files.createDirectories(project.resolve(name).getParent());
    Files.writeString(project.resolve(name), text);
  }
}
