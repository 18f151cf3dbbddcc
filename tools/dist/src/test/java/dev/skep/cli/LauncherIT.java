package dev.skep.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardCopyOption.COPY_ATTRIBUTES;
import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.junit.jupiter.api.Timeout.ThreadMode.SEPARATE_THREAD;

import dev.skep.internal.hive.HiveVersion;
import java.io.File;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** The command as a process, from the archive that the build has made. */
@DisabledOnOs(OS.WINDOWS)
@Timeout(value = 400, threadMode = SEPARATE_THREAD)
class LauncherIT {
  private static final Path JDK = Installation.JDK;
  private static final String VERDICT = " passed";

  @RegisterExtension static final SharedInstallation INSTALLED = new SharedInstallation();

  @TempDir Path folder;

  private final List<SkepProcess> started = new ArrayList<>();

  @AfterEach
  void stop() {
    started.forEach(SkepProcess::close);
  }

  @Test
  void theInstalledSchemaListsEachHive() {
    String numbers =
        HiveVersion.all().stream()
            .map(hive -> "\"%s\", %1$s".formatted(hive))
            .collect(joining(", "));

    assertThat(INSTALLED.folder().resolve("skep.schema.json"))
        .content(UTF_8)
        .contains("\"enum\": [" + numbers + "]}");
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

    assertThat(skep.finish())
        .containsPattern("\\b\\d\\d+ passed")
        .doesNotContain("\033")
        .endsWith("exit 0");
  }

  @Test
  void keepsOneArchiveAndLeavesTheUsersFolderAlone() throws Exception {
    Path test =
        write("a.skep.yaml", "tests: [{name: é, expect: {query: SELECT 1 AS n, rows: []}}]");

    assertThat(start(cache(), "test").finish()).contains("FAIL  é").endsWith("exit 1");
    File[] cached = cache().toFile().listFiles();

    assertThat(start(cache(), "test", "gone").finish())
        .startsWith("There is no")
        .endsWith("exit 2");
    // Each Hive that has run has an archive and a file of flags. The oldest may have run on a
    // second Java too, for a diff with a Hive that needs it.
    assertThat(cache().toFile().listFiles())
        .containsExactlyInAnyOrder(cached)
        .hasSizeBetween(2, 2 * (HiveVersion.all().size() + 1))
        .allMatch(one -> one.length() > 0);
    assertThat(folder.toFile().listFiles()).containsExactly(test.toFile());
  }

  @Test
  void asksForAnArchiveForEachJvmAndEachSetOfJars() throws Exception {
    installFakes("17.0.1", "4.0");
    assertThat(fake("test")).contains("preparing").contains("mapped 17.0.1");
    installFakes("17.0.1", "3.1");
    assertThat(fake("test")).doesNotContain("preparing").contains("mapped 17.0.1");
    write("skep/lib/hive-4.0/skep.jar", "another build");
    assertThat(fake("test")).contains("preparing");
    installFakes("25.0.1");
    assertThat(fake("test")).contains("mapped 25.0.1");
    installFakes("11.0.2");
    assertThat(fake("test")).contains("older than Java 17").endsWith("exit 2");
  }

  @Test
  void startsOnTheHiveThatTheArgumentsOrTheProjectFileName() throws Exception {
    installFakes("17.0.1", "3.1");
    assertThat(fake("--help")).contains("hive-3.1/skep.jar");
    assertThat(fake("run", "a.hql")).contains("Unpack skep-hive-4.0.zip").endsWith("exit 2");
    assertThat(fake("test", "--hive", "4.2"))
        .isEqualTo("skep: Hive 4.2 needs Java 21 or later, and this is Java 17.\nexit 2");

    installFakes("17.0.1", "4.0", "4.1");
    Files.createDirectories(folder.resolve("old/etl"));
    write("old/skep.yaml", "hive: '3.1' # as on the cluster\r\n");
    assertThat(fake("test")).contains("hive-4.0/skep.jar");
    assertThat(fake("test", "old/etl")).contains("hive-3.1/skep.jar", "default 4.0");
    assertThat(fake("test", "old/etl", "--hive=4.1")).contains("hive-4.1/skep.jar", "default 4.1");
    assertThat(fake("diff", "--from", "3.1", "--to", "4.1")).contains("hive-4.1/skep.jar");
  }

