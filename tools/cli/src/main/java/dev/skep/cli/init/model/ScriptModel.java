package dev.skep.cli.init.model;

import com.klarna.hiverunner.HiveShell;
import dev.skep.cli.init.model.Evaluation.Event;
import dev.skep.cli.init.model.Evaluation.Outcome;
import dev.skep.cli.init.model.Plan.Field;
import dev.skep.cli.init.model.Slot.Trait;
import dev.skep.coverage.mutation.SqlEdit;
import dev.skep.internal.sandbox.Result;
import dev.skep.internal.sandbox.Sandbox;
import dev.skep.internal.shell.StatementListener;
import dev.skep.internal.shell.TestSession;
import dev.skep.internal.sql.BuiltInFunctions;
import dev.skep.internal.sql.HiveStatement;
import dev.skep.internal.sql.SqlNode;
import dev.skep.script.Statement;
import dev.skep.sql.internal.query.Expressions;
import dev.skep.sql.internal.query.ParsedSql;
import dev.skep.sql.internal.statement.Effects;
import dev.skep.sql.internal.text.TextRange;
import dev.skep.table.schema.ColumnType;
import dev.skep.yaml.internal.format.YamlTest;
import dev.skep.yaml.internal.run.RunObserver;
import dev.skep.yaml.internal.run.TestRun;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The model of a script. It is built while the script runs once, on empty tables. */
public final class ScriptModel {

  /** The name of the output that holds the rows of the script's last query. */
  public static final String RESULT = "";

  /** Each mutant of a statement is parsed, so a very long one gets only a sample of its mutants. */
  private static final int MAX_PARSED_CHARACTERS = 3_000_000;

  /**
   * A compiled statement, and what the rows should do in it.
   *
   * @param isCheck whether it has an assertion, which the rows of every test must pass
   */
  record Step(ParsedSql sql, CompiledStatement compiled, boolean isCheck, List<Goal> goals) {}

  private static final int MAX_GROUP_KEYS = 4;

  private record Edit(String kind, TextRange span, String text) {}

  private final List<Step> steps = new ArrayList<>();
  private final Set<String> outputs = new LinkedHashSet<>();

  private final List<String> notUnderstood = new ArrayList<>();
  private final Set<String> inserts = new HashSet<>();
  private boolean isSettingUp = true;
  private LocalDate today = LocalDate.EPOCH;

  @SuppressWarnings("NullAway.Init") // The session starts first, and sets these two.
  private Sandbox sandbox;

  @SuppressWarnings("NullAway.Init")
  private Catalog catalog;

  /**
   * Runs a test that gives no rows, as {@link TestRun#observe} does, and follows its statements.
   */
  public void observe(YamlTest test, HiveShell.Builder shell, List<Path> jars, RunObserver other) {
    // Only a listener is told of the project's schema.
    StatementListener ofSetUp =
        new StatementListener() {
          @Override
          public void started(TestSession session) {
            start(session);
          }

          @Override
          public Result run(Statement statement, HiveStatement classified, Supplier<Result> hive) {
            if (isSettingUp) {
              follow(statement, classified);
            }
            return hive.get();
          }
        };
    RunObserver ofScript =
        new RunObserver() {
          @Override
          public void started(TestRun run) {
            isSettingUp = false;
          }

          @Override
          public void before(RunObserver.Step step) {
            if (!step.isSetUp()) {
              follow(step.statement(), step.classified());
            }
          }
        };
    TestRun.observe(test, shell.listener(ofSetUp), jars, List.of(ofScript, other));
  }

  private void start(TestSession session) {
    sandbox = session.sandbox();
    Result clock = sandbox.execute(sandbox.classify("SELECT CAST(current_timestamp AS STRING)"));
    String now = String.valueOf(clock.table().rows().get(0).get(0));
    today = LocalDate.parse(now.substring(0, 10));
    String zone = session.setting("hive.local.time.zone");
    Map<String, String> settings = zone.isEmpty() ? Map.of() : Map.of("hive.local.time.zone", zone);
    catalog = new Catalog(session, new Functions(new BuiltInFunctions(settings), now));
  }

  private void follow(Statement statement, HiveStatement classified) {
    if (classified instanceof HiveStatement.Sql parsed) {
      ParsedSql sql = new ParsedSql(statement, parsed, sandbox::substitute);
      if (!isSettingUp || !parsed.root().is("TOK_DROPTABLE")) {
        compile(parsed.root())
            .ifPresentOrElse(compiled -> add(sql, compiled), () -> noteUnknown(sql));
      }
      define(parsed);
    }
  }

  /** The tables and views that the script fills and leaves behind, and its {@link #RESULT}. */
  public Set<String> outputs() {
    return outputs;
  }

  /** The text of the script's inserts; none unless the model knows what reads their tables. */
  public Set<String> inserts() {
    return notUnderstood.isEmpty() ? inserts : Set.of();
  }

