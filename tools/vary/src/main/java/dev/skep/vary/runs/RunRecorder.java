package dev.skep.vary.runs;

import static java.util.Objects.requireNonNull;

import com.klarna.hiverunner.sql.cli.hive.HiveCliEmulator;
import dev.skep.internal.sandbox.Result;
import dev.skep.internal.sandbox.StatementException;
import dev.skep.internal.shell.CheckSettings.Scope;
import dev.skep.internal.shell.StatementListener;
import dev.skep.internal.shell.TestSession;
import dev.skep.internal.sql.HiveStatement;
import dev.skep.internal.sql.TableName;
import dev.skep.script.Failure;
import dev.skep.script.Hint.Audience;
import dev.skep.script.Script;
import dev.skep.script.ScriptException;
import dev.skep.script.Statement;
import dev.skep.sql.internal.statement.Effects;
import dev.skep.table.Table;
import dev.skep.vary.runs.Observation.Consequence;
import dev.skep.vary.runs.Observation.Kind;
import dev.skep.vary.runs.Observation.SeenError;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Notes the result of each statement, and the rows of each table and folder that it writes. */
public final class RunRecorder implements StatementListener {
  private static final String STATEMENT = "the statement";

  private final Predicate<Failure> isExpected;
  private final boolean goesOn;
  private final Map<String, Observation> seen = new LinkedHashMap<>();
  private final Map<String, Statement> statements = new HashMap<>();
  private final IdentityHashMap<Statement, String> steps = new IdentityHashMap<>();
  private final Map<String, Integer> visits = new HashMap<>();
  private final Map<TableName, Observation> watched = new HashMap<>();
  private @Nullable TestSession session;
  private String step = "";
  private boolean isUnderTest;
  private boolean isReading;

  /**
   * Makes a recorder for one run.
   *
   * @param isExpected tells the error that the test expects from all others
   * @param goesOn whether the scripts go on after any other error, since the run that this one is
   *     compared with may not have stopped there
   */
  public RunRecorder(Predicate<Failure> isExpected, boolean goesOn) {
    this.isExpected = isExpected;
    this.goesOn = goesOn;
  }

  /** Takes the failure that ended the run, or null. */
  public RunRecord record(@Nullable String failure) {
    return new RunRecord(new ArrayList<>(seen.values()), failure);
  }

  /** The statement that an observation of this run belongs to, or null for one at the end. */
  public @Nullable Statement statementOf(Observation observation) {
    return statements.get(observation.step());
  }

  /** Only the errors of a set-up are noted, and none is shared beyond its first error. */
  @Override
  public boolean sharesSetUp() {
    return true;
  }

  @Override
  public void started(TestSession started) {
    session = started;
  }

  @Override
  public void setUpEnded() {
    isUnderTest = true;
    // One of two runs may have skipped the set-up, and a test may run a file of its set-up again.
    visits.clear();
  }

  @Override
  public Statement reached(Statement statement) {
    if (!isReading) {
      begin(statement.location());
      steps.put(statement, step);
      statements.put(step, statement);
    }
    return statement;
  }

  @Override
  public Result run(Statement statement, HiveStatement classified, Supplier<Result> hive) {
    // Of the set-up, which runs can share, only errors are noted.
    if (isReading || !isUnderTest || !(classified instanceof HiveStatement.Sql sql)) {
      return hive.get();
    }
    // A query for a CTE comes from no script, but has the place of its statement.
    boolean isPart = !steps.containsKey(statement);
    String place = statement.location();
    step = steps.getOrDefault(statement, place + "#" + visits.get(place));
    Effects effects = new Effects(sql);
    List<Observation> folders = readFolders(statement, effects);
    Map<TableName, Observation> targets = new LinkedHashMap<>();
    effects.writtenTables().stream()
        .map(name -> TableName.of(name, session()::currentDatabase))
        .forEach(name -> targets.put(name, table(place, Kind.WRITTEN_TABLE, name)));
    Kind kind = isPart ? Kind.CHECK : Kind.STATEMENT;
    String subject = isPart ? nameOfPart() : STATEMENT;
    Result result;
    try {
      result = hive.get();
    } catch (StatementException e) {
      // The caller may catch it. If it ends a script, goesOnAfter notes that.
      SeenError error = new SeenError(e.reason(), Consequence.NONE);
      add(new Observation(place, step, kind, subject, error, null, false));
      throw e;
    }
    SeenRows rows =
        effects.returnsData() && effects.hasResultSet()
            ? SeenRows.of(result.of(sql).table(), effects.statement().hasOrderBy())
            : null;
    boolean isOutput = sql.root().is("TOK_QUERY");
    add(new Observation(place, step, kind, subject, null, rows, isOutput));
    folders.forEach(this::add);
    targets.forEach(
        (name, before) -> {
          Observation after = table(place, Kind.WRITTEN_TABLE, name);
          add(after.at(step, result.changedRows() > 0 || !RowComparison.isSame(before, after)));
        });
    return result;
  }