  /** Installs the real launcher, with a script for a JVM and with empty jars. */
  private void installFakes(String java, String... hives) throws IOException {
    for (String file : List.of("bin/skep", "lib/versions.txt")) {
      Path copy = folder.resolve("skep").resolve(file);
      Files.createDirectories(copy.getParent());
      Files.copy(INSTALLED.folder().resolve(file), copy, COPY_ATTRIBUTES, REPLACE_EXISTING);
    }
    for (String hive : hives) {
      Files.createDirectories(folder.resolve("skep/lib/hive-" + hive));
      write("skep/lib/hive-" + hive + "/skep.jar", "");
    }
    String script =
        """
        #!/bin/sh
        case "$*" in
          -Xinternalversion) echo 'VM for linux JRE (VERSION)' ;;
          *.ClassArchive*) echo preparing; echo VERSION >"$5" ;;
          *) echo "mapped $(cat "${2#@}") default $SKEP_DEFAULT_HIVE $*" ;;
        esac
        """;
    Files.createDirectories(folder.resolve("jdk/bin"));
    Path program = write("jdk/bin/java", script.replace("VERSION", java));
    assertThat(program.toFile().setExecutable(true)).isTrue();
  }

  private String fake(String... arguments) throws IOException, InterruptedException {
    Path launcher = folder.resolve("skep/bin/skep");
    return track(
            new SkepProcess(
                launcher, folder.resolve("jdk"), folder, folder.resolve("cache"), arguments))
        .finish();
  }

  /** The launcher cannot read this project file, so the command has to start again. */
  @Test
  void runsAScriptOnTheHiveOfTheProjectFileHoweverThatIsWritten() throws Exception {
    write("skep.yaml", "{hive: 3.1}");
    write("a.hql", "SELECT version() AS v;");

    assertThat(start(cache(), "run", "a.hql").finish()).contains("3.1.3").endsWith("exit 0");
  }

  @Test
  void failsOnlyTheTestsWhoseHiveIsNotInstalled(@TempDir Path home) throws Exception {
    Path launcher = Installation.unpack(home, List.of(HiveVersion.named("4.0")));
    write(
        "a.skep.yaml",
        """
        tests:
          - {name: here, expect: {query: SELECT 1 AS n, rows: [{n: 1}]}}
          - {name: missing, hive: "4.1", expect: {query: SELECT 1 AS n, rows: [{n: 1}]}}
        """);

    assertThat(track(new SkepProcess(launcher, JDK, folder, Path.of(""), "test")).finish())
        .contains("1 passed, 1 failed", "did not start. skep: Hive 4.1 is not installed")
        .endsWith("exit 1");
  }

  @Test
  void leavesOtherProgramsTemporaryFoldersAndRemovesThoseOfKilledWorkers(@TempDir Path temporary)
      throws Exception {
    Files.createDirectory(folder.resolve(".hidden"));
    String sleeps = "SELECT reflect('java.lang.Thread', 'sleep', 900000L) v";
    write(
        ".hidden/sleep.skep.yaml",
        """
        tests:
          - {name: starts, expect: {query: SELECT 1 AS n, rows: [{n: 1}]}}
          - {name: sleeps, expect: {query: "%s", rows: []}}
        """
            .formatted(sleeps));
    Map<String, String> environment = Map.of("SKEP_OPTS", "-Djava.io.tmpdir=" + temporary);
    SkepProcess killed = start(environment, "test", ".hidden/sleep.skep.yaml");
    killed.readThrough("ok    starts");
    File[] abandoned = temporary.toFile().listFiles(File::isDirectory);
    killed.kill();
    assertThat(abandoned).isNotEmpty().allMatch(File::exists);

    SkepProcess watching = start(environment, "test", "--watch");
    watching.readThrough("Watching");
    Path theirs = Files.createDirectory(temporary.resolve("theirs"));
    Files.writeString(theirs.resolve("data"), "precious");
    write(
        "a.skep.yaml",
        "tests: [{name: deletes, run: {sql: 'dfs -rm -r file://%s;'}, expect: {query: SELECT 1 AS n, rows: [{n: 1}]}}]"
            .formatted(theirs));
    assertThat(watching.readThrough(VERDICT)).contains("FAIL  deletes", "refuses to change");
    assertThat(theirs.resolve("data")).hasContent("precious");

    File[] inUse =
        temporary
            .toFile()
            .listFiles(file -> file.isDirectory() && !List.of(abandoned).contains(file));
    assertThat(start(environment, "test").finish()).contains("FAIL  deletes");
    assertThat(abandoned).noneMatch(File::exists);
    assertThat(inUse).hasSizeGreaterThan(1).allMatch(File::exists);
  }

