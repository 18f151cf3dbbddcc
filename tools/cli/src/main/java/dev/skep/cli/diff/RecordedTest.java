package dev.skep.cli.diff;

import com.klarna.hiverunner.HiveShell;
import dev.skep.cli.options.ShellOptions;
import dev.skep.cli.report.FailureText;
import dev.skep.internal.sandbox.Sandbox;
import dev.skep.internal.settings.Setting;
import dev.skep.internal.sql.TableName;
import dev.skep.script.Failure;
import dev.skep.table.internal.SqlNames;
import dev.skep.vary.runs.RunRecord;
import dev.skep.vary.runs.RunRecorder;
import dev.skep.yaml.internal.format.Check;
import dev.skep.yaml.internal.format.YamlTest;
import dev.skep.yaml.internal.run.RunObserver;
import dev.skep.yaml.internal.run.TestRun;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** Runs a YAML test on this JVM's Hive, checks nothing, and records what it does. */
final class RecordedTest implements RunObserver {
  private final RunRecorder recorder;
  private final Predicate<TableName> isCompared;
  private final Set<TableName> filled = new HashSet<>();

  private RecordedTest(RunRecorder recorder, Predicate<TableName> isCompared) {
    this.recorder = recorder;
    this.isCompared = isCompared;
  }

  /**
   * Returns the record.
   *
   * @param defaults settings that hold unless the options or the test give others
   * @param isCompared chooses the tables and views that are read at the end
   */
  static RunRecord run(
      YamlTest test,
      ShellOptions options,
      Map<String, String> defaults,
      Predicate<TableName> isCompared) {
    RunRecorder recorder = new RunRecorder(failure -> isExpected(failure, test), true);
    try {
      if (!test.settings().getOrDefault(Setting.JDBC_URL.key(), "").isEmpty()) {
        return RunRecord.failed("The test names a cluster, and diff runs only the embedded Hives.");
      }
      HiveShell.Builder shell = builder(options, defaults).listener(recorder);
      TestRun.observe(test, shell, options.jars, List.of(new RecordedTest(recorder, isCompared)));
      return recorder.record(null);
    } catch (RuntimeException | AssertionError | LinkageError | StackOverflowError e) {
      return recorder.record(FailureText.describe(e));
    }
  }

  /** Runs that are compared share one clock, or each use of current_timestamp would differ. */
  static Map<String, String> frozenClock() {
    LocalDateTime now = LocalDateTime.now(ZoneId.systemDefault()).truncatedTo(ChronoUnit.SECONDS);
    return Map.of(Setting.CLOCK.key(), now.toString());
  }

  static HiveShell.Builder builder(ShellOptions options, Map<String, String> defaults) {
    HiveShell.Builder shell = options.builderWithoutJars().setting(Setting.JDBC_URL.key(), "");
    defaults.forEach((key, value) -> shell.setting(key, options.settings.getOrDefault(key, value)));
    return shell;
  }

  private static boolean isExpected(Failure failure, YamlTest test) {
    return test.error() != null
        && failure.reason() != null
        && failure.reason().says(test.error().text());
  }

  @Override
  public void started(TestRun run) {
    for (YamlTest.Given given : run.test().given()) {
      filled.add(run.tables().name(given.table(), given.place()));
    }
  }

  @Override
  public void finished(TestRun run) {
    Set<TableName> checked = new HashSet<>();
    for (Check check : run.test().checks()) {
      if (check.subject() instanceof Check.OfQuery) {
        recorder.addCheck(check.place().toString(), () -> run.rowsOf(check));
      } else if (check.subject() instanceof Check.OfTable table) {
        checked.add(run.tables().name(table.name(), check.place()));
      } else if (check.subject() instanceof Check.OfCte && run.refusal().isEmpty()) {
        // The recorder has seen its rows already. This fails if the scripts have no such CTE.
        var unused = run.rowsOf(check);
      }
    }
    // A table can also change through its folder or its definition, and a view through its tables.
    for (TableName table : allTables(run)) {
      if (isCompared.test(table)) {
        boolean isOutput = checked.contains(table) && !filled.contains(table);
        recorder.addFinalTable(run.test().place().toString(), table, isOutput);
      }
    }
  }

  private static List<TableName> allTables(TestRun run) {
    List<TableName> all = new ArrayList<>();
    for (String database : list("SHOW DATABASES", run)) {
      for (String table : list("SHOW TABLES IN " + SqlNames.quote(database), run)) {
        all.add(new TableName(database, table));
      }
    }
    return all;
  }

  /** Goes straight to Hive, as the list is no result of the test's. */
  private static List<String> list(String show, TestRun run) {
    Sandbox hive = run.session().sandbox();
    return hive.execute(hive.classify(show)).rows().stream()
        .map(row -> String.valueOf(row[0]))
        .toList();
  }
}
