package dev.skep.cli.test;

import dev.skep.internal.shell.StatementListener;
import dev.skep.script.Failure;
import dev.skep.script.ScriptException;
import dev.skep.script.Statement;
import dev.skep.table.internal.compare.Difference;
import dev.skep.yaml.internal.format.Approval;
import dev.skep.yaml.internal.format.Check;
import dev.skep.yaml.internal.format.ExpectedOutput;
import dev.skep.yaml.internal.format.YamlTest;
import dev.skep.yaml.internal.run.Expectations;
import dev.skep.yaml.internal.run.TestRun;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Works out, for {@code --approve}, how each failing check of a test must change. */
final class ApprovalCollector extends Expectations {
  private final List<Approval> approvals = new ArrayList<>();
  private final List<String> refusals = new ArrayList<>();
  private final List<Statement> failed = new ArrayList<>();
  private boolean hasStarted;
  private boolean isFinal;

  List<Approval> approvals() {
    return List.copyOf(approvals);
  }

  /** Why some checks stay as they are. */
  List<String> refusals() {
    return List.copyOf(refusals);
  }

  /** Hears of the failures in the setup, of which an observer is not told. */
  StatementListener setUpListener() {
    return new StatementListener() {
      @Override
      public boolean sharesSetUp() {
        return true;
      }

      @Override
      public boolean goesOnAfter(Statement statement, Failure failure) {
        if (!hasStarted) {
          failed.add(statement);
        }
        return false;
      }
    };
  }

  @Override
  public void started(TestRun run) {
    hasStarted = true;
    super.started(run);
  }

  @Override
  public boolean failed(Step step, ScriptException failure) {
    failed.add(step.statement());
    return false;
  }

  /** With --vary the test runs again in other ways, and those rows are not the ones to keep. */
  @Override
  public void finished(TestRun run) {
    if (!isFinal) {
      isFinal = true;
      super.finished(run);
    }
  }

  /** Returns nothing, as the test's own observer reports the difference. */
  @Override
  public Optional<Difference> difference(Check check, TestRun run) {
    if (super.difference(check, run).isPresent()) {
      try {
        requireNoIgnoredError(run.test());
        approvals.add(Approval.of(check, expectation(check, run), run.rowsOf(check)));
      } catch (IllegalArgumentException e) {
        refusals.add(check.place() + ": not approved, as " + e.getMessage());
      }
    }
    return Optional.empty();
  }

  /** A test that expects an error, or a job to fail, accounts for the last failed statement. */
  private void requireNoIgnoredError(YamlTest test) {
    ExpectedOutput output = test.output();
    boolean expectsFailure = test.error() != null || (output != null && output.exitCode() != 0);
    if (failed.size() > (expectsFailure ? 1 : 0)) {
      throw new IllegalArgumentException(
          "the statement at %s failed, and the script went on".formatted(failed.get(0).location()));
    }
  }
}
