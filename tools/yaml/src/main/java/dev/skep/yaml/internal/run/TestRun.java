package dev.skep.yaml.internal.run;

import com.klarna.hiverunner.HiveShell;
import dev.skep.internal.hive.HiveVersion;
import dev.skep.internal.sandbox.Result;
import dev.skep.internal.settings.Setting;
import dev.skep.internal.shell.Job;
import dev.skep.internal.shell.JobOutcome;
import dev.skep.internal.shell.Resource;
import dev.skep.internal.shell.SessionHolder;
import dev.skep.internal.shell.TestSession;
import dev.skep.internal.sql.HiveStatement;
import dev.skep.internal.sql.TableName;
import dev.skep.jobs.internal.JobRun;
import dev.skep.script.Hint.Audience;
import dev.skep.script.Script;
import dev.skep.script.ScriptException;
import dev.skep.script.Statement;
import dev.skep.table.Table;
import dev.skep.yaml.internal.format.Check;
import dev.skep.yaml.internal.format.ExpectedOutput;
import dev.skep.yaml.internal.format.Step.Shell;
import dev.skep.yaml.internal.format.Step.Sql;
import dev.skep.yaml.internal.format.YamlTest;
import dev.skep.yaml.internal.run.RunObserver.Step;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One run of a YAML test: its setup, its given rows and its scripts. This is the one loop over a
 * test's statements. It checks nothing itself; that is left to its {@link RunObserver}s.
 */
public final class TestRun {

  private final YamlTest test;
  private final HiveShell shell;
  private final TestSession session;
  private final List<Path> jars;
  private final List<RunObserver> observers;
  private final Tables tables;
  private final GivenRows given;
  private final NamedQueries namedQueries;
  private final HiddenTables hidden;
  private final LastResult result = new LastResult();
  private final IdentityHashMap<Check, Table> checkedRows = new IdentityHashMap<>();
  private final List<JobOutcome> jobs = new ArrayList<>();
  private int statements;
  private @Nullable ScriptException refusal;
  private @Nullable ScriptException badExit;

  private TestRun(
      YamlTest test,
      HiveShell shell,
      TestSession session,
      List<Path> jars,
      List<RunObserver> observers) {
    this.test = test;
    this.shell = shell;
    this.session = session;
    this.jars = jars;
    this.observers = observers;
    this.tables = new Tables(shell, session);
    this.given = new GivenRows(tables);
    this.hidden = new HiddenTables(tables);
    this.namedQueries = new NamedQueries(tables, test.checks(), observers);
  }

  /**
   * Runs a test on the Hive that it names, and checks its expectations.
   *
   * @param shell holds the defaults that the test may override
   * @param jars are added to the test's own
   * @param more are told of each step before the expectations are
   * @throws AssertionError if the scripts ran, but did not do what was expected
   */
  public static void run(
      YamlTest test, HiveShell.Builder shell, List<Path> jars, RunObserver... more) {
    Optional.ofNullable(test.hive()).ifPresent(hive -> require(hive, test));
    List<RunObserver> observers = new ArrayList<>(List.of(more));
    observers.add(new Expectations());
    configure(test, shell, jars);
    start(test, shell, jars, observers);
  }

  /**
   * Runs a test once, with only these observers, on this JVM's Hive whatever version the test
   * names.
   *
   * @throws ScriptException if a statement fails, unless the test expects an error or an observer
   *     lets the script go on
   */
  public static void observe(
      YamlTest test, HiveShell.Builder shell, List<Path> jars, List<RunObserver> observers) {
    configure(test, shell, jars);
    start(test, shell.setting(Setting.VARY.key(), "false"), jars, observers);
  }

  private static void start(
      YamlTest test, HiveShell.Builder shell, List<Path> jars, List<RunObserver> observers) {
    if (!watchSetUp(observers)) {
      test.setup().forEach(shell::setupScript);
    }
    SessionHolder holder = new SessionHolder();
    shell.listener(holder);
    shell.run(
        started ->
            new TestRun(test, started, holder.session(), Jars.of(test, jars), observers).run());
  }

  /** Gives a shell all that a test says of it, apart from its setup, files, rows and scripts. */
  public static void configure(YamlTest test, HiveShell.Builder shell, List<Path> jars) {
    shell.name("'" + test.name() + "' (" + test.place() + ")").cwd(test.cwd());
    Optional.ofNullable(test.emulator()).ifPresent(shell::emulator);
    Jars.add(Jars.of(test, jars), shell);
    test.schema().forEach(shell::schemaScript);
    test.settings().forEach(shell::setting);
    test.variables().texts().forEach(shell::variable);
    test.variables().values().forEach(shell::templateValue);
  }

  private static boolean watchSetUp(List<RunObserver> observers) {
    return observers.stream().anyMatch(RunObserver::watchesSetUp);
  }

  private static void require(HiveVersion hive, YamlTest test) {
    try {
      hive.requireInstalled();
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(
          "%s: the test has 'hive: %s', but %s".formatted(test.place(), hive, e.getMessage()), e);
    }
  }

  public YamlTest test() {
    return test;
  }

  public HiveShell shell() {
    return shell;
  }

  public TestSession session() {
    return session;
  }

  public Tables tables() {
    return tables;
  }

  /** The last statement under test that Hive refused, or that failed in Hive. */
  public Optional<ScriptException> refusal() {
    return Optional.ofNullable(refusal);
  }

  /**
   * The rows that one of the test's checks looks at, once the run has finished. They are read once.
   *
   * @throws IllegalArgumentException if there is no such table, CTE or result
   */
  public Table rowsOf(Check check) {
    return checkedRows.computeIfAbsent(check, this::read);
  }