  private void begin(String place) {
    step = (isUnderTest ? "" : "set-up ") + place + "#" + visits.merge(place, 1, Integer::sum);
  }

  private String nameOfPart() {
    int earlier = visits.merge(step, 1, Integer::sum) - 1;
    return "the checked CTE or subquery" + (earlier == 0 ? "" : " number " + (earlier + 1));
  }

  @Override
  public boolean goesOnAfter(Statement statement, Failure failure) {
    if (isReading) {
      return false;
    }
    // An import fails without having been reached.
    step = requireNonNull(steps.get(steps.containsKey(statement) ? statement : reached(statement)));
    Consequence consequence = Consequence.FAILS_THE_TEST;
    if (failure.reason() != null
        && Boolean.parseBoolean(session().setting("hive.cli.errors.ignore"))) {
      consequence = Consequence.NONE;
    } else if (isUnderTest && isExpected.test(failure)) {
      consequence = Consequence.EXPECTED;
    }
    SeenError error = new SeenError(failure.describe(Audience.YAML_OR_COMMAND), consequence);
    add(new Observation(statement.location(), step, Kind.STATEMENT, STATEMENT, error, null, false));
    return goesOn && consequence != Consequence.EXPECTED;
  }

  /** Notes the rows of a check's own query. */
  public void addCheck(String place, Supplier<Table> query, boolean isOutput) {
    begin(place);
    Supplier<SeenRows> rows =
        () -> {
          Table table = query.get();
          return SeenRows.of(table, table.isOrdered());
        };
    add(read(place, Kind.CHECK, "the query", rows).at(step, isOutput));
  }

  /** Notes something that the scripts printed, and that no statement's observation holds. */
  public void addPrinted(String place, String subject, Table rows, boolean isOutput) {
    SeenRows printed = SeenRows.of(rows, true);
    add(new Observation(place, "end", Kind.PRINTED, subject, null, printed, isOutput));
  }

  /** Reads a table before the scripts run, to learn at the end whether they have changed it. */
  public void watchTable(String place, TableName name) {
    watched.put(name, table(place, Kind.FINAL_TABLE, name));
  }

  /**
   * Notes a table at the end of the run.
   *
   * @param isOutput whether its rows count as output, even if it is no watched table that changed
   */
  public void addFinalTable(String place, TableName name, boolean isOutput) {
    Observation after = table(place, Kind.FINAL_TABLE, name);
    add(
        after.at(
            "end", isOutput || !RowComparison.isSame(watched.getOrDefault(name, after), after)));
  }

  /** Notes no further statement, as those that follow are Skep's own. */
  public void stop() {
    isReading = true;
  }

  /** The statement may overwrite what its queries read, so they run before it does. */
  private List<Observation> readFolders(Statement statement, Effects effects) {
    List<Observation> folders = new ArrayList<>();
    effects
        .writtenFolders()
        .forEach(
            (folder, query) -> {
              // The test's own folder has another name in each JVM.
              String name = folder.replace(session().sandbox().folder().toString(), "...");
              Supplier<SeenRows> rows =
                  () ->
                      SeenRows.of(
                          session().inspect(statement.withText(query), Scope.OF_SCRIPT),
                          effects.statement().hasOrderBy());
              folders.add(
                  read(statement.location(), Kind.FOLDER, "the folder " + name, rows)
                      .at(step, true));
            });
    return folders;
  }

  private Observation table(String place, Kind kind, TableName name) {
    Statement query =
        HiveCliEmulator.INSTANCE.split(Script.of(place, "SELECT * FROM " + name.toSql())).get(0);
    return read(
        place,
        kind,
        name.toString(),
        () -> SeenRows.of(session().inspect(query, Scope.OF_START), false));
  }

  private Observation read(String place, Kind kind, String subject, Supplier<SeenRows> rows) {
    isReading = true;
    try {
      return new Observation(place, step, kind, subject, null, rows.get(), false);
    } catch (IllegalArgumentException e) {
      SeenError error =
          new SeenError(
              describe(e), kind == Kind.CHECK ? Consequence.FAILS_THE_TEST : Consequence.NONE);
      return new Observation(place, step, kind, subject, error, null, false);
    } finally {
      isReading = false;
    }
  }

  /** The message of a failure, for a reader of a YAML test or of the command's output. */
  public static String describe(Throwable failure) {
    return failure instanceof ScriptException script
        ? script.failure().describe(Audience.YAML_OR_COMMAND)
        : String.valueOf(failure.getMessage());
  }

  private void add(Observation observation) {
    seen.put(observation.id(), observation);
  }

  private TestSession session() {
    return requireNonNull(session);
  }
}