  /** The places of the queries that the model could not follow. */
  public List<String> notUnderstood() {
    return notUnderstood;
  }

  /** The day that the script is about: the first that it names, or else yesterday. */
  public LocalDate day() {
    return Optional.ofNullable(catalog.functions.firstDate)
        .flatMap(Moment::parse)
        .map(moment -> moment.time().toLocalDate())
        .orElse(today.minusDays(1));
  }

  /** Converts text, or lists and maps of text, to a value for {@link Flow#run}. */
  public @Nullable Object parse(@Nullable Object text, ColumnType type) {
    return catalog.functions.parse(text, type);
  }

  /** Divides the script into the statements that lead to each of its final outputs. */
  public List<Flow> flows() {
    List<Flow> flows = new ArrayList<>();
    Set<String> open = new LinkedHashSet<>(outputs);
    Set<Step> claimed = Collections.newSetFromMap(new IdentityHashMap<>());
    for (int last = steps.size() - 1; last >= 0; last--) {
      Set<String> needed = new HashSet<>(steps.get(last).compiled.written.keySet());
      needed.retainAll(open);
      List<Step> chosen = new ArrayList<>();
      Map<String, List<Field>> own = new LinkedHashMap<>();
      for (int i = needed.isEmpty() ? -1 : steps.size() - 1; i >= 0; i--) {
        Step step = steps.get(i);
        if (step.isCheck || !Collections.disjoint(step.compiled.written.keySet(), needed)) {
          chosen.add(
              0,
              claimed.add(step)
                  ? step
                  : new Step(step.sql, step.compiled, step.isCheck, List.of()));
          needed.addAll(step.compiled.queries.readTables);
          step.compiled.written.forEach(
              (table, fields) -> {
                if (needed.contains(table) && open.remove(table)) {
                  own.put(table, fields);
                }
              });
          needed.remove(RESULT);
        }
      }
      if (!own.isEmpty()) {
        own.values().forEach(fields -> fields.forEach(field -> markRead(field, chosen)));
        Map<String, List<Slot>> inputs = new LinkedHashMap<>(catalog.inputs);
        inputs.keySet().retainAll(needed);
        flows.add(0, new Flow(chosen, inputs, own));
      }
    }
    return flows;
  }

  /**
   * The rows that a table had before are a part of its content, but the script need not read them.
   */
  private static void markRead(Field output, List<Step> steps) {
    for (Slot slot : output.value().slots()) {
      if (steps.stream()
          .anyMatch(step -> step.compiled.queries.readTables.contains(slot.table()))) {
        slot.column().add(Trait.READ);
      }
    }
  }

  private Optional<CompiledStatement> compile(SqlNode root) {
    try {
      return Optional.of(new CompiledStatement(catalog, root));
    } catch (RuntimeException | StackOverflowError e) {
      // Hive may refuse it too. If it does not, the statement only goes without chosen rows.
      return Optional.empty();
    }
  }

  private void noteUnknown(ParsedSql sql) {
    if (!isSettingUp && !sql.root().find("TOK_QUERY").isEmpty()) {
      notUnderstood.add(sql.written().location());
    }
  }

  private void add(ParsedSql sql, CompiledStatement compiled) {
    boolean isView = sql.root().is("TOK_CREATEVIEW");
    // The given rows are written after the setup, so none of its statements can have read them.
    boolean addsOwnRows = sql.root().is("TOK_QUERY") && compiled.queries.readTables.isEmpty();
    if (compiled.written.isEmpty() || (isSettingUp && !isView && !addsOwnRows)) {
      return;
    }
    List<Goal> goals = new ArrayList<>();
    for (Event event : compiled.queries.events) {
      String kind = event.outcome() == Outcome.PASSES ? "passes" : "step";
      Set<Slot> slots = compiled.queries.slotsBelow(event.node());
      goals.add(new Goal(new Goal.Cause(event), kind, sql, event.node(), slots));
    }
    if (!isSettingUp) {
      addMutants(sql, compiled, goals);
      if (sql.root().is("TOK_QUERY") && !compiled.written.containsKey(RESULT)) {
        inserts.add(sql.written().text());
      }
    }
    boolean isCheck =
        sql.root().all().stream().anyMatch(node -> Expressions.calls(node, "assert_true"));
    steps.add(new Step(sql, compiled, isCheck, goals));
    catalog.contents.putAll(compiled.written);
    if (isView) {
      compiled
          .written
          .keySet()
          .forEach(view -> catalog.readByViews.put(view, compiled.queries.readTables));
    }
  }

