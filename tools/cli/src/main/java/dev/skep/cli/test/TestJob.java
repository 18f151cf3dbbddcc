package dev.skep.cli.test;

import com.klarna.hiverunner.HiveShell;
import dev.skep.cli.options.ShellOptions;
import dev.skep.cli.report.FailureText;
import dev.skep.cli.report.Outcome.Problem;
import dev.skep.cli.report.Outcome.Verdict;
import dev.skep.cli.suite.TestRef;
import dev.skep.cli.worker.Job;
import dev.skep.coverage.report.CoverageRun;
import dev.skep.yaml.internal.format.Approval;
import dev.skep.yaml.internal.format.YamlTest;
import dev.skep.yaml.internal.run.KnownFailures;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Runs one YAML test in a worker. */
record TestJob(TestRef test, Request request) implements Job<TestJob.Answer> {

  /**
   * What the command asks of each test.
   *
   * @param show the tables and queries whose rows it wants
   * @param approve whether it wants the changes that would make the checks pass
   * @param watch whether it wants the files that the test reads
   */
  record Request(
      ShellOptions options,
      @Nullable CoverageRun coverage,
      List<String> show,
      boolean approve,
      boolean watch)
      implements Serializable {}

  /**
   * What the worker found.
   *
   * @param problem null if the test passed
   * @param filesRead the scripts and imports, each as it was just before it was read
   * @param refusals why some failing checks cannot be approved
   */
  record Answer(
      @Nullable Problem problem,
      Map<Path, FileStamp> filesRead,
      List<ShownRows.Shown> shown,
      List<Approval> approvals,
      List<String> refusals)
      implements Serializable {}

  @Override
  public Answer run() {
    Map<Path, FileStamp> read = new ConcurrentHashMap<>();
    ShownRows shown = new ShownRows(request.show());
    ApprovalCollector approvals = new ApprovalCollector();
    Problem problem;
    try {
      YamlTest yaml = test.read();
      HiveShell.Builder shell = request.options().builderWithoutJars();
      CoverageRun coverage = request.coverage();
      // A test that is known to fail passes with any wrong rows, so it covers nothing.
      if (coverage != null && yaml.knownFailure() == null) {
        shell.listener(coverage.listener());
      }
      if (request.watch()) {
        shell.onFileRead(file -> read.computeIfAbsent(file, FileStamp::of));
      }
      // The rows of a known bug must not become the expected ones.
      boolean approve = request.approve() && yaml.knownFailure() == null;
      if (approve) {
        shell.listener(approvals.setUpListener());
      }
      problem =
          KnownFailures.run(
                  yaml,
                  shell,
                  request.options().jars,
                  approve ? List.of(shown, approvals) : List.of(shown))
              .map(failure -> knownFailure(yaml, failure))
              .orElse(null);
    } catch (RuntimeException | AssertionError | LinkageError | StackOverflowError e) {
      problem = Problem.of(e);
    }
    return new Answer(
        problem, Map.copyOf(read), shown.shown(), approvals.approvals(), approvals.refusals());
  }

  private static Problem knownFailure(YamlTest test, Throwable failure) {
    String text = "Known failure: " + test.knownFailure() + "\n" + FailureText.describe(failure);
    return new Problem(Verdict.KNOWN_FAILURE, "known failure", false, text);
  }
}
