package dev.skep.coverage.mutation;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.klarna.hiverunner.HiveShell;
import dev.skep.coverage.mutation.MutantResult.Status;
import dev.skep.internal.sandbox.Result;
import dev.skep.internal.shell.StatementListener;
import dev.skep.internal.sql.HiveStatement;
import dev.skep.script.Script;
import dev.skep.script.Statement;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.hadoop.hive.ql.exec.UDF;
import org.apache.hadoop.hive.ql.udf.UDFType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MutantTrialsTest {
  @TempDir Path folder;

  /** Counts its calls, and never returns for a negative number. */
  @UDFType(stateful = true)
  @SuppressWarnings("deprecation") // The simple kind of function is enough here.
  public static class Tick extends UDF {
    static int calls;

    public int evaluate(int value) throws InterruptedException {
      calls++;
      Thread.sleep(value < 0 ? Long.MAX_VALUE : 0);
      return value;
    }
  }

  private record InJava(Supplier<HiveShell.Builder> builder, Consumer<HiveShell> body)
      implements RepeatableTest {
    @Override
    public String source() {
      return "MutantTrialsTest";
    }

    @Override
    public String name() {
      return "in Java";
    }

    @Override
    public Optional<String> run(StatementListener listener) {
      try {
        builder.get().listener(listener).run(body::accept);
        return Optional.empty();
      } catch (RuntimeException | AssertionError e) {
        return Optional.of(e.toString());
      }
    }
  }

  private static HiveShell.Builder builder() {
    return HiveShell.builder()
        .setupScript(
            "CREATE TABLE t (n INT); CREATE TEMPORARY FUNCTION tick AS '%s'"
                .formatted(Tick.class.getName()));
  }

  private Path script(String text) throws IOException {
    return Files.writeString(folder.resolve("a.hql"), text);
  }

  private List<String> results(RepeatableTest test, int seconds) {
    UnchangedRun first = MutantFinder.run(test, null);
    assertThat(first.failure()).isNull();
    return first.mutants().stream()
        .sorted(Mutant.IN_ORDER)
        .map(
            mutant ->
                mutant.replacement()
                    + " "
                    + MutantTrials.of(
                            folder.toString(), mutant, Map.of(test, Duration.ofSeconds(seconds)))
                        .status())
        .toList();
  }

  @Test
  void laterMutantsBeginAtTheChangedStatement() throws IOException {
    Path script = script("SELECT n FROM t WHERE n > 1");
    Tick.calls = 0;
    Consumer<HiveShell> body =
        shell -> {
          shell.insertInto("default", "t").withAllColumns().addRow(3).commit();
          assertThat(shell.executeQuery("SELECT tick(n) FROM t")).containsExactly("3");
          shell.insertInto("default", "t").withAllColumns().addRow(1).commit();
          assertThat(shell.executeQuery(script)).containsExactly("3");
        };

    assertThat(results(new InJava(() -> builder(), body), 60))
        .containsExactly("TRUE KILLED", ">= KILLED", "< KILLED", "2 SURVIVED");
    assertThat(Tick.calls).as("the unchanged run, and the recording").isEqualTo(2);
    assertThat(script).hasContent("SELECT n FROM t WHERE n > 1");
  }

  @Test
  void ofTheLaterStatementsOnlyThoseRunThatTheMutantCanReach() throws IOException {
    Path script =
        script(
            """
            CREATE TABLE a AS SELECT n + n AS n FROM t;
            CREATE TABLE aside AS SELECT tick(n) AS n FROM t;
            CREATE TABLE needed AS SELECT n FROM t;
            CREATE VIEW v AS SELECT n FROM a;
            CREATE TABLE b AS SELECT v.n, needed.n AS m FROM v, needed;
            """);
    Tick.calls = 0;
    Consumer<HiveShell> body =
        shell -> {
          assertThat(shell.executeQuery("SELECT * FROM aside")).containsExactly("3");
          assertThat(shell.executeQuery("SELECT * FROM b")).containsExactly("6\t3");
        };
    Supplier<HiveShell.Builder> builder =
        () -> builder().setupScript("INSERT INTO t VALUES (3)").script(script);

    assertThat(results(new InJava(builder, body), 60)).containsExactly("- KILLED");
    assertThat(Tick.calls).as("the unchanged run, and the recording").isEqualTo(2);
  }

  @Test
  void aMutantIsSeenThroughATableThatSharesItsFiles() throws IOException {
    Path script =
        script(
            """
            CREATE EXTERNAL TABLE a (n INT) LOCATION 'hdfs:///shared';
            CREATE EXTERNAL TABLE b (n INT) LOCATION 'hdfs:///shared';
            INSERT INTO a SELECT 7;
            """);
    Consumer<HiveShell> body =
        shell -> assertThat(shell.executeQuery("SELECT * FROM b")).containsExactly("7");

    assertThat(results(new InJava(() -> builder().script(script), body), 60))
        .containsExactly("OVERWRITE TABLE SURVIVED", "8 KILLED");
  }

  /** Counts the statements that come to Hive, or to its stand-in, and that name a table. */
  private static final class Mentions implements StatementListener {
    int count;

    @Override
    public boolean sharesSetUp() {
      return true;
    }

    @Override
    public Result run(Statement statement, HiveStatement classified, Supplier<Result> hive) {
      count += statement.text().contains("untouched") ? 1 : 0;
      return hive.get();
    }
  }

  @Test
  void theSetUpRunsOnceAndItsViewsAndStatisticsHideNoMutant() throws IOException {
    Path script =
        script(
            """
            INSERT INTO copy SELECT n FROM t WHERE n > 1;
            CREATE TABLE aside AS SELECT tick(n) AS n FROM t;
            """);
    Mentions mentions = new Mentions();
    Tick.calls = 0;
    Supplier<HiveShell.Builder> builder =
        () ->
            builder()
                .setupScript(
                    """
                    CREATE TABLE untouched (n INT); CREATE TABLE copy (n INT);
                    CREATE VIEW v AS SELECT n FROM copy; INSERT INTO t VALUES (1)
                    """)
                .script(script)
                .listener(mentions);
    Consumer<HiveShell> body =
        shell -> assertThat(shell.executeQuery("SELECT count(*) FROM v")).containsExactly("0");

    assertThat(results(new InJava(builder, body), 60))
        .containsExactly(
            "OVERWRITE TABLE SURVIVED", "TRUE KILLED", ">= KILLED", "< SURVIVED", "2 SURVIVED");
    assertThat(mentions.count).isOne();
    assertThat(Tick.calls).as("the unchanged run, and the recording").isEqualTo(2);
  }

  @Test
  void aViewInASharedSetUpHasItsMutantsInEachTest() throws IOException {
    Path view =
        Files.writeString(folder.resolve("view.hql"), "CREATE VIEW v AS SELECT -n + n AS n FROM t");
    Path script = Files.writeString(folder.resolve("z.hql"), "SELECT DISTINCT n + n + 0 FROM v");
    for (String rows : List.of("(0)", "(3), (3)")) {
      Consumer<HiveShell> body =
          shell -> {
            shell.execute("INSERT INTO t VALUES " + rows);
            assertThat(shell.executeQuery(script)).containsExactly("0");
          };
      String status = rows.equals("(0)") ? "SURVIVED" : "KILLED";

      assertThat(
              results(new InJava(() -> builder().setupScript(Script.read(view, UTF_8)), body), 60))
          .containsExactly("- " + status, " " + status, "- SURVIVED", "- SURVIVED", "1 KILLED");
    }
  }

  @Test
  void estimatesTheTimeLeftFromTheMutantsAfterTheFirst() {
    long[] seconds = {0};
    TimeLeft progress = new TimeLeft(100, () -> seconds[0] * 1_000_000_000L);
    seconds[0] = 60;
    assertThat(progress.oneMoreDone()).isEmpty();
    seconds[0] = 63;

    assertThat(progress.oneMoreDone()).contains("2 of 100 done, about 5 min left");
    assertThat(progress.oneMoreDone()).isEmpty();
  }

  @Test
  void aTestWithNewRowsEachTimeKillsNothingByThat() throws IOException {
    Path script = script("SELECT n FROM t WHERE n > 1");
    int[] next = {10};
    Consumer<HiveShell> body =
        shell -> {
          shell.insertInto("default", "t").withAllColumns().addRow(++next[0]).commit();
          assertThat(shell.executeQuery(script)).containsExactly(String.valueOf(next[0]));
        };

    assertThat(results(new InJava(() -> builder(), body), 60))
        .containsExactly("TRUE SURVIVED", ">= SURVIVED", "< KILLED", "2 SURVIVED");
  }

  @Test
  void aTestWithATemporaryTableRunsWhole() throws IOException {
    Path script = script("SELECT DISTINCT n * 2 FROM u");
    Consumer<HiveShell> body = shell -> assertThat(shell.executeQuery(script)).containsExactly("6");

    assertThat(
            results(
                new InJava(
                    () -> builder().setupScript("CREATE TEMPORARY TABLE u AS SELECT 3 AS n"), body),
                60))
        .containsExactly(" SURVIVED", "/ KILLED", "3 KILLED");
  }

  @Test
  void aTestThatPassesOnlyOnceKillsNothing() throws IOException {
    Path script = script("SELECT DISTINCT n FROM t");
    int[] runs = {0};

    assertThat(
            results(
                new InJava(() -> builder().script(script), shell -> assertThat(++runs[0]).isOne()),
                60))
        .containsExactly(" UNDECIDED");
  }

  @Test
  void aTestThatReadsColumnStatisticsKillsNothingByTheirAbsence() throws IOException {
    Path script = script("INSERT INTO t SELECT DISTINCT 7");
    Consumer<HiveShell> body =
        shell ->
            assertThat(shell.executeQuery("DESCRIBE FORMATTED t n"))
                .anyMatch(line -> line.matches("max\\s+7\\s*(\\t.*)?"));

    assertThat(results(new InJava(() -> builder().script(script), body), 60))
        .containsExactly("OVERWRITE TABLE SURVIVED", " SURVIVED", "8 KILLED");
  }

  @Test
  void aMutantThatDoesNotCompileIsNoKill() throws IOException {
    Path script =
        script(
            "SELECT DATE '2024-01-01' - CAST(n AS DATE) FROM (SELECT CAST(n AS STRING) n FROM t) s");

    assertThat(results(new InJava(() -> builder().script(script), shell -> {}), 60))
        .containsExactly("DATE '2024-01-02' SURVIVED", "+ REFUSED");
  }

  @Test
  void aMutantThatRunsTooLongIsStopped() throws IOException {
    Path script = script("SELECT tick(n + length('long')) FROM t");
    Consumer<HiveShell> body =
        shell -> {
          shell.insertInto("default", "t").withAllColumns().addRow(1).commit();
          shell.execute(script);
        };

    assertThat(results(new InJava(() -> builder(), body), 3))
        .containsExactly("- " + Status.TIMED_OUT);
  }

  @Test
  void aClusterIsRefusedBeforeAnyConnection() {
    HiveShell.Builder remote = HiveShell.builder().setting("skep.jdbcUrl", "jdbc:skep-test:none");

    assertThat(MutantFinder.run(new InJava(() -> remote, shell -> {}), null).failure())
        .contains("refuses a real cluster");
  }
}