  private void addMutants(ParsedSql sql, CompiledStatement original, List<Goal> goals) {
    List<Edit> edits = new ArrayList<>();
    SqlEdit.allOf(sql)
        .forEach(
            edit -> edits.add(new Edit(edit.mistake().word(), edit.span(), edit.replacement(sql))));
    original.queries.events.forEach(event -> showing(event, sql).ifPresent(edits::add));
    // Hive would refuse these, but the rows that kill them differ in just one key of a group.
    sql.root().find("TOK_GROUPBY").stream()
        .flatMap(clause -> clause.children().stream().limit(MAX_GROUP_KEYS))
        .forEach(key -> edits.add(new Edit("group", sql.span(key), "''")));
    int stride = 1 + (int) ((long) edits.size() * sql.sql().length() / MAX_PARSED_CHARACTERS);
    Map<SqlNode, TextRange> spans = new LinkedHashMap<>();
    sql.root().all().stream()
        .filter(sql::isWritten)
        .forEach(node -> spans.put(node, sql.span(node)));
    for (int i = 0; i < edits.size(); i += stride) {
      Edit edit = edits.get(i);
      SqlNode node =
          spans.entrySet().stream()
              .filter(one -> one.getValue().contains(edit.span))
              .reduce((one, next) -> one.getValue().contains(next.getValue()) ? next : one)
              .map(Map.Entry::getKey)
              .orElse(sql.root());
      StringBuilder text =
          new StringBuilder(sql.sql()).replace(edit.span.start(), edit.span.end(), edit.text);
      if (sandbox.classify(text.toString()) instanceof HiveStatement.Sql mutant) {
        compile(mutant.root())
            .map(compiled -> new Goal.Kill(original, compiled))
            .map(aim -> new Goal(aim, edit.kind, sql, node, slotsAround(node, original)))
            .ifPresent(goals::add);
      }
    }
  }

  /**
   * A further mutant, which only a row with a NULL in a filter kills, or a row that takes an arm. A
   * row that did so without changing any output would test nothing.
   */
  private static Optional<Edit> showing(Event event, ParsedSql sql) {
    SqlNode node = event.node();
    if (event.outcome() == Outcome.ARM) {
      return Optional.ofNullable(Expressions.arms(node).get(event.arm()).value())
          .filter(
              value ->
                  sql.isWritten(value) && !value.is("TOK_NULL") && !Expressions.isLiteral(value))
          .map(value -> new Edit("arm", sql.span(value), "NULL"));
    }
    boolean isFilter =
        event.outcome() == Outcome.TRUE
            && Expressions.above(node).anyMatch(up -> up.is("TOK_WHERE"))
            && !Expressions.calls(node, "isnull", "isnotnull");
    return isFilter && sql.isWritten(node)
        ? Optional.of(new Edit("null", sql.span(node), "coalesce(" + sql.text(node) + ", TRUE)"))
        : Optional.empty();
  }

  /** The slots of the nearest expression around a node that has any. */
  private static Set<Slot> slotsAround(SqlNode node, CompiledStatement statement) {
    return Stream.concat(Stream.of(node), Expressions.above(node))
        .map(one -> statement.queries.slots.getOrDefault(one, Set.of()))
        .filter(slots -> !slots.isEmpty())
        .findFirst()
        .orElse(Set.of());
  }

  /** Notes what a statement defines, drops and leaves as an output. */
  private void define(HiveStatement.Sql statement) {
    SqlNode root = statement.root();
    Effects effects = new Effects(statement);
    String name = root.child("TOK_TABNAME").map(catalog::name).orElse("");
    switch (root.kind()) {
      case "TOK_CREATEMACRO" -> catalog.macros.put(root.child(0).name(), root);
      case "TOK_CREATETABLE" -> catalog.definitions.putIfAbsent(name, root);
      case "TOK_DROPTABLE", "TOK_DROPVIEW" -> {
        outputs.remove(name);
        catalog.contents.remove(name);
        catalog.definitions.remove(name);
      }
      case "TOK_ALTERTABLE" -> {
        for (SqlNode to : root.find("TOK_ALTERTABLE_RENAME")) {
          catalog.contents.remove(name);
          if (outputs.remove(name)) {
            outputs.add(catalog.name(to.child(0)));
          }
        }
        if (!root.find("TOK_ALTERTABLE_ADDCOLS", "TOK_ALTERTABLE_REPLACECOLS").isEmpty()) {
          catalog.contents.remove(name);
        }
      }
      default -> {}
    }
    if (isSettingUp) {
      return;
    }
    // A query on the way to a table is a check or a trace, and not what the script is for.
    for (SqlNode written : effects.writtenTables()) {
      SqlNode definition = catalog.definitions.get(catalog.name(written));
      if (definition == null || !definition.hasChild("KW_TEMPORARY")) {
        outputs.add(catalog.name(written));
        outputs.remove(RESULT);
      }
    }
    if (effects.hasResultSet()) {
      outputs.remove(RESULT);
      if (root.is("TOK_QUERY")) {
        outputs.add(RESULT);
      }
    }
  }
}
