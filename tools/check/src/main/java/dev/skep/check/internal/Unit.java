package dev.skep.check.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.CompletableFuture.delayedExecutor;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.skep.internal.files.ProjectFiles;
import dev.skep.internal.sandbox.LocalSandbox;
import dev.skep.internal.sandbox.Result;
import dev.skep.internal.shell.Job;
import dev.skep.internal.shell.JobOutcome;
import dev.skep.internal.shell.TestSession;
import dev.skep.jobs.internal.JobRun;
import dev.skep.script.Failure;
import dev.skep.script.Hint;
import dev.skep.script.Place;
import dev.skep.script.Script;
import dev.skep.script.ScriptException;
import dev.skep.script.Statement;
import dev.skep.yaml.internal.format.Step;
import dev.skep.yaml.internal.run.TestRun;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * What production starts on its own: a Hive script, or a shell job.
 *
 * @param job null for a Hive script
 */
record Unit(Path file, Step.@Nullable Shell job) {

  /** Runs it, and returns the failure that kept it from its start or its end, if there is one. */
  Optional<Failure> run(TestRun run, Duration jobLimit) {
    try {
      if (job != null) {
        return runJob(job, run, jobLimit);
      }
      LocalSandbox sandbox = (LocalSandbox) run.session().sandbox();
      return sandbox.inNewSession(
          () -> {
            run.shell().execute(Script.read(file, UTF_8));
            return Optional.empty();
          });
    } catch (ScriptException e) {
      return Optional.of(e.failure());
    } catch (IllegalArgumentException e) {
      return Optional.of(Failure.reading(null, String.valueOf(e.getMessage())));
    }
  }

  /** A job may wait for data that never comes, so it is interrupted at the limit. */
  private static Optional<Failure> runJob(Step.Shell step, TestRun run, Duration limit) {
    Job job =
        new Job(
            step.script(),
            step.args(),
            step.env(),
            step.standIns(),
            run.test().project().root(),
            List.of());
    TestSession session = run.session();
    Thread thread = Thread.currentThread();
    CompletableFuture<Void> alarm = new CompletableFuture<>();
    if (!limit.isZero()) {
      alarm =
          CompletableFuture.runAsync(
              thread::interrupt, delayedExecutor(limit.toMillis(), MILLISECONDS));
    }
    try {
      return shortfall(JobRun.run(job, session, statement -> runForJob(statement, session)));
    } catch (RuntimeException e) {
      if (!thread.isInterrupted()) {
        throw e;
      }
      return Optional.of(
          Failure.reading(
              null,
              "The job was stopped after %d seconds".formatted(limit.toSeconds()),
              Hint.of(
                  "If it waits for data, give a stand-in for the program that it asks. If it is only slow, raise --timeout.")));
    } finally {
      alarm.cancel(false);
      boolean unused = Thread.interrupted();
    }
  }

  /** The job is not told of a failed statement, so its own failures are about its files. */
  private static Result runForJob(Statement statement, TestSession session) {
    try {
      return session.scripts().run(statement);
    } catch (ScriptException e) {
      if (!session.scripts().goesOnAfter(statement, e.failure())) {
        throw e;
      }
      return Result.NONE;
    }
  }

  /** Says why the statements that a job has sent may not be all of its statements. */
  private static Optional<Failure> shortfall(JobOutcome outcome) {
    if (outcome.lastFailure() != null) {
      return Optional.of(outcome.lastFailure().failure());
    }
    if (outcome.exitCode() == 0 && outcome.statements() > 0) {
      return Optional.empty();
    }
    String summary =
        outcome.exitCode() == 0
            ? "The job gave Hive no statement."
            : "The job exited with %d, and may have left out statements."
                .formatted(outcome.exitCode());
    Hint fix =
        Hint.of(
            "In a check, queries print no rows and no data files exist. Give the job the 'args', 'env' and stand-ins with which it runs to its end.");
    return Optional.of(Failure.reading(null, summary + "\n" + outcome.printed().strip(), fix));
  }

  boolean isReadable() {
    try {
      Script unused = Script.read(file, UTF_8);
      return true;
    } catch (IllegalArgumentException e) {
      return false;
    }
  }

  /** The first character of the file, as far as the file can be read. */
  Place start() {
    String text;
    try {
      text = Files.size(file) > Script.MAX_SIZE ? "" : new String(Files.readAllBytes(file), UTF_8);
    } catch (IOException e) {
      text = "";
    }
    return new Place(
        new Script(ProjectFiles.shorten(file).toString(), text, 1, UTF_8, file, null), 0);
  }
}
