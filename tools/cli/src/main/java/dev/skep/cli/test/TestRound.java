package dev.skep.cli.test;

import static java.util.Objects.requireNonNullElseGet;

import dev.skep.cli.launch.Launcher;
import dev.skep.cli.report.Outcome;
import dev.skep.cli.report.Outcome.Verdict;
import dev.skep.cli.report.Terminal;
import dev.skep.cli.report.VerdictPrinter;
import dev.skep.cli.suite.HiveWorkers;
import dev.skep.cli.suite.TestRef;
import dev.skep.cli.worker.JobResult;
import dev.skep.internal.hive.HiveVersion;
import dev.skep.yaml.internal.format.Approval;
import dev.skep.yaml.internal.format.Projects;
import dev.skep.yaml.internal.format.TestFiles;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/** Tests that run side by side, and are reported in the order of their files. */
final class TestRound {
  private final Map<TestFile, List<TestRef>> due;
  private final Terminal terminal;
  private final VerdictPrinter printer;
  private final Map<TestRef, Future<JobResult<TestJob.Answer>>> results = new HashMap<>();
  private final List<Future<?>> all;
  private final Map<Path, List<Approval>> approvals = new LinkedHashMap<>();
  private final Set<String> notShown;
  private boolean stopped;

  /** Hands the tests to the workers. */
  TestRound(
      Map<TestFile, List<TestRef>> due,
      TestJob.Request request,
      HiveWorkers workers,
      Terminal terminal) {
    this.due = due;
    this.terminal = terminal;
    this.notShown = new LinkedHashSet<>(request.show());
    List<TestRef> tests = new ArrayList<>();
    Set<HiveVersion> hives = new HashSet<>();
    due.forEach(
        (file, refs) -> {
          for (TestRef test : refs) {
            if (file.outcome(test).verdict() != Verdict.SKIPPED) {
              tests.add(test);
              hives.add(requireNonNullElseGet(test.hive(), Launcher::defaultHive));
            }
          }
        });
    printer = new VerdictPrinter(terminal, hives.size() > 1);
    workers.expect(tests.stream().map(TestRef::hive).toList());
    tests.forEach(
        test -> results.put(test, workers.submit(test.hive(), new TestJob(test, request))));
    all = List.copyOf(results.values());
  }

  /**
   * Waits for each test, and prints it. After an interrupt, it takes only what is done already.
   *
   * @return false if it was interrupted
   */
  boolean finish() {
    due.forEach(
        (file, tests) -> {
          file.fault().ifPresent(printer::add);
          tests.forEach(test -> report(file, test));
        });
    return !stopped;
  }

  /** Prints the summary, given the latest outcome of every test. */
  void end(List<Outcome> outcomes) {
    printer.end(outcomes);
  }

  /** The names under --show that no test had. */
  Set<String> notShown() {
    return notShown;
  }

  /** Writes the actual rows into the failing checks, and returns the files that it changed. */
  Set<Path> approve(Projects projects) {
    Set<Path> changed = new HashSet<>();
    approvals.forEach(
        (file, changes) -> {
          terminal.println("");
          try {
            Approval.write(changes, file, projects.of(file));
            changes.forEach(change -> terminal.println(change.description()));
            changed.add(file);
          } catch (IllegalArgumentException e) {
            terminal.println(TestFiles.nameOf(file) + " is left as it was: " + e.getMessage());
          }
        });
    return changed;
  }

  private void report(TestFile file, TestRef test) {
    JobResult<TestJob.Answer> result = await(test);
    printer.add(result == null ? file.outcome(test) : file.finish(test, result));
    if (result instanceof JobResult.Done<TestJob.Answer> done) {
      done.value().refusals().forEach(terminal::printDetail);
      for (Approval approval : done.value().approvals()) {
        approvals.computeIfAbsent(test.file(), any -> new ArrayList<>()).add(approval);
      }
      for (ShownRows.Shown shown : done.value().shown()) {
        terminal.printDetail(shown.text());
        if (shown.isFound()) {
          notShown.remove(shown.name());
        }
      }
    }
  }

  /** Returns null for a test that is skipped, or that the interrupt has cut off. */
  private @Nullable JobResult<TestJob.Answer> await(TestRef test) {
    Future<JobResult<TestJob.Answer>> result = results.get(test);
    if (!stopped) {
      terminal.printFile(test.file());
    }
    try {
      return result == null || (stopped && !result.isDone()) ? null : terminal.await(result, all);
    } catch (InterruptedException e) {
      stopped = true;
      return null;
    }
  }
}
