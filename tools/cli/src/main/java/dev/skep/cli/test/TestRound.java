package dev.skep.cli.test;

import dev.skep.cli.options.ShellOptions;
import dev.skep.cli.report.Outcome;
import dev.skep.cli.report.Progress;
import dev.skep.cli.report.Terminal;
import dev.skep.cli.suite.HiveWorkers;
import dev.skep.cli.suite.TestRef;
import dev.skep.cli.worker.JobResult;
import dev.skep.coverage.internal.report.CoverageRun;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/** Tests that run side by side, and are reported in the order of their files. */
final class TestRound {
  private final Map<TestFile, List<TestRef>> due;
  private final List<Future<JobResult<TestJob.Answer>>> results = new ArrayList<>();
  private boolean stopped;

  /** Hands the tests to the workers. */
  TestRound(
      Map<TestFile, List<TestRef>> due,
      ShellOptions options,
      @Nullable CoverageRun coverage,
      HiveWorkers workers) {
    this.due = due;
    List<TestRef> tests = due.values().stream().flatMap(List::stream).toList();
    workers.expect(tests.stream().map(TestRef::hive).toList());
    tests.forEach(
        test -> results.add(workers.submit(test.hive(), new TestJob(test, options, coverage))));
  }

  /**
   * Waits for each test, and prints it. After an interrupt, it takes only what is done already.
   *
   * @return false if it was interrupted
   */
  boolean finish(Terminal terminal, Progress progress) {
    Iterator<Future<JobResult<TestJob.Answer>>> next = results.iterator();
    due.forEach(
        (file, tests) -> {
          file.fault().ifPresent(progress::add);
          tests.forEach(test -> progress.add(await(file, test, next.next(), terminal)));
        });
    return !stopped;
  }

  private Outcome await(
      TestFile file, TestRef test, Future<JobResult<TestJob.Answer>> result, Terminal terminal) {
    if (!stopped) {
      terminal.printFile(test.file());
    }
    try {
      if (!stopped || result.isDone()) {
        return file.finish(test, terminal.await(result, results));
      }
    } catch (InterruptedException e) {
      stopped = true;
    }
    return Outcome.notFinished(test.file(), test.name());
  }
}