  @Test
  void opensPathsWithAccentsUnderALocaleThatIsNotInstalled() throws Exception {
    assumeTrue(Charset.forName(System.getProperty("native.encoding")).equals(UTF_8));
    write("café.hql", "SELECT 'crème' AS word;");
    Map<String, String> locale = Map.of("LC_ALL", "", "LC_CTYPE", "", "LANG", "xx_XX.UTF-8");

    assertThat(start(locale, "run", "café.hql").finish()).contains("crème").endsWith("exit 0");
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
            "hive.datetime.formatter=SIMPLE",
            "a.hql:3: only Hive 3.1 accepts the statement",
            "reserved word",
            "same  new",
            "only Hive 4.0 can read the query")
        .endsWith("exit 1");
  }

  @Test
  void comparesTwoHivesOnMadeUpRows() throws Exception {
    write("skep.yaml", "schema: ddl.hql");
    write("ddl.hql", "CREATE TABLE days (day DATE);");
    write("same.hql", "SELECT day FROM days;");
    write("weekday.hql", "SELECT date_format(day, 'u') AS weekday FROM days;");

    assertThat(start(cache(), "diff", "--made-up").finish())
        .containsSubsequence(
            "same.hql",
            "same  made-up rows",
            "DIFF  made-up rows",
            "weekday.hql:1: the result: 1 row differs",
            "hive.datetime.formatter=SIMPLE",
            "name: gives what Hive 3.1 gave",
            "run: weekday.hql")
        .endsWith("exit 1");
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void makesUpRowsOnceForEachShellJob() throws Exception {
    write("skep.yaml", "schema: ddl.hql");
    write("ddl.hql", "CREATE TABLE orders (id INT, amount INT);");
    write("ids.sh", "#!/bin/bash\nhive -e 'SELECT id FROM orders'\n");
    write("amounts.sh", "#!/bin/bash\nhive -e 'SELECT amount FROM orders'\n");
    write(
        "jobs.skep.yaml",
        """
        given: {orders: [{id: 1, amount: 5}]}
        tests:
          - {name: ids, run: {shell: ids.sh}, expect: {stdout: "1"}}
          - {name: amounts, run: {shell: amounts.sh}, expect: {stdout: "5"}}
          - {name: again, run: {shell: amounts.sh}, expect: {stdout: "5"}}
        """);

    assertThat(start(cache(), "diff", "--made-up").finish())
        .contains("same  ids, on made-up rows", "same  amounts, on made-up rows", "same  again")
        .doesNotContain("again, on made-up rows")
        .endsWith("exit 0");
  }

  private static Path cache() {
    return INSTALLED.cache();
  }

  private SkepProcess start(Path cache, String... arguments) throws IOException {
    return track(new SkepProcess(INSTALLED.launcher(), JDK, folder, cache, arguments));
  }

  private SkepProcess start(Map<String, String> environment, String... arguments)
      throws IOException {
    return track(
        new SkepProcess(INSTALLED.launcher(), JDK, folder, cache(), environment, arguments));
  }

  private SkepProcess track(SkepProcess process) {
    started.add(process);
    return process;
  }

  private Path write(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text);
  }
}
