package dev.skep.coverage.internal.mutate;

import static org.assertj.core.api.Assertions.assertThat;

import com.klarna.hiverunner.HiveShell;
import dev.skep.coverage.internal.mutate.Fate.Status;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.hadoop.hive.ql.exec.UDF;
import org.apache.hadoop.hive.ql.udf.UDFType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TrialsTest {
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

  private record InJava(HiveShell.Builder builder, Consumer<HiveShell> body)
      implements RepeatableTest {
    @Override
    public String source() {
      return "TrialsTest";
    }

    @Override
    public String name() {
      return "in Java";
    }

    @Override
    public Optional<String> run() {
      try {
        builder.run(body::accept);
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

  private List<String> fates(RepeatableTest test, int seconds) {
    FirstRun first = FirstRun.of(test, null);
    assertThat(first.failure()).isNull();
    return first.mutants().stream()
        .sorted(Mutant.IN_ORDER)
        .map(
            mutant ->
                mutant.replacement()
                    + " "
                    + Trials.of(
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

    assertThat(fates(new InJava(builder(), body), 60))
        .containsExactly("TRUE KILLED", ">= KILLED", "< KILLED", "2 SURVIVED");
    assertThat(Tick.calls).as("the first run, and that of the first mutant").isEqualTo(2);
    assertThat(script).hasContent("SELECT n FROM t WHERE n > 1");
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

    assertThat(fates(new InJava(builder(), body), 60))
        .containsExactly("TRUE SURVIVED", ">= SURVIVED", "< KILLED", "2 SURVIVED");
  }

  @Test
  void aTestWithATemporaryTableRunsWhole() throws IOException {
    Path script = script("SELECT DISTINCT n * 2 FROM u");
    Consumer<HiveShell> body = shell -> assertThat(shell.executeQuery(script)).containsExactly("6");

    assertThat(
            fates(
                new InJava(
                    builder().setupScript("CREATE TEMPORARY TABLE u AS SELECT 3 AS n"), body),
                60))
        .containsExactly(" SURVIVED", "/ KILLED", "3 KILLED");
  }

  @Test
  void aTestThatPassesOnlyOnceKillsNothing() throws IOException {
    Path script = script("SELECT DISTINCT n FROM t");
    int[] runs = {0};

    assertThat(
            fates(new InJava(builder().script(script), shell -> assertThat(++runs[0]).isOne()), 60))
        .containsExactly(" UNDECIDED");
  }

  @Test
  void aTestThatReadsColumnStatisticsKillsNothingByTheirAbsence() throws IOException {
    Path script = script("INSERT INTO t SELECT DISTINCT 7");
    Consumer<HiveShell> body =
        shell ->
            assertThat(shell.executeQuery("DESCRIBE FORMATTED t n"))
                .anyMatch(line -> line.matches("max\\s+7\\s*(\\t.*)?"));

    assertThat(fates(new InJava(builder().script(script), body), 60))
        .containsExactly("OVERWRITE TABLE SURVIVED", " SURVIVED", "8 KILLED");
  }

  @Test
  void aMutantThatDoesNotCompileIsNoKill() throws IOException {
    Path script =
        script(
            "SELECT DATE '2024-01-01' - CAST(n AS DATE) FROM (SELECT CAST(n AS STRING) n FROM t) s");

    assertThat(fates(new InJava(builder().script(script), shell -> {}), 60))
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

    assertThat(fates(new InJava(builder(), body), 3)).containsExactly("- " + Status.TIMED_OUT);
  }

  @Test
  void aClusterIsRefusedBeforeAnyConnection() {
    HiveShell.Builder remote = HiveShell.builder().setting("skep.jdbcUrl", "jdbc:skep-test:none");

    assertThat(FirstRun.of(new InJava(remote, shell -> {}), null).failure())
        .contains("refuses a real cluster");
  }
}
