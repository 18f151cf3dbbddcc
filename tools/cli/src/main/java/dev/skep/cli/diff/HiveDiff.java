package dev.skep.cli.diff;

import dev.skep.cli.diff.Conclusion.Verdict;
import dev.skep.cli.options.ShellOptions;
import dev.skep.cli.report.FailureText;
import dev.skep.cli.suite.HiveWorkers;
import dev.skep.cli.worker.Job;
import dev.skep.cli.worker.JobResult;
import dev.skep.internal.hive.HiveVersion;
import dev.skep.vary.runs.RunComparison;
import dev.skep.vary.runs.RunComparison.Finding;
import dev.skep.vary.runs.RunComparison.Side;
import dev.skep.vary.runs.RunRecord;
import dev.skep.yaml.internal.format.YamlTest;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;

/** Runs one test on two Hives, and again for as long as that explains a difference. */
final class HiveDiff {

  /** Makes a test in a worker. */
  interface TestSource extends Serializable {
    YamlTest read();
  }

  private record RecordJob(TestSource test, ShellOptions options, Map<String, String> defaults)
      implements Job<RunRecord> {
    @Override
    public RunRecord run() {
      try {
        return RecordedTest.run(test.read(), options, defaults, table -> true);
      } catch (RuntimeException e) {
        return RunRecord.failed(FailureText.describe(e));
      }
    }
  }

  private final HiveVersion from;
  private final HiveVersion to;
  private final ShellOptions options;
  private final HiveWorkers workers;
  private final Map<String, String> clock = RecordedTest.frozenClock();

  HiveDiff(HiveVersion from, HiveVersion to, ShellOptions options, HiveWorkers workers) {
    this.from = from;
    this.to = to;
    this.options = options;
    this.workers = workers;
  }

  Conclusion conclude(TestSource test) {
    Future<JobResult<RunRecord>> meanwhile = start(test, from, List.of());
    Side onTo = new Side("Hive " + to, await(start(test, to, List.of())));
    Side onFrom = new Side("Hive " + from, await(meanwhile));
    boolean repeats = RunComparison.exact(onFrom, onTo).rowsDiffer();
    if (repeats) {
      meanwhile = start(test, from, List.of());
      onTo = onTo.repeatedAs(await(start(test, to, List.of())));
      onFrom = onFrom.repeatedAs(await(meanwhile));
    }
    return explain(test, onFrom, RunComparison.exact(onFrom, onTo), onTo);
  }

  private Conclusion explain(TestSource test, Side onFrom, RunComparison found, Side onTo) {
    boolean isRandom =
        !RunComparison.exact(new Side("", onTo.run()), new Side("", onTo.again()))
            .findings()
            .isEmpty();
    OldSettings old =
        new OldSettings(
            settings -> {
              Side trial = new Side(onTo.name(), await(start(test, to, settings)));
              return RunComparison.exact(
                  onFrom, isRandom ? trial.repeatedAs(await(start(test, to, settings))) : trial);
            });
    List<String> details = new ArrayList<>();
    for (Finding finding : found.findings()) {
      String advice =
          finding.about() == null
              ? ""
              : old.adviceOn(finding, from, to).map("\n  "::concat).orElse("");
      details.add(finding.text() + advice);
    }
    found
        .fault()
        .map(fault -> "It fails on both Hives. On " + to + ":\n" + fault.indent(2).stripTrailing())
        .ifPresent(details::add);
    details.addAll(found.notes());
    Verdict verdict = Verdict.of(found);
    if (verdict == Verdict.NOT_COMPARED) {
      details.add("No row that could be compared came through the scripts.");
    }
    return new Conclusion(verdict, details);
  }

  private Future<JobResult<RunRecord>> start(
      TestSource test, HiveVersion hive, List<String> settings) {
    Map<String, String> defaults = new HashMap<>(clock);
    settings.stream().map(one -> one.split("=", 2)).forEach(one -> defaults.put(one[0], one[1]));
    return workers.submit(hive, new RecordJob(test, options, defaults));
  }

  private static RunRecord await(Future<JobResult<RunRecord>> run) {
    return Jobs.await(run, RunRecord::failed);
  }
}
