package dev.skep.cli;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardCopyOption.COPY_ATTRIBUTES;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Timeout.ThreadMode.SEPARATE_THREAD;

import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** The command as a process, from the archive that the build has made. */
@DisabledOnOs(OS.WINDOWS)
@Timeout(value = 400, threadMode = SEPARATE_THREAD)
class LauncherIT {
  private static final Path JDK = Path.of(System.getProperty("java.home"));
  private static final String VERDICT = " passed";

  @TempDir static Path home;
  @TempDir Path folder;

  private final List<SkepProcess> started = new ArrayList<>();

  @BeforeAll
  static void unpackAndLink() throws IOException {
    Path tools = Files.createDirectory(home.resolve("my tools"));
    try (FileSystem zip = FileSystems.newFileSystem(Path.of("../cli/target/skep.zip"));
        Stream<Path> entries = Files.walk(zip.getPath("skep"))) {
      for (Path entry : entries.toList()) {
        Files.copy(entry, tools.resolve(entry.toString()));
      }
    }
    assertThat(tools.resolve("skep/bin/skep").toFile().setExecutable(true)).isTrue();
    Files.createSymbolicLink(home.resolve("skep"), Path.of("my tools/skep/bin/skep"));
  }

  @AfterEach
  void stop() {
    started.forEach(SkepProcess::close);
  }

  @Test
  void helpsWithoutPreparingAnything() throws Exception {
    Path cache = folder.resolve("cache");

    assertThat(start(cache, "test", "--help").finish()).contains("--watch").endsWith("exit 0");
    assertThat(start(cache, "nonsense").finish()).endsWith("exit 2");
    assertThat(cache).doesNotExist();
  }

  @Test
  void passesTheSamplePipelineFromTheCheckout() throws Exception {
    // With no cache folder, there is no archive to make for this second installation.
    Path launcher = Path.of("../../bin/skep").toAbsolutePath();
    SkepProcess skep =
        track(new SkepProcess(launcher, JDK, Path.of("../../samples"), Path.of(""), "test"));

    assertThat(skep.finish()).contains("13 passed in").doesNotContain("\033").endsWith("exit 0");
  }

  @Test
  void keepsOneArchiveAndLeavesTheUsersFolderAlone() throws Exception {
    Path test =
        write("a.skep.yaml", "tests: [{name: é, expect: {query: SELECT 1 AS n, rows: []}}]");

    assertThat(start(cache(), "test").finish()).contains("FAIL  é").endsWith("exit 1");

    assertThat(start(cache(), "test", "gone").finish())
        .startsWith("There is no")
        .endsWith("exit 2");
    // There is one for each Hive that has run.
    assertThat(cache().toFile().listFiles()).hasSizeBetween(1, 2).allMatch(jsa -> jsa.length() > 0);
    assertThat(folder.toFile().listFiles()).containsExactly(test.toFile());
  }

  /** A real archive takes long to make, so a script stands in for the JVM that makes it. */
  @Test
  void makesAnArchiveForEachJvmAndEachSetOfJars() throws Exception {
    Path installed = Files.createDirectories(folder.resolve("skep/bin")).resolve("skep");
    Files.copy(home.resolve("skep"), installed, COPY_ATTRIBUTES);
    Files.createDirectories(folder.resolve("skep/lib"));
    Files.createDirectories(folder.resolve("jdk/bin"));
    write("skep/lib/on-hive-4.0.jar", "first");
    Path cache = folder.resolve("cache");
    Callable<SkepProcess> start =
        () -> track(new SkepProcess(installed, folder.resolve("jdk"), folder, cache, "test"));

    fakeJava("17.0.1");
    for (SkepProcess both : List.of(start.call(), start.call())) {
      assertThat(both.finish()).endsWith("mapped 17.0.1\nexit 0");
    }
    assertThat(start.call().finish()).doesNotContain("preparing");
    write("skep/lib/on-hive-4.0.jar", "the second");
    assertThat(start.call().finish()).contains("preparing");
    assertThat(cache.toFile().listFiles()).hasSize(1);
    fakeJava("25.0.1");
    assertThat(start.call().finish()).endsWith("mapped 25.0.1\nexit 0");
    fakeJava("11.0.2");
    assertThat(start.call().finish()).contains("older than Java 17").endsWith("exit 2");
  }

  private void fakeJava(String version) throws IOException {
    String script =
        """
        #!/bin/sh
        for flag; do
          case $flag in
            -Xinternalversion) echo 'VM for linux JRE (VERSION)' ;;
            -XX:ArchiveClassesAtExit=*) echo VERSION >"${flag#*=}" ;;
            -XX:SharedArchiveFile=*) echo "mapped $(cat "${flag#*=}")" ;;
          esac
        done
        """;
    Path java = write("jdk/bin/java", script.replace("VERSION", version));
    assertThat(java.toFile().setExecutable(true)).isTrue();
  }

