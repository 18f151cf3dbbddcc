package dev.skep.yaml.internal.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNoException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.abort;

import com.klarna.hiverunner.HiveShell;
import dev.skep.table.Table;
import dev.skep.yaml.internal.format.TestReader;
import dev.skep.yaml.internal.format.YamlTest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The verdicts of YAML tests that run a shell job. */
class ShellStepTest {
  @TempDir Path folder;

  private final List<String> statements = new ArrayList<>();
  private boolean isVaried;

  @BeforeEach
  void requireAGuard() throws IOException {
    try {
      run("true", "{stdout: ''}");
    } catch (IllegalStateException e) {
      abort(e.getMessage());
    }
  }

  @Test
  void aJobThatFailsCanBeAKnownFailure() throws IOException {
    assertThat(runAsKnownFailure("hive -e 'SELECT * FROM gone'")).hasMessageContaining("'gone'");
    assertThat(runAsKnownFailure("exit 4")).hasMessageContaining("exited with 4");
    assertThatThrownBy(() -> runAsKnownFailure("hive -e 'SELECT ${hivevar:x}'"))
        .hasMessageContaining("is not set");
  }

  @Test
  void aKnownWrongOutputDoesNotHideAnUnknownTable() {
    assertThatThrownBy(() -> runAsKnownFailure("echo y", "{stdout: x, gone: []}"))
        .hasMessageContaining("table 'gone'");
  }

  private Throwable runAsKnownFailure(String job) throws IOException {
    return runAsKnownFailure(job, "{stdout: x}");
  }

  private Throwable runAsKnownFailure(String job, String expect) throws IOException {
    Files.writeString(folder.resolve("job.sh"), job);
    Path file =
        Files.writeString(
            folder.resolve("job.skep.yaml"),
            "tests: [{name: t, knownFailure: a bug, run: {shell: job.sh}, expect: %s}]"
                .formatted(expect));
    return KnownFailures.run(
            TestReader.read(file, named -> {}).get(0), HiveShell.builder(), List.of(), List.of())
        .orElseThrow();
  }

  @Test
  void eachCallHasTheJarsOfTheTestAndNothingOfItsSetup() throws IOException {
    new JarOutputStream(Files.newOutputStream(folder.resolve("udfs.jar")), new Manifest()).close();
    Files.writeString(
        folder.resolve("job.sh"),
        "hive -S -e 'SELECT current_database(); LIST JARS' | sed 's|.*/||'");
    Path file =
        Files.writeString(
            folder.resolve("job.skep.yaml"),
            """
            jars: [udfs.jar]
            setup: {sql: CREATE DATABASE shop; USE shop}
            tests: [{name: t, run: {shell: job.sh}, expect: {stdout: "default\\nudfs.jar"}}]
            """);
    YamlTest test = TestReader.read(file, named -> {}).get(0);

    // The second run starts from the state that the first one's setup left.
    for (int run = 0; run < 2; run++) {
      assertThatNoException().isThrownBy(() -> TestRun.run(test, HiveShell.builder(), List.of()));
    }
  }

  @Test
  void observersSeeEachStatementAtItsPlace() throws IOException {
    Files.writeString(folder.resolve("a.hql"), "\n\nSELECT 1;");

    run("hive -f a.hql\nhive -e 'SELECT 2 AS n'", "{stdout: \"1\\n2\", stderr: {contains: OK}}");

    assertThat(statements)
        .satisfiesExactly(
            first -> assertThat(first).endsWith("a.hql:3"),
            second -> assertThat(second).endsWith("job.sh:2"));
  }

  @Test
  void checksTheExitCodeAndTheOutput() throws IOException {
    run("echo no sales >&2; exit 3", "{exitCode: 3, stderr: no sales}");

    assertThatThrownBy(() -> run("exit 2", "{exitCode: 3}"))
        .isInstanceOf(AssertionError.class)
        .hasMessageContainingAll("expected the exit code 3", "exited with 2");
    assertThatThrownBy(() -> run("echo b", "{stdout: a}"))
        .hasMessageEndingWith("expected the job's stdout to be:\n  a\nbut it was:\n  b");
    assertThatThrownBy(() -> run("echo a; exit 1", "{stdout: a}"))
        .hasMessageContaining("exited with 1");
  }

  @Test
  void anExpectedErrorMustBeHives() throws IOException {
    run("hive -e 'SELECT * FROM missing'", "{error: Table not found}");

    assertThatThrownBy(() -> run("echo Table not found >&2; exit 1", "{error: Table not found}"))
        .hasMessageContaining("exited with 1");
    assertThatThrownBy(() -> run("sqoop", "{exitCode: 127}")).hasMessageContaining("starts sqoop");
  }

  @Test
  void aJobWithNoStatementDoesNotPassForItsEmptyTable() {
    assertThatThrownBy(() -> run("exit 0", "{exitCode: 0, t: []}"))
        .hasMessageContaining("gave Hive no statement");
  }

  @Test
  void aDifferenceShowsTheFailureThatTheJobIgnored() {
    assertThatThrownBy(() -> run("hive -e 'INSERT INTO u VALUES (1)'; echo done", "{t: [{n: 1}]}"))
        .hasMessageContainingAll("missing", "A call in the job failed", "INSERT INTO u VALUES (1)");
  }

  @Test
  void variationsReachTheSessionsOfAJob() throws IOException {
    isVaried = true;
    String rows = "hive -S -e 'INSERT INTO t VALUES (1), (2)'\n";

    run(rows + "hive -S -e 'SELECT sum(n) FROM t'", "{stdout: '3'}");

    assertThatThrownBy(() -> run(rows + "hive -S -e 'SELECT n FROM t LIMIT 1'", "{stdout: '1'}"))
        .hasMessageContaining("order");
  }

  private void run(String script, String expect) throws IOException {
    Files.writeString(folder.resolve("job.sh"), script);
    Path file =
        Files.writeString(
            folder.resolve("job.skep.yaml"),
            """
            setup: {sql: CREATE TABLE t (n INT)}
            tests:
              - name: the job
                run: {shell: job.sh}
                expect: %s
            """
                .formatted(expect));
    RunObserver observer =
        new RunObserver() {
          @Override
          public void after(Step step, Table result) {
            statements.add(step.statement().location());
          }
        };
    TestRun.run(
        TestReader.read(file, named -> {}).get(0),
        HiveShell.builder().setting("skep.vary", "" + isVaried),
        List.of(),
        observer);
  }
}
