package com.klarna.hiverunner;

import dev.skep.internal.sandbox.LocalSandbox;
import dev.skep.internal.sandbox.Result;
import dev.skep.internal.sandbox.Sandbox;
import dev.skep.internal.sandbox.Snapshot;
import dev.skep.internal.settings.Setting;
import dev.skep.internal.setup.SetUp;
import dev.skep.internal.shell.Listeners;
import dev.skep.internal.shell.Rerun;
import dev.skep.internal.shell.ScriptRunner;
import dev.skep.internal.shell.StatementListener;
import dev.skep.internal.shell.StatementRunner;
import dev.skep.internal.shell.TestPlan;
import dev.skep.internal.shell.TestSession;
import dev.skep.script.Statement;
import java.nio.file.Path;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** One test, from its lease to its verdict. JUnit 4, Jupiter and plain Java all go through it. */
final class Lifecycle {

  private enum Phase {
    LEASED,
    STARTED,
    ENDED
  }

  private final StatementListener listener;
  private final Sandbox sandbox;
  private final StatementRunner runner;
  private final Deadline deadline;
  private final Queue<Runnable> finalChecks = new ConcurrentLinkedQueue<>();
  private final AtomicReference<Phase> phase = new AtomicReference<>(Phase.LEASED);

  private volatile TestPlan plan;
  private volatile boolean isRecorded;

  /** Leases a sandbox, and waits for it if need be. */
  Lifecycle(TestPlan plan) {
    Deadline.refuseSecondShell();
    this.plan = plan;
    this.listener = new Listeners(plan);
    this.sandbox = listener.lease(plan::lease);
    this.runner = new StatementRunner(sandbox, listener);
    this.deadline = new Deadline(plan.name(), listener.limit(plan.timeout()));
  }

  TestPlan plan() {
    return plan;
  }

  Deadline deadline() {
    return deadline;
  }

  Path folder() {
    return sandbox.folder();
  }

  boolean hasStarted() {
    return phase.get() != Phase.LEASED;
  }

  /** Starts from the plan as the test has completed it since the lease. */
  void start(TestPlan complete) {
    requireAlive();
    if (!phase.compareAndSet(Phase.LEASED, Phase.STARTED)) {
      throw new IllegalStateException(
          "The shell has already started. To start it yourself, write @HiveSQL(autoStart = false)"
              + " and call start() once.");
    }
    Map<String, String> settings = complete.sessionSettings(plan);
    plan = complete;

    checkAtEnd(this::requireMocksDefined);
    new SetUp(plan, sandbox, runner, listener, scripts()).run(settings, session());
  }

  /** The mocks of a class fixture or of the whole JVM are there for other tests too. */
  private void requireMocksDefined() {
    String key = Setting.MOCK.key();
    String mocks = plan.settings().get(key);
    if (mocks != null
        && !isRecorded
        && !plan.inherited().settings().contains(key)
        && !mocks.equals(System.getProperty(key))) {
      runner.requireMocksDefined(mocks);
    }
  }

  TestSession session() {
    return new TestSession(scripts());
  }

  ScriptRunner scripts() {
    return new ScriptRunner(plan, sandbox, runner, listener, this::run);
  }

  Result run(Statement statement) {
    requireAlive();
    return deadline.run(() -> runner.run(statement));
  }

  /** Records the present state, for other tests to start from. */
  Snapshot snapshot() {
    Snapshot snapshot = requireStarted("A fixture").snapshot();
    isRecorded = true;
    listener.recorded(snapshot);
    return snapshot;
  }

  /** Adds a check that fails the test, by throwing, if all else has gone well. */
  void checkAtEnd(Runnable check) {
    finalChecks.add(check);
  }

  void requireNotStarted(String call) {
    requireAlive();
    if (hasStarted()) {
      throw new IllegalStateException(
          "%s must come before start(), but the shell has started. Write @HiveSQL(autoStart = false), and call start() after it."
              .formatted(call));
    }
  }

  /** Returns the sandbox to a call that needs a started shell. */
  Sandbox requireStarted(String call) {
    requireAlive();
    if (!hasStarted()) {
      throw new IllegalStateException(
          "%s needs a started shell. Call start() first, or leave out autoStart = false."
              .formatted(call));
    }
    return sandbox;
  }

  private void requireAlive() {
    // Through a static field, an abandoned thread could reach the shell of a later test.
    if (deadline.expiry() != null || Deadline.isCallerAbandoned()) {
      throw new TimeoutException("This test has timed out, so its shell takes no more calls.");
    }
    if (phase.get() == Phase.ENDED) {
      throw new IllegalStateException(
          "This shell belongs to %s, which has ended. Each test has a shell of its own; for shared set-up, use @ClassFixture."
              .formatted(plan.name()));
    }
  }

  /** Runs the whole test as one step, and ends it. */
  <T extends @Nullable Object, E extends Throwable> T runToEnd(Deadline.Step<T, E> test) throws E {
    T result;
    try {
      result = deadline.run(test);
    } catch (Throwable failure) {
      end(failure);
      throw failure;
    }
    end(null);
    return result;
  }

  /**
   * Gives the sandbox back. A test that has not failed yet fails here, if a check does; one that
   * has is given what may explain it, as suppressed exceptions.
   */
  void end(@Nullable Throwable failure) {
    if (phase.getAndSet(Phase.ENDED) == Phase.ENDED) {
      // A test that closed its own shell may have had another step, on a new thread.
      deadline.close();
      return;
    }
    if (failure != null) {
      endFailed(failure);
      return;
    }
    try {
      TimeoutException swallowed = deadline.expiry();
      if (swallowed != null) {
        throw new TimeoutException(swallowed.getMessage(), swallowed);
      }
      finalChecks.forEach(Runnable::run);
    } catch (RuntimeException | Error e) {
      endFailed(e);
      throw e;
    }
    release();
  }

  /** Lets the listeners run a test again that has ended and passed. They may still fail it. */
  void passed(Rerun test) {
    listener.passed(test);
  }

  private void endFailed(Throwable failure) {
    try {
      try {
        runner.suspicions().forEach(text -> failure.addSuppressed(new Note(text)));
        if (Setting.SHOW_LOG.isOnIn(plan.settings()::get)) {
          String log =
              sandbox instanceof LocalSandbox local
                  ? local.log()
                  : "It is kept by " + sandbox + ", and Skep cannot show it.";
          failure.addSuppressed(new Note("Hive's log for this test:\n" + log));
        }
        if (Setting.KEEP_FOLDER.isOnIn(plan.settings()::get)) {
          LocalSandbox local =
              LocalSandbox.require(
                  sandbox, Setting.KEEP_FOLDER.key(), "Its databases are dropped as always");
          failure.addSuppressed(new Note("The test's folder is kept at " + local.keepFolder()));
        }
      } finally {
        release();
      }
    } catch (RuntimeException e) {
      failure.addSuppressed(e);
    }
  }

  private void release() {
    deadline.close();
    sandbox.close();
    listener.ended();
  }

  /** Text for the reader of a failure. Every test report shows suppressed exceptions. */
  private static final class Note extends RuntimeException {
    private static final long serialVersionUID = 1L;

    Note(String text) {
      super(text, null, false, false);
    }
  }
}
