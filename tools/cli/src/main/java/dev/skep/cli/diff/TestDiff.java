package dev.skep.cli.diff;

import dev.skep.cli.diff.ObserveJob.Trace;
import dev.skep.cli.diff.TraceComparison.Finding;
import dev.skep.cli.options.ShellOptions;
import dev.skep.cli.suite.HiveWorkers;
import dev.skep.cli.suite.TestRef;
import dev.skep.cli.worker.JobResult;
import dev.skep.internal.hive.HiveVersion;
import dev.skep.internal.settings.Setting;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;

/** Runs one test on both Hives, and again on 4.0 for as long as that explains a difference. */
final class TestDiff {

  enum Kind {
    SAME,
    DIFFERENT,
    BAD
  }

  /** What the comparison found, with a paragraph for each difference, fault or note. */
  record Conclusion(Kind kind, List<String> details) {}

  private final TestRef test;
  private final ShellOptions options;
  private final HiveWorkers workers;

  /** All runs share one clock, or each use of current_timestamp would be a difference. */
  private final LocalDateTime now =
      LocalDateTime.now(ZoneId.systemDefault()).truncatedTo(ChronoUnit.SECONDS);

  TestDiff(TestRef test, ShellOptions options, HiveWorkers workers) {
    this.test = test;
    this.options = options;
    this.workers = workers;
  }

  Conclusion conclude() {
    Future<JobResult<Trace>> meanwhile = start(HiveVersion.V3_1, List.of());
    Trace onFour = onFour(List.of());
    Trace onThree = await(meanwhile);
    TraceComparison first = new TraceComparison(onThree, onFour, Map.of());
    Map<String, Set<Integer>> random =
        first.findings().stream().allMatch(Finding::isRefusal)
            ? Map.of()
            : TraceComparison.randomColumns(onFour, onFour(List.of()));
    TraceComparison found = random.isEmpty() ? first : new TraceComparison(onThree, onFour, random);
    OldSettings old = new OldSettings(with -> new TraceComparison(onThree, onFour(with), random));

    List<String> details = new ArrayList<>();
    found.findings().forEach(finding -> details.add(finding.text() + advice(finding, old)));
    found
        .fault()
        .ifPresent(
            fault ->
                details.add("It fails on both Hives. On 4.0:\n" + fault.indent(2).stripTrailing()));
    details.addAll(found.notes());
    if (found.fault().isPresent()) {
      return new Conclusion(Kind.BAD, details);
    }
    return new Conclusion(found.findings().isEmpty() ? Kind.SAME : Kind.DIFFERENT, details);
  }

  private static String advice(Finding finding, OldSettings old) {
    return finding.about() == null
        ? ""
        : old.adviceOn(finding).map(text -> "\n  " + text).orElse("");
  }

  private Trace onFour(List<String> settings) {
    return await(start(HiveVersion.V4_0, settings));
  }

  private Future<JobResult<Trace>> start(HiveVersion hive, List<String> settings) {
    List<String> defaults = new ArrayList<>(settings);
    defaults.add(Setting.CLOCK.key() + "=" + now);
    return workers.submit(hive, new ObserveJob(test, options, defaults));
  }

  private static Trace await(Future<JobResult<Trace>> run) {
    try {
      JobResult<Trace> result = run.get();
      return result instanceof JobResult.Done<Trace> done
          ? done.value()
          : new Trace(List.of(), ((JobResult.Lost<Trace>) result).cause());
    } catch (ExecutionException e) {
      throw new IllegalStateException(String.valueOf(e.getCause()), e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException("The run was stopped.", e);
    }
  }
}
