package dev.skep.cli.init.model;

import static java.util.Collections.disjoint;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.klarna.hiverunner.HiveShell;
import dev.skep.cli.init.model.Flow.FlowStep;
import dev.skep.cli.init.model.Flow.OutputColumn;
import dev.skep.cli.init.model.Slot.Trait;
import dev.skep.internal.sandbox.Result;
import dev.skep.internal.sandbox.Sandbox;
import dev.skep.internal.shell.StatementListener;
import dev.skep.internal.shell.TestSession;
import dev.skep.internal.sql.BuiltInFunctions;
import dev.skep.internal.sql.HiveStatement;
import dev.skep.internal.sql.SqlNode;
import dev.skep.internal.sql.TableName;
import dev.skep.script.Statement;
import dev.skep.sql.internal.query.ParsedSql;
import dev.skep.sql.internal.statement.Effects;
import dev.skep.yaml.internal.format.YamlTest;
import dev.skep.yaml.internal.run.RunObserver;
import dev.skep.yaml.internal.run.TestRun;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The model of a script. It is built while the script runs once, on empty tables. */
@SuppressWarnings("NullAway.Init") // The session starts first, and sets the fields.
public final class ScriptModel {

  /** The name of the output that holds the rows of the script's last query. */
  public static final String RESULT = "";

  private final Map<FlowStep, List<Goal>> steps = new LinkedHashMap<>();
  private final Set<String> outputs = new LinkedHashSet<>();
  private final List<String> notUnderstood = new ArrayList<>();
  private final List<Flow> flows = new ArrayList<>();
  private boolean isSettingUp = true;
  private TestSession session;
  private LocalDate today;
  private Catalog catalog;
  private Probe probe;

