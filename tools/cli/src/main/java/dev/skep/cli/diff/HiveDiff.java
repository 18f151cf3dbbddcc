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
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import java.util.stream.Stream;

/** Runs one test on two Hives, and again for as long as that explains a difference. */
final class HiveDiff {

  private record RecordJob(TestSource test, ShellOptions options, Map<String, String> defaults)
      implements Job<RunRecord> {
    @Override
    public RunRecord run() {
      try {
        return RecordedTest.whole(test, RecordedTest.builder(options, defaults), options.jars);
      } catch (RuntimeException e) {
        return RunRecord.failed(FailureText.describe(e));
      }
    }
  }

  /** Sets of rows, or why there are none. */
  private record MadeUp(List<GivenTables> sets, String failure) implements Serializable {}

  private record MakeUpJob(TestSource test, ShellOptions options, Map<String, String> clock)
      implements Job<MadeUp> {
    @Override
    public MadeUp run() {
      try {
        return new MadeUp(GivenTables.madeUpFor(test.read(), options, clock), "");
      } catch (RuntimeException e) {
        return new MadeUp(List.of(), FailureText.describe(e));
      }
    }
  }

  private record Runs(Side onFrom, Side onTo) {
    RunComparison compare() {
      return RunComparison.exact(onFrom, onTo);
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

  /** Compares the Hives on a test's own rows. */
  Conclusion conclude(TestSource test) {
    return explain(test, runOnBoth(test));
  }

  /** Compares them on rows that are made up for the test's scripts, up to the first difference. */
  Conclusion concludeOnMadeUpRows(TestSource test) {
    MadeUp rows = makeUp(test, from);
    if (rows.sets.isEmpty()) {
      rows = makeUp(test, to);
    }
    boolean cameThrough = false;
    for (GivenTables set :
        Stream.concat(Stream.of(GivenTables.NONE), rows.sets.stream()).toList()) {
      Runs runs = runOnBoth(test.with(set));
      Verdict verdict = Verdict.of(runs.compare());
      if (verdict == Verdict.DIFFERENT) {
        return shrinkAndExplain(test, set);
      } else if (verdict == Verdict.BAD && set.size() == 0) {
        return explain(test.with(set), runs);
      }
      cameThrough |= verdict == Verdict.SAME && set.size() > 0;
    }
    return cameThrough
        ? new Conclusion(Verdict.SAME, List.of())
        : new Conclusion(
            Verdict.NOT_COMPARED,
            List.of(("No made-up row came through the scripts.\n" + rows.failure).strip()));
  }

  private MadeUp makeUp(TestSource test, HiveVersion hive) {
    return Jobs.await(
        workers.submit(hive, new MakeUpJob(test, options, clock)),
        cause -> new MadeUp(List.of(), cause));
  }

  private Conclusion shrinkAndExplain(TestSource test, GivenTables rows) {
    GivenTables fewest =
        rows.shrunk(
            fewer -> Verdict.of(runOnBoth(test.with(fewer)).compare()) == Verdict.DIFFERENT);
    Runs runs = runOnBoth(test.with(fewest));
    List<String> details = new ArrayList<>(explain(test.with(fewest), runs).details());
    if (fewest.size() > 0) {
      details.add(PastedTest.of(test.read(), fewest, runs.onFrom, runs.compare()));
    }
    return new Conclusion(Verdict.DIFFERENT, details);
  }

  /** Repeats both runs if they differ, to see whether that is only by chance. */
  private Runs runOnBoth(TestSource test) {
    Runs once = runOnce(test);
    if (!once.compare().rowsDiffer()) {
      return once;
    }
    Runs again = runOnce(test);
    return new Runs(
        once.onFrom.repeatedAs(again.onFrom.run()), once.onTo.repeatedAs(again.onTo.run()));
  }

  private Runs runOnce(TestSource test) {
    Future<JobResult<RunRecord>> meanwhile = start(test, from, List.of());
    Side onTo = new Side("Hive " + to, await(start(test, to, List.of())));
    return new Runs(new Side("Hive " + from, await(meanwhile)), onTo);
  }

  private Conclusion explain(TestSource test, Runs runs) {
    Side onFrom = runs.onFrom;
    Side onTo = runs.onTo;
    RunComparison found = runs.compare();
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