  /**
   * The rows of a CTE or a subquery that an observer {@linkplain RunObserver#wantedQueries wants},
   * or else of the table or view of that name. If a table has the query's name too, the name of the
   * rows says which they are.
   */
  public Table named(String name) {
    if (!namedQueries.has(name)) {
      return tables.peek(name, test.place()).named(name);
    }
    Table rows = namedQueries.rows(name, test.place());
    if (!name.contains("@")) {
      TableName table = tables.name(name, test.place());
      if (tables.exists(table, test.place())) {
        return rows.named("%s (not the table %s)".formatted(rows.name().orElseThrow(), table));
      }
    }
    return rows.named(name);
  }

  private Table read(Check check) {
    if (check.subject() instanceof Check.OfTable table) {
      hidden.requireVisible(table.name(), check.place());
      return tables.content(table.name(), check.place()).named(table.name());
    }
    if (check.subject() instanceof Check.OfQuery query) {
      return tables.query(query.query()).named("the query");
    }
    if (check.subject() instanceof Check.OfCte cte) {
      return namedQueries.rows(cte.name(), check.place());
    }
    return result.rows(check.place()).named("the script's result");
  }

  private void run() {
    if (watchSetUp(observers)) {
      test.setup().forEach(script -> shell.forEachStatement(script, one -> run(one, true)));
    }
    test.files().forEach((target, file) -> session.write(Resource.ofFile(target, file)));
    test.given().forEach(given::write);
    observers.forEach(observer -> observer.started(this));
    try {
      for (var step : test.steps()) {
        if (step instanceof Shell job) {
          runUnderTest(job);
        } else if (step instanceof Sql sql) {
          runUnderTest(sql.script());
        }
      }
    } catch (ScriptException e) {
      given.requireWritten(
          "\nThe script then failed:\n" + e.failure().describe(Audience.YAML_OR_COMMAND));
      if (test.error() == null || !e.equals(refusal)) {
        observers.forEach(observer -> observer.stopped(this, e));
        throw e;
      }
    }
    given.requireWritten("");
    observers.forEach(observer -> observer.finished(this));
  }

  private void runUnderTest(Script script) {
    int before = statements;
    shell.forEachStatement(script, statement -> run(statement, false));
    if (statements == before) {
      throw new IllegalArgumentException(
          "%s: the script %s holds no statement".formatted(test.place(), script.name()));
    }
  }

  private void runUnderTest(Shell job) {
    JobOutcome outcome = runJob(job);
    ExpectedOutput expected = lastJob().isPresent() ? test.output() : null;
    if (expected != null && expected.exitCode() != 0) {
      return;
    }
    if (outcome.exitCode() != 0) {
      ScriptException error = outcome.asError();
      refusal = error.failure().reason() == null ? null : error;
      badExit = outcome.lastFailure() == null ? error : null;
      throw error;
    }
    if (expected == null || (expected.stdout() == null && expected.stderr() == null)) {
      outcome.requireStatements("check what it prints, with stdout or stderr under expect");
    }
  }

  /**
   * Runs a shell job to its end, whatever its exit code. The observers see its statements.
   *
   * @throws ScriptException if Skep refuses something that the job does
   */
  public JobOutcome runJob(Shell step) {
    Path project = test.project().file().isPresent() ? test.project().root() : test.cwd();
    Job job = new Job(step.script(), step.args(), step.env(), step.standIns(), project, jars);
    JobOutcome outcome = JobRun.run(job, session, statement -> run(statement, false));
    jobs.add(outcome);
    return outcome;
  }

  /** Whether this is a failure of the scripts or jobs under test, and no mistake in the test. */
  boolean hasFailedWith(Throwable failure) {
    return failure.equals(refusal) || failure.equals(badExit);
  }

  /** How the test's last shell job has ended; empty if there is none, or if it has not run. */
  public Optional<JobOutcome> lastJob() {
    long all = test.steps().stream().filter(Shell.class::isInstance).count();
    return jobs.stream().skip(Math.max(0, all - 1)).findFirst();
  }

  /** How each shell job so far has ended, in order. */
  public List<JobOutcome> jobs() {
    return List.copyOf(jobs);
  }

  private Result run(Statement statement, boolean isSetUp) {
    statements++;
    Step step = new Step(this, statement, session.classify(statement), isSetUp);
    if (!isSetUp && step.classified() instanceof HiveStatement.Sql sql) {
      namedQueries.fetchFrom(statement, sql);
      hidden.note(statement, sql);
    }
    observers.forEach(observer -> observer.before(step));
    Result answer;
    Table table;
    try {
      answer = session.scripts().run(statement);
      table = session.table(answer);
    } catch (ScriptException e) {
      if (goesOnAfter(step, e)) {
        return Result.NONE;
      }
      throw e;
    }
    if (!isSetUp) {
      result.note(step.classified(), table);
      given.retryAfter(step.classified());
    }
    observers.forEach(observer -> observer.after(step, table));
    return answer;
  }

  private boolean goesOnAfter(Step step, ScriptException failure) {
    if (!step.isSetUp()) {
      // A missing import or an unset variable is a fault of the test, not an error to expect.
      refusal = failure.failure().reason() == null ? null : failure;
      result.noteFailure(step.classified(), failure);
    }
    boolean goesOn = false;
    for (RunObserver observer : observers) {
      goesOn |= observer.failed(step, failure);
    }
    return goesOn;
  }
}
