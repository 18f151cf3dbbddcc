package dev.skep.cli.diff;

import static java.util.Comparator.comparing;

import com.klarna.hiverunner.HiveShell;
import dev.skep.cli.options.ShellOptions;
import dev.skep.cli.report.FailureText;
import dev.skep.internal.sandbox.LocalSandbox;
import dev.skep.internal.sandbox.Sandbox;
import dev.skep.internal.schema.ObjectNames;
import dev.skep.internal.settings.Setting;
import dev.skep.internal.sql.HiveStatement;
import dev.skep.internal.sql.TableName;
import dev.skep.script.Failure;
import dev.skep.table.Table;
import dev.skep.table.internal.SqlNames;
import dev.skep.vary.runs.RunRecord;
import dev.skep.vary.runs.RunRecorder;
import dev.skep.yaml.internal.format.Check;
import dev.skep.yaml.internal.format.YamlTest;
import dev.skep.yaml.internal.run.Expectations;
import dev.skep.yaml.internal.run.RunObserver;
import dev.skep.yaml.internal.run.TestRun;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs a YAML test on this JVM's Hive, compares no rows, and records what it does. */
final class RecordedTest implements RunObserver {
  private final RunRecorder recorder;
  private final @Nullable Set<TableName> changed;
  private final boolean holdsToExpect;
  private final Set<TableName> filled = new HashSet<>();
  private final Set<TableName> temporary = new HashSet<>();

  /** Until the scripts do more than set things and define functions, the checks are under test. */
  private boolean scriptsUseTables;

  private RecordedTest(YamlTest test, @Nullable Set<TableName> changed, boolean holdsToExpect) {
    this.recorder = new RunRecorder(failure -> isExpected(failure, test), changed == null);
    this.changed = changed;
    this.holdsToExpect = holdsToExpect;
  }

  /**
   * Records every statement, check and table, and goes on after an error. On the test's own rows,
   * the run fails if it lacks the expected error or exit code, or something that a check reads.
   */
  static RunRecord whole(TestSource source, HiveShell.Builder shell, List<Path> jars) {
    YamlTest test = source.read();
    return new RecordedTest(test, null, !(source instanceof TestSource.WithOtherRows))
        .run(test, shell, jars);
  }

  /**
   * Records the statements as far as the first error, and at the end only some tables.
   *
   * @param changed those tables. The ones that this run creates or changes are added to them
   */
  static RunRecord outputs(
      YamlTest test, HiveShell.Builder shell, List<Path> jars, Set<TableName> changed) {
    return new RecordedTest(test, changed, false).run(test, shell, jars);
  }

  private RunRecord run(YamlTest test, HiveShell.Builder shell, List<Path> jars) {
    if (!test.settings().getOrDefault(Setting.JDBC_URL.key(), "").isEmpty()) {
      return RunRecord.failed("The test names a cluster, and diff runs only the embedded Hives.");
    }
    try {
      TestRun.observe(
          test,
          shell.listener(recorder),
          jars,
          List.of(new CheckedText(recorder, holdsToExpect), this));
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
    for (Check check : changed == null ? run.test().checks() : List.<Check>of()) {
      // A script may yet set a variable in the name.
      if (check.subject() instanceof Check.OfTable table && !table.name().contains("${")) {
        TableName name = run.tables().name(table.name(), check.place());
        if (!filled.contains(name)) {
          recorder.watchTable(check.place().toString(), name);
        }
      }
    }
  }

  @Override
  public void before(Step step) {
    scriptsUseTables |=
        step.classified() instanceof HiveStatement.Sql sql
            ? !sql.root().is("TOK_CREATEFUNCTION", "TOK_CREATEMACRO", "TOK_SWITCHDATABASE")
            : step.classified() instanceof HiveStatement.Unparsed;
  }

  @Override
  public void after(Step step, Table result) {
    if (changed != null && step.classified() instanceof HiveStatement.Sql sql) {
      ObjectNames names = ObjectNames.of(sql.root(), step.run().session().currentDatabase());
      Stream.of(names.creates(), names.changes(), names.drops())
          .flatMap(Set::stream)
          .filter(name -> name.kind() == ObjectNames.Kind.TABLE)
          .map(name -> TableName.parse(name.text(), () -> "default"))
          .forEach((sql.root().hasChild("KW_TEMPORARY") ? temporary : changed)::add);
    }
  }

  @Override
  public void finished(TestRun run) {
    boolean checksAreOutput = !scriptsUseTables && run.jobs().isEmpty();
    Set<TableName> checked = new HashSet<>();
    for (Check check : changed == null ? run.test().checks() : List.<Check>of()) {
      if (check.subject() instanceof Check.OfQuery) {
        recorder.addCheck(check.place().toString(), () -> run.rowsOf(check), checksAreOutput);
      } else if (check.subject() instanceof Check.OfTable table) {
        checked.add(run.tables().name(table.name(), check.place()));
      }
    }
    // A table can also change through its folder or its definition, and a view through its tables.
    for (TableName table : changed == null ? allTables(run) : lasting(changed, run)) {
      boolean isOutput = checksAreOutput && checked.contains(table) && !filled.contains(table);
      recorder.addFinalTable(run.test().place().toString(), table, isOutput);
    }
    if (holdsToExpect) {
      recorder.stop();
      for (Check check : run.test().checks()) {
        // This fails if there is no such table, CTE or result.
        var unused = run.rowsOf(check);
      }
      if (run.test().knownFailure() == null) {
        Expectations.checkEnd(run);
      }
    }
  }

  /** Asks for each table by its name, as a list of all takes longer the larger the schema is. */
  private List<TableName> lasting(Set<TableName> tables, TestRun run) {
    LocalSandbox hive = (LocalSandbox) run.session().sandbox();
    return tables.stream()
        .filter(
            name ->
                !temporary.contains(name)
                    && hive.definition(name.database(), name.table()).isPresent())
        .sorted(comparing(TableName::toString))
        .toList();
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
