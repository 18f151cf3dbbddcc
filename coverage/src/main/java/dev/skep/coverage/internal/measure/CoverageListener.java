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
import dev.skep.coverage.internal.sql.TextRange;
import dev.skep.coverage.internal.sql.WrittenStatements;
import dev.skep.internal.sandbox.Result;
import dev.skep.internal.sandbox.Sandbox;
import dev.skep.internal.sandbox.Snapshot;
import dev.skep.internal.shell.TestPlan;
import dev.skep.script.Script;
import dev.skep.script.Statement;
import java.time.Duration;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Measures the script files that one test runs, and adds what it finds to the run's record. */
final class CoverageListener extends WrittenStatements {

  /** What a class fixture has defined holds for the tests that start from it. */
  private static final Map<Snapshot, Meter> FIXTURES =
      Collections.synchronizedMap(new WeakHashMap<>());

  private final TestPlan plan;
  private final CoverageRecorder recorder;

  @SuppressWarnings("NullAway.Init") // The lease comes first, and sets it.
  private Meter meter;

  CoverageListener(TestPlan plan, CoverageRecorder recorder) {
    this.plan = plan;
    this.recorder = recorder;
  }

  @Override
  protected void leased(Sandbox sandbox) {
    meter = new Meter(sandbox);
    Optional.ofNullable(plan.origin()).map(FIXTURES::get).ifPresent(meter::inherit);
  }

  /** The probes run in the test's time, and must not make it late. */
  @Override
  public @Nullable Duration limit(@Nullable Duration usual) {
    return usual == null ? null : usual.multipliedBy(5);
  }

  @Override
  protected void begins(String file, Statement statement) {
    if (isSettingUp()) {
      recorder.addSetup(file);
    } else {
      recorder.addScript(
          file, statement.placeOf(0).script().text(), () -> statementsBeside(statement));
      recorder.add(file, Finding.ofStatement(ParsedSql.inScript(statement), 1));
    }
  }

  @Override
  protected Result runUnderTest(ParsedSql sql, Supplier<Result> hive) {
    measure(sql);
    return hive.get();
  }

  @Override
  protected void succeeded(ParsedSql sql) {
    meter.ran(sql);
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
      blocks.removeIf(block -> fileOf(block.sql()).isEmpty());
      Map<Rule, Finding> open = new HashMap<>();
      meter
          .measure(blocks, rules -> openRules(rules, open))
          .forEach((rule, reading) -> record(rule, requireNonNull(open.get(rule)), reading));
    } catch (StackOverflowError e) {
      Finding whole = new Finding(sql.inScript(), Goal.ARM, 0, "exercises this statement", 0, null);
      fileOf(sql).ifPresent(file -> recorder.add(file, whole.with(0, "it is nested too deeply")));
    }
  }

  /** Gives each rule its identity in the report, and returns those that no test has settled. */
  private Set<Rule> openRules(List<Rule> rules, Map<Rule, Finding> open) {
    Map<List<Object>, Integer> atSamePlace = new HashMap<>();
    for (Rule rule : rules) {
      Script script = rule.script();
      String file = fileOf(rule.script()).orElseThrow();
      TextRange span = rule.inScript();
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
    String file = fileOf(rule.script()).orElseThrow();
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
