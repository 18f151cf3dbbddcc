package dev.skep.cli.test;

import com.klarna.hiverunner.HiveShell;
import dev.skep.cli.options.ShellOptions;
import dev.skep.cli.report.FailureText;
import dev.skep.cli.report.Outcome;
import dev.skep.cli.report.Outcome.Problem;
import dev.skep.cli.report.Outcome.Verdict;
import dev.skep.cli.suite.TestRef;
import dev.skep.cli.worker.Job;
import dev.skep.coverage.report.CoverageRun;
import dev.skep.internal.hive.HiveVersion;
import dev.skep.internal.sandbox.LocalSandbox;
import dev.skep.internal.sandbox.Sandbox;
import dev.skep.internal.shell.StatementListener;
import dev.skep.yaml.internal.format.Approval;
import dev.skep.yaml.internal.format.YamlTest;
import dev.skep.yaml.internal.run.KnownFailures;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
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
   * @param hive as in {@link Outcome#hive}
   * @param filesRead the scripts and imports, each as it was just before it was read
   * @param refusals why some failing checks cannot be approved
   */
  record Answer(
      @Nullable Problem problem,
      String hive,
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
    LeasedHive hive = new LeasedHive();
    Problem problem;
    try {
      YamlTest yaml = test.read();
      HiveShell.Builder shell = request.options().builderWithoutJars().listener(hive);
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
        problem,
        hive.name,
        Map.copyOf(read),
        shown.shown(),
        approvals.approvals(),
        approvals.refusals());
  }

  /** Learns what the test runs on, which is known only once it has a sandbox. */
  private static final class LeasedHive implements StatementListener {
    private volatile String name = "";

    @Override
    public Sandbox lease(Supplier<Sandbox> usual) {
      Sandbox sandbox = usual.get();
      name = sandbox instanceof LocalSandbox ? HiveVersion.installed().release() : Outcome.CLUSTER;
      return sandbox;
    }

    @Override
    public boolean sharesSetUp() {
      return true;
    }
  }

  private static Problem knownFailure(YamlTest test, Throwable failure) {
    String text = "Known failure: " + test.knownFailure() + "\n" + FailureText.describe(failure);
    return new Problem(Verdict.KNOWN_FAILURE, "known failure", false, text);
  }
}
