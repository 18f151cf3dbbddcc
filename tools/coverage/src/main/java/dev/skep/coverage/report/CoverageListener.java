package dev.skep.coverage.report;

import dev.skep.coverage.report.CoverageRecorder.Fact;
import dev.skep.coverage.rules.Goal;
import dev.skep.coverage.rules.Meter;
import dev.skep.coverage.rules.Reading;
import dev.skep.coverage.rules.Rule;
import dev.skep.internal.hive.HiveVersion;
import dev.skep.internal.sandbox.LocalSandbox;
import dev.skep.internal.sandbox.Snapshot;
import dev.skep.internal.shell.Rerun;
import dev.skep.script.Script;
import dev.skep.script.Statement;
import dev.skep.sql.internal.query.ParsedSql;
import dev.skep.sql.internal.query.ScriptFiles;
import dev.skep.sql.internal.query.TemplateBranch;
import dev.skep.sql.internal.query.WrittenStatements;
import dev.skep.sql.internal.text.Printing;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Measures the script files that one test runs, and adds what it finds to the run's record. */
final class CoverageListener extends WrittenStatements {

  private final CoverageRecorder recorder;

  CoverageListener(CoverageRecorder recorder) {
    this.recorder = recorder;
  }

  /**
   * A test that is repeated under other conditions counts once, with its rows as they are given.
   */
  @Override
  protected boolean isListening() {
    return plan().listeners().stream().noneMatch(Rerun.Listener.class::isInstance);
  }

  @Override
  protected void leased() {
    boolean isLocal = sandbox() instanceof LocalSandbox;
    recorder.add(
        Fact.HIVE, "", isLocal ? "Hive " + HiveVersion.installed().release() : "a cluster");
  }

  /** The probes run in the test's time, and must not make it late. */
  @Override
  public @Nullable Duration limit(@Nullable Duration usual) {
    return usual == null ? null : usual.multipliedBy(5);
  }

  @Override
  protected void ran(String file, Statement statement, boolean isCompiled) {
    if (isSettingUp()) {
      recorder.add(Fact.SETUP, file, "");
      return;
    }
    addTested(file, statement.placeOf(0).script(), statement);
    if (recorder.add(Fact.TESTED, file, "")) {
      ScriptFiles.statementsBeside(statement, plan().emulator())
          .forEach(span -> recorder.add(file, Finding.ofStatement(span, 0)));
    }
    Finding run = Finding.ofStatement(ParsedSql.inScript(statement), 1);
    recorder.add(file, isCompiled ? run : run.with(0, "Hive does not compile it"));
  }

  @Override
  protected void rendered(
      String file, Statement first, Script template, List<TemplateBranch> branches) {
    if (isSettingUp()) {
      recorder.add(Fact.SETUP, file, "");
      return;
    }
    addTested(file, template, first);
    branches.forEach(branch -> recorder.add(file, Finding.ofBranch(branch, template.text())));
  }

  @Override
  protected Runnable beforeUnderTest(ParsedSql sql) {
    Map<Rule, Reading> readings = measure(sql);
    return () -> readings.forEach(this::record);
  }

  private Map<Rule, Reading> measure(ParsedSql sql) {
    Optional<String> file = ScriptFiles.fileOf(sql.script());
    Meter meter = new Meter(sandbox(), definitions());
    try {
      // The rules of a view are gaps until a test reads it.
      meter.rulesOfView(sql).forEach(rule -> record(rule, Reading.NONE));
      file.ifPresent(path -> Finding.inMacro(sql).forEach(gap -> recorder.add(path, gap)));
      Map<Rule, Reading> readings = meter.measure(sql, recorder::isOpen);
      readings.keySet().removeIf(rule -> !recorder.isOpen(rule.id()));
      return readings;
    } catch (RuntimeException | StackOverflowError e) {
      if (Thread.currentThread().isInterrupted()) {
        throw e;
      }
      // Whatever keeps Skep from measuring must not fail the test.
      String reason =
          e instanceof StackOverflowError
              ? "it is nested too deeply"
              : "Skep failed with " + Printing.shortened(e.toString(), 160);
      Finding gap = new Finding(sql.inScript(), Goal.ARM, 0, "exercises this statement", 0, reason);
      file.ifPresent(path -> recorder.add(path, gap));
      return Map.of();
    }
  }

  private void record(Rule rule, Reading reading) {
    String file = rule.id().file();
    if (file.isEmpty()) {
      return;
    }
    recorder.add(Fact.TEXT, file, rule.script().text());
    recorder.add(file, Finding.of(rule).with(reading.hits(), reading.obstacle()));
    if (reading.hits() > 0 || reading.isLasting()) {
      recorder.settle(rule.id());
    }
  }

  private void addTested(String file, Script script, Statement statement) {
    recorder.add(Fact.TEXT, file, script.text());
    ScriptFiles.importersOf(statement).forEach(other -> recorder.add(Fact.IMPORTED, file, other));
  }

  @Override
  public void recorded(Snapshot snapshot) {
    super.recorded(snapshot);
    if (isListening()) {
      recorder.setUps().add(snapshot);
    }
  }

  @Override
  public boolean startsFrom(Snapshot setUp) {
    return recorder.setUps().contains(setUp) && super.startsFrom(setUp);
  }

  @Override
  public void ended() {
    recorder.flush();
  }
}
