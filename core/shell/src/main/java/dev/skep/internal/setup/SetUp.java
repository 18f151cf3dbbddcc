package dev.skep.internal.setup;

import dev.skep.internal.sandbox.LocalSandbox;
import dev.skep.internal.sandbox.Sandbox;
import dev.skep.internal.schema.Schema;
import dev.skep.internal.settings.Speedup;
import dev.skep.internal.setup.SetUpStep.CreateSchema;
import dev.skep.internal.setup.SetUpStep.RunScript;
import dev.skep.internal.setup.SetUpStep.WriteFile;
import dev.skep.internal.shell.ScriptRunner;
import dev.skep.internal.shell.StatementListener;
import dev.skep.internal.shell.StatementRunner;
import dev.skep.internal.shell.Templates;
import dev.skep.internal.shell.TestPlan;
import dev.skep.internal.shell.TestSession;
import dev.skep.script.Failure;
import dev.skep.script.Hint;
import dev.skep.script.ScriptException;
import dev.skep.script.Statement;
import dev.skep.script.internal.Interpreter;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Starts a test: opens its session, creates the schema, runs the setup scripts, writes the
 * resources and runs the scripts under test. Where an earlier test began with the same steps, and
 * they are sure to give the same state again, this test starts from that state instead.
 */
public final class SetUp {
  private static final Hint SCHEMA_HINT =
      Hint.of(
          "This statement is in the schema, so every test runs it. In skep.yaml, 'mock' replaces a table whose storage a test cannot have, and 'ignore' leaves out a file.");

  private final TestPlan plan;
  private final Sandbox sandbox;
  private final StatementRunner runner;
  private final StatementListener listener;
  private final ScriptRunner scripts;
  private final boolean mayShare;
  private final List<SetUpStep> steps;
  private @Nullable SetUpRecorder recorder;
  private boolean hasEnded;

  public SetUp(
      TestPlan plan,
      Sandbox sandbox,
      StatementRunner runner,
      StatementListener listener,
      ScriptRunner scripts) {
    this.plan = plan;
    this.sandbox = sandbox;
    this.runner = runner;
    this.listener = listener;
    this.scripts = scripts;
    this.mayShare =
        plan.origin() == null
            && listener.sharesSetUp()
            && Speedup.SHARED_SET_UP.isOnIn(plan.settings()::get)
            && sandbox instanceof LocalSandbox local
            && local.isUntouched();
    this.steps = SetUpStep.of(plan, mayShare);
  }

  /** Starts the sandbox with these settings, and takes or skips each step. */
  public void run(Map<String, String> settings, TestSession session) {
    Optional<SharedSetUp> earlier = findEarlierState();
    sandbox.start(settings, plan.ownVariables());
    listener.started(session);
    tellRecorder(it -> it.started(plan));
    earlier.ifPresent(this::continueFrom);
    for (int i = earlier.map(state -> state.steps().size()).orElse(0); i < steps.size(); i++) {
      take(i, session);
    }
    tellRecorder(SetUpRecorder::finished);
    endSetUp();
  }

  /** Puts an earlier test's state in place, if this test can start from one. */
  private Optional<SharedSetUp> findEarlierState() {
    if (steps.isEmpty() || !mayShare || !(sandbox instanceof LocalSandbox local)) {
      return Optional.empty();
    }
    SetUpInputs inputs = SetUpInputs.of(plan);
    if (listener.recordsSetUp()) {
      recorder = new SetUpRecorder(local, runner, listener, inputs, steps);
    }
    Optional<SharedSetUp> earlier = SharedSetUp.best(inputs, steps, listener::startsFrom);
    earlier.ifPresent(state -> local.resume(state.snapshot()));
    return earlier;
  }

  private void continueFrom(SharedSetUp earlier) {
    tellRecorder(it -> it.startedFrom(earlier));
    runner.restore(earlier.notes());
    earlier.inputs().importedFiles().keySet().forEach(scripts::noteRead);
    int last = earlier.steps().size() - 1;
    for (SetUpStep step : steps.subList(0, last + 1)) {
      step.scripts().forEach(script -> scripts.noteRead(script.file()));
      if (step instanceof WriteFile write) {
        scripts.noteRead(write.resource().source());
      }
    }
    if (steps.get(last).followsSetUp()) {
      endSetUp();
    }
    asStep(last, () -> runStatements(last, earlier.rest()));
  }

  private void take(int index, TestSession session) {
    SetUpStep step = steps.get(index);
    boolean isPlain = step.scripts().stream().noneMatch(one -> Templates.isTemplate(one, plan));
    tellRecorder(it -> it.beforeStep(index, isPlain));
    if (step.followsSetUp()) {
      endSetUp();
    }
    if (step instanceof WriteFile write) {
      session.write(write.resource());
    } else {
      asStep(index, () -> runStatements(index, statementsOf(step)));
    }
  }

  private List<Statement> statementsOf(SetUpStep step) {
    if (step instanceof RunScript run) {
      return scripts.split(run.script());
    }
    return Schema.statements(
        step.scripts(),
        sandbox,
        scripts::split,
        interpreter(),
        written -> tellRecorder(it -> it.noteWritten(written.text())));
  }

  private void runStatements(int step, List<Statement> statements) {
    if (steps.get(step) instanceof CreateSchema) {
      for (int i = 0; i < statements.size(); i++) {
        runFirstOfSchema(step, statements.subList(i, statements.size()));
      }
    } else {
      interpreter()
          .run(
              statements,
              written -> {
                Statement statement = listener.reached(written);
                run(step, statement, () -> from(statement, statements));
              },
              this::goesOnAfter);
    }
  }

  private void runFirstOfSchema(int step, List<Statement> rest) {
    Statement statement = rest.get(0);
    try {
      run(step, statement, () -> List.copyOf(rest));
    } catch (ScriptException e) {
      if (!goesOnAfter(statement, e.failure())) {
        throw statement.script().file() == null
            ? e
            : new ScriptException(e.failure().with(List.of(SCHEMA_HINT)), e.getCause());
      }
    }
  }

  private void run(int step, Statement statement, Supplier<List<Statement>> rest) {
    tellRecorder(it -> it.beforeStatement(step, statement, rest));
    var unused = scripts.run(statement);
  }

  /** The statements from this one on. The emulator may have taken the comments out of its text. */
  private static List<Statement> from(Statement first, List<Statement> all) {
    return all.stream().dropWhile(one -> !one.placeOf(0).equals(first.placeOf(0))).toList();
  }

  private Interpreter interpreter() {
    return scripts.interpreter(
        path -> tellRecorder(it -> it.noteWritten(path)),
        file -> tellRecorder(it -> it.noteImport(file)));
  }

  private boolean goesOnAfter(Statement statement, Failure failure) {
    tellRecorder(SetUpRecorder::giveUp);
    return scripts.goesOnAfter(statement, failure);
  }

  /** HiveRunner's suites expect another exception from a script under test than from the rest. */
  private void asStep(int index, Runnable work) {
    try {
      work.run();
    } catch (IllegalArgumentException e) {
      throw steps.get(index).followsSetUp()
          ? new IllegalStateException(e.getMessage(), e.getCause())
          : e;
    }
  }

  private void endSetUp() {
    if (!hasEnded) {
      hasEnded = true;
      listener.setUpEnded();
    }
  }

  private void tellRecorder(Consumer<SetUpRecorder> news) {
    if (recorder != null) {
      news.accept(recorder);
    }
  }
}
