package dev.skep.coverage.internal.measure;

import static java.util.Objects.requireNonNull;

import dev.skep.coverage.internal.measure.Meter.Reading;
import dev.skep.coverage.internal.report.CoverageRecorder;
import dev.skep.coverage.internal.report.Finding;
import dev.skep.coverage.internal.report.Goal;
import dev.skep.coverage.internal.sql.ParsedSql;
import dev.skep.coverage.internal.sql.QueryBlock;
import dev.skep.coverage.internal.sql.QueryReader;
import dev.skep.coverage.internal.sql.ScriptFiles;
import dev.skep.coverage.internal.sql.Span;
import dev.skep.internal.sandbox.Result;
import dev.skep.internal.sandbox.Sandbox;
import dev.skep.internal.sandbox.Snapshot;
import dev.skep.internal.shell.StatementListener;
import dev.skep.internal.shell.TestPlan;
import dev.skep.internal.sql.HiveStatement;
import dev.skep.script.Script;
import dev.skep.script.Statement;
import java.time.Duration;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Measures the script files that one test runs, and adds what it finds to the run's record. */
final class CoverageListener implements StatementListener {

  /** What a class fixture has defined holds for the tests that start from it. */
  private static final Map<Snapshot, Meter> FIXTURES =
      Collections.synchronizedMap(new WeakHashMap<>());

  private final TestPlan plan;
  private final CoverageRecorder recorder;
  private final ScriptFiles files = new ScriptFiles();
  private final Set<Statement> awaited = Collections.newSetFromMap(new IdentityHashMap<>());
  private final Set<Statement> imports = Collections.newSetFromMap(new IdentityHashMap<>());
  private boolean isSettingUp = true;

  @SuppressWarnings("NullAway.Init") // The lease comes first, and sets it.
  private Sandbox sandbox;

  @SuppressWarnings("NullAway.Init")
  private Meter meter;

  CoverageListener(TestPlan plan, CoverageRecorder recorder) {
    this.plan = plan;
    this.recorder = recorder;
  }

  @Override
  public Sandbox lease(Supplier<Sandbox> usual) {
    sandbox = usual.get();
    meter = new Meter(sandbox);
    Optional.ofNullable(plan.origin()).map(FIXTURES::get).ifPresent(meter::inherit);
    return sandbox;
  }

  /** The probes run in the test's time, and must not make it late. */
  @Override
  public @Nullable Duration limit(@Nullable Duration usual) {
    return usual == null ? null : usual.multipliedBy(5);
  }

  @Override
  public void setUpEnded() {
    isSettingUp = false;
  }

  @Override
  public synchronized Statement reached(Statement statement) {
    awaited.add(statement);
    return statement;
  }

  @Override
  public synchronized Result run(
      Statement statement, HiveStatement classified, Supplier<Result> hive) {
    // A test may run other text at a statement's place, such as a query of one of its CTEs.
    boolean isWritten = awaited.remove(statement);
    if (isWritten) {
      noteRun(statement);
    }
    if (!(classified instanceof HiveStatement.Sql parsed)) {
      return hive.get();
    }
    ParsedSql sql = new ParsedSql(statement, parsed, sandbox::substitute);
    if (isWritten && !isSettingUp) {
      measure(sql);
    }
    Result result = hive.get();
    meter.ran(sql);
    return result;
  }

  private void noteRun(Statement statement) {
    for (Statement one = statement; one != null; one = one.script().importedBy()) {
      Optional<String> file = files.pathOf(one.placeOf(0).script());
      if (file.isEmpty() || !(one.equals(statement) || imports.add(one))) {
        continue;
      }
      if (isSettingUp) {
        recorder.addSetup(file.get());
      } else {
        Statement known = one;
        recorder.addScript(
            file.get(), one.placeOf(0).script().text(), () -> statementsBeside(known));
        recorder.add(file.get(), Finding.ofStatement(ParsedSql.inScript(one), 1));
      }
    }
  }

  private List<Finding> statementsBeside(Statement statement) {
    return ScriptFiles.statements(statement.script(), plan.emulator()).stream()
        .map(span -> Finding.ofStatement(span, 0))
        .toList();
  }

  /** Measures what is written in files: the statement, or else only the views that it reads. */
  private void measure(ParsedSql sql) {
    try {
      Set<QueryBlock> blocks = new LinkedHashSet<>();
      QueryReader.read(sql, meter.definitions()).forEach(top -> blocks.addAll(top.withInputs()));
      blocks.removeIf(block -> files.pathOf(block.sql().script()).isEmpty());
      Map<Rule, Finding> open = new HashMap<>();
      meter
          .measure(blocks, rules -> openRules(rules, open))
          .forEach((rule, reading) -> record(rule, requireNonNull(open.get(rule)), reading));
    } catch (StackOverflowError e) {
      Finding whole = new Finding(sql.inScript(), Goal.ARM, 0, "exercises this statement", 0, null);
      files
          .pathOf(sql.script())
          .ifPresent(file -> recorder.add(file, whole.with(0, "it is nested too deeply")));
    }
  }

  /** Gives each rule its identity in the report, and returns those that no test has settled. */
  private Set<Rule> openRules(List<Rule> rules, Map<Rule, Finding> open) {
    Map<List<Object>, Integer> atSamePlace = new HashMap<>();
    for (Rule rule : rules) {
      Script script = rule.block().sql().script();
      String file = files.pathOf(script).orElseThrow();
      Span span = rule.inScript();
      int number = atSamePlace.merge(List.of(file, span, rule.goal()), 1, Integer::sum);
      Finding finding = new Finding(span, rule.goal(), number, rule.wish(), 0, null);
      recorder.addText(file, script.text());
      if (!recorder.isSettled(file, finding)) {
        open.put(rule, finding);
      }
    }
    return open.keySet();
  }

  private void record(Rule rule, Finding finding, Reading reading) {
    String file = files.pathOf(rule.block().sql().script()).orElseThrow();
    recorder.add(file, finding.with(reading.hits(), reading.obstacle()));
    if (reading.hits() > 0 || reading.isLasting()) {
      recorder.settle(file, finding);
    }
  }

  @Override
  public void recorded(Snapshot snapshot) {
    FIXTURES.put(snapshot, meter);
  }

  @Override
  public void ended() {
    recorder.flush();
  }
}
