package dev.skep.coverage.internal.measure;

import static java.util.Objects.requireNonNull;

import dev.skep.coverage.internal.report.CoverageRecorder;
import dev.skep.coverage.internal.report.Finding;
import dev.skep.coverage.internal.report.Goal;
import dev.skep.sql.internal.query.ParsedSql;
import dev.skep.sql.internal.query.QueryBlock;
import dev.skep.sql.internal.query.QueryReader;
import dev.skep.sql.internal.query.ScriptFiles;
import dev.skep.sql.internal.query.TemplateBranch;
import dev.skep.sql.internal.query.TemplateBranch.State;
import dev.skep.sql.internal.query.WrittenStatements;
import dev.skep.sql.internal.text.Printing;
import dev.skep.sql.internal.text.TextRange;
import dev.skep.internal.sandbox.Result;
import dev.skep.internal.sandbox.Sandbox;
import dev.skep.internal.sandbox.Snapshot;
import dev.skep.internal.sandbox.StatementException;
import dev.skep.internal.shell.TestPlan;
import dev.skep.internal.sql.SqlNode;
import dev.skep.script.Failure;
import dev.skep.script.Script;
import dev.skep.script.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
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

  private record Measurement(String file, Finding finding, Reading reading) {}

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
  protected void rendered(String file, Script template, List<TemplateBranch> branches) {
    if (isSettingUp()) {
      recorder.addSetup(file);
      return;
    }
    recorder.addText(file, template.text());
    for (TemplateBranch branch : branches) {
      String wish = "renders `" + Printing.shortened(branch.tag().of(template.text()), 60) + "`";
      long hits = branch.state() == State.RENDERED ? 1 : 0;
      String obstacle = branch.state() == State.UNKNOWN ? "its text cannot be traced" : null;
      recorder.add(file, new Finding(branch.whole(), Goal.TEMPLATE, 1, wish, hits, obstacle));
    }
  }

  @Override
  protected Result runUnderTest(ParsedSql sql, Supplier<Result> hive) {
    List<Measurement> measured = measure(sql);
    try {
      return hive.get();
    } catch (StatementException e) {
      if (e.phase() != Failure.Phase.RUNNING) {
        // No row has come to a statement that did not compile.
        measured.replaceAll(one -> new Measurement(one.file, one.finding, Reading.NONE));
      }
      throw e;
    } finally {
      measured.forEach(this::record);
    }
  }

  @Override
  protected void succeeded(ParsedSql sql) {
    meter.ran(sql);
  }

  private List<Finding> statementsBeside(Statement statement) {
    return ScriptFiles.statementsBeside(statement, plan.emulator()).stream()
        .map(span -> Finding.ofStatement(span, 0))
        .toList();
  }

  /** Measures what is written in files: the statement, or else only the views that it reads. */
  private List<Measurement> measure(ParsedSql sql) {
    List<Measurement> measured = new ArrayList<>();
    try {
      Map<Rule, Finding> open = new HashMap<>();
      Set<QueryBlock> blocks = writtenBlocks(QueryReader.read(sql, meter.definitions()));
      meter
          .measure(blocks, rules -> openRules(rules, open))
          .forEach(
              (rule, reading) ->
                  measured.add(
                      new Measurement(fileOf(rule), requireNonNull(open.get(rule)), reading)));
      listView(sql);
      listMacro(sql);
    } catch (RuntimeException | StackOverflowError e) {
      if (Thread.currentThread().isInterrupted()) {
        throw e;
      }
      // Whatever keeps Skep from measuring must not fail the test.
      String reason =
          e instanceof StackOverflowError
              ? "it is nested too deeply"
              : "Skep failed with " + Printing.shortened(e.toString(), 160);
      addUnmeasured(sql, sql.inScript(), "exercises this statement", reason);
    }
    return measured;
  }

  /** The rules of a view are gaps until a test reads it. */
  private void listView(ParsedSql sql) {
    Set<QueryBlock> blocks = writtenBlocks(QueryReader.readView(sql, meter.definitions()));
    blocks.removeIf(block -> !block.sql().equals(sql));
    findingsOf(meter.rulesOf(blocks)).forEach((rule, gap) -> recorder.add(fileOf(rule), gap));
  }

  private void listMacro(ParsedSql sql) {
    if (sql.root().is("TOK_CREATEMACRO")) {
      for (SqlNode choice : ExpressionRules.choicesIn(sql.root()).toList()) {
        String wish = "takes each arm of `" + sql.label(choice) + "`";
        addUnmeasured(sql, sql.inScript(sql.span(choice)), wish, "it is in a macro");
      }
    }
  }

  private void addUnmeasured(ParsedSql sql, TextRange span, String wish, String reason) {
    fileOf(sql)
        .ifPresent(file -> recorder.add(file, new Finding(span, Goal.ARM, 0, wish, 0, reason)));
  }

  /** Puts the rules that no test has settled into {@code open}, and returns them. */
  private Set<Rule> openRules(List<Rule> rules, Map<Rule, Finding> open) {
    open.putAll(findingsOf(rules));
    open.entrySet().removeIf(one -> recorder.isSettled(fileOf(one.getKey()), one.getValue()));
    return open.keySet();
  }

  /** Gives each rule its identity in the report. */
  private Map<Rule, Finding> findingsOf(List<Rule> rules) {
    Map<Rule, Finding> findings = new HashMap<>();
    Map<List<Object>, Integer> atSamePlace = new HashMap<>();
    for (Rule rule : rules) {
      String file = fileOf(rule);
      TextRange span = rule.inScript();
      int number = atSamePlace.merge(List.of(file, span, rule.goal()), 1, Integer::sum);
      findings.put(rule, new Finding(span, rule.goal(), number, rule.wish(), 0, null));
      recorder.addText(file, rule.script().text());
    }
    return findings;
  }

  private String fileOf(Rule rule) {
    return fileOf(rule.script()).orElseThrow();
  }

  private void record(Measurement one) {
    recorder.add(one.file, one.finding.with(one.reading.hits(), one.reading.obstacle()));
    if (one.reading.hits() > 0 || one.reading.isLasting()) {
      recorder.settle(one.file, one.finding);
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