  /** Runs a test that gives no rows, as {@link TestRun#observe} does, and follows it. */
  public void observe(YamlTest test, HiveShell.Builder shell, List<Path> jars, RunObserver other) {
    // Only a listener is told of the project's schema.
    StatementListener ofSetUp =
        new StatementListener() {
          @Override
          public void started(TestSession started) {
            start(started);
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
    divideIntoFlows();
  }

  /** The tables and views that the script fills and leaves behind, and its {@link #RESULT}. */
  public Set<String> outputs() {
    return outputs;
  }

  public List<Flow> flows() {
    return flows;
  }

  /** The places of the queries that the model could not follow. */
  public List<String> notUnderstood() {
    return notUnderstood;
  }

  /** The day that the script is about: the first that it names, or else yesterday. */
  public LocalDate day() {
    return requireNonNullElse(probe.firstDay, today.minusDays(1));
  }

  /** Converts text, or lists and maps of text, to the value of a slot in a made-up row. */
  public Value parse(@Nullable Object text, Slot slot, int row) {
    return catalog.functions.parse(text, slot, row);
  }

  public Outcome run(Flow flow, Map<String, List<List<Value>>> given) {
    return new Outcome(flow, () -> new Run(catalog, given));
  }

  private void start(TestSession started) {
    session = started;
    Sandbox sandbox = session.sandbox();
    Result clock = sandbox.execute(sandbox.classify("SELECT CAST(current_timestamp AS STRING)"));
    String now = String.valueOf(clock.table().rows().get(0).get(0));
    today = LocalDate.parse(now.substring(0, 10));
    String zone = session.setting("hive.local.time.zone");
    Map<String, String> settings = zone.isEmpty() ? Map.of() : Map.of("hive.local.time.zone", zone);
    catalog = new Catalog(sandbox, new Functions(new BuiltInFunctions(settings), now));
    probe = new Probe(catalog);
  }

  private void follow(Statement statement, HiveStatement classified) {
    if (!(classified instanceof HiveStatement.Sql parsed)) {
      return;
    }
    SqlNode root = parsed.root();
    Effects effects = new Effects(parsed);
    String subject = root.find("TOK_TABNAME").stream().findFirst().map(this::name).orElse("");
    Set<String> writes = new LinkedHashSet<>();
    effects.writtenTables().forEach(table -> writes.add(name(table)));
    // A query on the way to a table is a check or a trace, and not what the script is for.
    if (effects.hasResultSet() || !writes.isEmpty()) {
      outputs.remove(RESULT);
      writes.addAll(root.is("TOK_QUERY") && writes.isEmpty() ? List.of(RESULT) : List.of());
    }
    if (root.is("TOK_CREATETABLE")) {
      catalog.definitions.putIfAbsent(subject, root);
    }
    writes.stream()
        .filter(
            table ->
                !isSettingUp
                    && !catalog.definitions.getOrDefault(table, root).hasChild("KW_TEMPORARY"))
        .forEach(outputs::add);
    if (root.is("TOK_CREATEMACRO")) {
      catalog.macros.put(root.child(0).name(), root);
    } else if (root.is("TOK_DROPTABLE", "TOK_DROPVIEW")) {
      outputs.remove(subject);
      writes.addAll(catalog.definitions.remove(subject) == null ? List.of() : List.of(subject));
    } else if (root.is("TOK_TRUNCATETABLE") && root.find("TOK_PARTSPEC").isEmpty()) {
      writes.add(subject);
    } else if (root.hasChild("TOK_ALTERTABLE_RENAME")) {
      writes.add(name(root.find("TOK_TABNAME").get(1)));
      outputs.addAll(outputs.remove(subject) ? writes : List.of());
    }
    // Of the setup, only views and fixed rows count, since the given rows are written after it.
    boolean isFixed = root.is("TOK_QUERY") && root.find("TOK_TABREF").isEmpty();
    if (!writes.isEmpty() && (!isSettingUp || isFixed || root.is("TOK_CREATEVIEW"))) {
      add(new ParsedSql(statement, parsed, session.sandbox()::substitute), writes);
    }
  }

  private String name(SqlNode table) {
    return TableName.of(table, session::currentDatabase).toString();
  }

  private void add(ParsedSql sql, Set<String> writes) {
    String database = session.currentDatabase();
    try {
      probe.execute(sql.root(), database);
      if (sql.root().is("TOK_CREATEVIEW")) {
        writes.forEach(view -> probe.tables.put(view, probe.read(view)));
      }
    } catch (RuntimeException | StackOverflowError e) {
      // Hive may refuse it too. If it does not, the statement only goes without chosen rows.
      notUnderstood.addAll(isSettingUp ? List.of() : List.of(sql.written().location()));
      return;
    }
    Goals goals = new Goals(sql, probe, session.sandbox());
    List<Goal> all = new ArrayList<>(goals.conditions());
    all.addAll(isSettingUp ? List.of() : goals.mutants());
    steps.put(new FlowStep(sql, database, Set.copyOf(probe.read), writes), all);
  }

  /** Goes back from each final output. A statement's goals go to the first flow that has it. */
  private void divideIntoFlows() {
    List<FlowStep> backwards = new ArrayList<>(steps.keySet());
    Collections.reverse(backwards);
    Set<String> open = new LinkedHashSet<>(outputs);
    for (FlowStep last : backwards) {
      Set<String> needed = new HashSet<>(last.writes());
      needed.retainAll(open);
      List<FlowStep> chosen = new ArrayList<>();
      List<String> own = new ArrayList<>();
      for (FlowStep step : needed.isEmpty() ? List.<FlowStep>of() : backwards) {
        // The rows of every test must pass the script's assertions.
        if (!disjoint(step.writes(), needed)
            || step.sql().sql().toLowerCase(Locale.ROOT).contains("assert_true")) {
          chosen.add(0, step);
          needed.addAll(step.reads());
          step.writes().stream()
              .filter(one -> needed.contains(one) && open.remove(one))
              .forEach(own::add);
          needed.remove(RESULT);
        }
      }
      if (!own.isEmpty()) {
        Map<String, List<Slot>> inputs = new LinkedHashMap<>(catalog.tables);
        inputs.keySet().retainAll(needed);
        Flow flow = new Flow(chosen, inputs, new ArrayList<>(), new ArrayList<>());
        own.forEach(output -> addOutput(flow, output, last.sql()));
        chosen.forEach(step -> flow.goals().addAll(requireNonNull(steps.put(step, List.of()))));
        flows.add(0, flow);
      }
    }
  }

  private void addOutput(Flow flow, String output, ParsedSql sql) {
    Rows content = requireNonNull(probe.tables.get(output));
    for (int i = 0; i < content.names().size(); i++) {
      Set<Slot> slots = new LinkedHashSet<>(content.values().get(0).get(i).slots());
      // What a target had before is a part of its content, but the script need not read it.
      slots.stream().filter(slot -> flow.reads(slot.table())).forEach(slot -> slot.add(Trait.READ));
      OutputColumn column = new OutputColumn(output, i, content.names().get(i), slots);
      flow.columns().add(column);
      flow.goals().add(new Goal(Goal.FILLS, sql, sql.root(), slots, null, column));
    }
  }
}