  @Test
  void watchRerunsWhatASaveAffects() throws Exception {
    write("main.hql", "source part.hql;");
    write("part.hql", "SELECT 1 AS n;");
    write("rows.csv", "n\n2\n");
    write(
        "a.skep.yaml",
        """
        tests:
          - {name: imports, run: main.hql, expect: {rows: [{n: 1}]}}
          - {name: reads a fixture, expect: {query: SELECT 2 AS n, rows: rows.csv}}
        """);
    SkepProcess skep = start(cache(), "test", "--watch");
    assertThat(skep.readThrough("Watching")).contains("2 passed");

    Files.move(write("part.hql~", "SELECT 5 AS n;"), folder.resolve("part.hql"), ATOMIC_MOVE);
    assertThat(skep.readThrough(VERDICT)).contains("5 (expected 1)", "0 passed, 1 failed");

    write("rows.csv", "n\n2.0\n");
    assertThat(skep.readThrough(VERDICT)).contains("ok    reads", "1 passed", "1 still failing");

    Files.delete(folder.resolve("a.skep.yaml"));
    assertThat(skep.readThrough("No tests found")).contains("Changed: a.skep.yaml");

    write("b.skep.yaml", "tests: [{name: new, run: later.hql, expect: {rows: [{n: 3}]}}]");
    assertThat(skep.readThrough(VERDICT)).contains("there is no file 'later.hql'");

    write("later.hql", "SELECT 3 AS n;");
    assertThat(skep.readThrough(VERDICT)).contains("ok    new").doesNotContain("failing");
  }

  @Test
  void goesOnAfterAUdfEndsTheJvmAndReportsEvenWhenStopped() throws Exception {
    write(
        "a.skep.yaml",
        """
        tests:
          - name: exits
            expect: {query: "SELECT reflect('java.lang.System', 'exit', 0) v", rows: [{v: null}]}
          - {name: adds, expect: {query: SELECT 1 + 1 AS n, rows: [{n: 2}]}}
          - name: sleeps
            expect: {query: "SELECT reflect('java.lang.Thread', 'sleep', 900000L) v", rows: []}
        """);
    SkepProcess skep = start(cache(), "test", "--junit-xml", "report.xml");
    assertThat(skep.readThrough("ok    adds")).contains("FAIL  exits", "called System.exit");

    skep.terminate();

    assertThat(skep.finish()).contains("1 passed, 1 failed, 1 not finished").endsWith("exit 143");
    assertThat(folder.resolve("report.xml"))
        .content()
        .contains("tests=\"3\" failures=\"0\" errors=\"2\"", "was stopped");
  }

  @Test
  void failsAScriptThatEndsTheJvm() throws Exception {
    write("exit.hql", "SELECT reflect('java.lang.System', 'exit', 0);");

    assertThat(start(cache(), "run", "exit.hql").finish())
        .contains("called System.exit")
        .endsWith("exit 1");
  }

  @Test
  void runsEachTestOnItsHiveAndComparesTheTwo() throws Exception {
    write("a.hql", "SET x=1;\nSELECT date_format('2021-01-03', 'u') AS u;\nSELECT 1 AS qualify;");
    write(
        "a.skep.yaml",
        """
        template: jinja
        tests:
          - {name: old, run: a.hql, expect: {rows: [{qualify: 1}]}}
          - {name: new, hive: "4.0", expect: {query: "SELECT {{ 0 + 1 }} AS n", rows: [{n: 1}]}}
          - name: very new
            hive: "4.0"
            expect: {query: "SELECT array_max(array(1)) AS n", rows: [{n: 1}]}
        """);

    assertThat(start(cache(), "test", "--hive", "3.1").finish())
        .contains("3 passed")
        .endsWith("exit 0");
    assertThat(start(cache(), "diff").finish())
        .containsSubsequence(
            "DIFF  old",
            "a.hql:2: the result: 1 row differs",
            "(expected ",
            "Hive 4.0 does as 3.1 with hive.datetime.formatter=SIMPLE",
            "a.hql:3: only Hive 3.1 accepts the statement",
            "reserved word",
            "same  new",
            "only Hive 4.0 accepts the statement",
            "1 the same, 2 different")
        .endsWith("exit 1");
  }

  private static Path cache() {
    return home.resolve("the cache");
  }

  private SkepProcess start(Path cache, String... arguments) throws IOException {
    return track(new SkepProcess(home.resolve("skep"), JDK, folder, cache, arguments));
  }

  private SkepProcess track(SkepProcess process) {
    started.add(process);
    return process;
  }

  private Path write(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text);
  }
}
