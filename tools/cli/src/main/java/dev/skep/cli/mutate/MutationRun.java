package dev.skep.cli.mutate;

import static java.util.Comparator.comparing;
import static java.util.Comparator.comparingInt;
import static java.util.Objects.requireNonNull;

import dev.skep.cli.options.ShellOptions;
import dev.skep.cli.report.Terminal;
import dev.skep.cli.suite.HiveWorkers;
import dev.skep.cli.worker.Job;
import dev.skep.cli.worker.JobResult;
import dev.skep.coverage.internal.mutate.Fate;
import dev.skep.coverage.internal.mutate.Fate.Status;
import dev.skep.coverage.internal.mutate.FirstRun;
import dev.skep.coverage.internal.mutate.Mutant;
import dev.skep.coverage.internal.mutate.MutationReport;
import dev.skep.coverage.internal.mutate.RepeatableTest;
import dev.skep.coverage.internal.mutate.ScriptPart;
import dev.skep.coverage.internal.mutate.Trials;
import dev.skep.coverage.internal.report.UnrunScripts;
import dev.skep.internal.hive.HiveVersion;
import dev.skep.sql.internal.text.ScriptText;
import dev.skep.sql.internal.text.TextRange;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/** Runs the tests as they are, and then with each mutant of the statements that they ran. */
final class MutationRun {

  /** Allows for a worker that has just started, and for a busy machine. */
  private static final Duration SLACK = Duration.ofSeconds(30);

  private static final int SLOWDOWN = 5;

  private record FirstRunJob(RepeatableTest test, @Nullable Duration limit)
      implements Job<FirstRun> {
    @Override
    public FirstRun run() {
      return FirstRun.of(test, limit);
    }
  }

  private record MutantJob(String name, Mutant mutant, Map<RepeatableTest, Duration> tests)
      implements Job<Fate> {
    @Override
    public Fate run() {
      return Trials.of(name, mutant, tests);
    }
  }

  private final String name = UUID.randomUUID().toString();
  private final HiveWorkers workers;
  private final Terminal terminal;
  private final Map<String, ScriptText> scripts = new HashMap<>();
  private final Map<Mutant, List<RepeatableTest>> tests = new TreeMap<>(Mutant.IN_ORDER);
  private final Set<ScriptPart> parts = new HashSet<>();
  private final Map<Mutant, Fate> unreached = new HashMap<>();
  private final Map<RepeatableTest, Duration> limits = new HashMap<>();

  MutationRun(HiveWorkers workers, Terminal terminal) {
    this.workers = workers;
    this.terminal = terminal;
  }

  /** Runs each test once, and returns whether all pass. */
  boolean passes(List<RepeatableTest> all) throws InterruptedException {
    workers.expect(all.stream().map(MutationRun::hiveOf).toList());
    Duration limit = workers.timeout().isZero() ? null : workers.timeout();
    List<Future<JobResult<FirstRun>>> jobs =
        all.stream()
            .map(test -> workers.submit(hiveOf(test), new FirstRunJob(test, limit)))
            .toList();
    Map<RepeatableTest, FirstRun> passed = new LinkedHashMap<>();
    for (int i = 0; i < all.size(); i++) {
      RepeatableTest test = all.get(i);
      JobResult<FirstRun> result = terminal.await(jobs.get(i), jobs);
      if (result instanceof JobResult.Done<FirstRun> done && done.value().failure() == null) {
        passed.put(test, done.value());
        Duration ample = result.time().multipliedBy(SLOWDOWN).plus(SLACK);
        limits.put(test, limit == null ? ample : Collections.min(List.of(ample, limit)));
      } else {
        terminal.println("FAIL  " + test.source() + ": " + test.name());
        terminal.printDetail(
            result instanceof JobResult.Done<FirstRun> done
                ? String.valueOf(done.value().failure())
                : ((JobResult.Lost<FirstRun>) result).cause());
      }
    }
    // A test of few statements is quicker, and more likely to be about the changed one.
    passed.entrySet().stream()
        .sorted(comparingInt(entry -> entry.getValue().mutants().size()))
        .forEach(entry -> add(entry.getValue(), List.of(entry.getKey())));
    unreached.putAll(ScriptPart.missedAmong(parts));
    unreached.keySet().forEach(mutant -> tests.put(mutant, List.of()));
    return passed.size() == all.size();
  }

  /** Adds the scripts in these folders that no test has run. */
  void addUnrun(List<Path> folders, ShellOptions options) throws InterruptedException {
    List<Path> files =
        UnrunScripts.find(Set.of(), folders).stream()
            .filter(file -> !scripts.containsKey(file.toString()))
            .toList();
    if (!files.isEmpty()) {
      Future<JobResult<FirstRun>> job = workers.submit(null, new UnrunScriptsJob(files, options));
      JobResult<FirstRun> result = terminal.await(job, List.of(job));
      if (result instanceof JobResult.Lost<FirstRun> lost) {
        throw new IllegalStateException(lost.cause());
      }
      add(((JobResult.Done<FirstRun>) result).value(), List.of());
    }
  }

  private void add(FirstRun run, List<RepeatableTest> by) {
    parts.addAll(run.parts());
    run.scripts()
        .forEach((file, text) -> scripts.computeIfAbsent(file, any -> new ScriptText(text)));
    run.mutants()
        .forEach(mutant -> tests.computeIfAbsent(mutant, any -> new ArrayList<>()).addAll(by));
  }

  /** Keeps only the mutants on changed lines. */
  void keepOnly(ChangedLines changes) {
    tests
        .keySet()
        .removeIf(
            mutant -> {
              ScriptText script = script(mutant);
              TextRange span = mutant.span();
              return !changes.touch(
                  Path.of(mutant.file()), script.line(span.start()), script.line(span.end() - 1));
            });
  }

  /** Tries the mutants. */
  MutationReport finish() throws InterruptedException {
    SortedMap<Mutant, Fate> fates = new TreeMap<>(Mutant.IN_ORDER);
    List<MutantJob> jobs = new ArrayList<>();
    tests.forEach(
        (mutant, running) -> {
          if (script(mutant).isMarked(mutant.span().start(), "harmless", mutant.mistake().word())) {
            fates.put(mutant, Fate.of(Status.HARMLESS, "A comment marks it as harmless."));
          } else if (running.isEmpty()) {
            fates.put(mutant, unreached.getOrDefault(mutant, Fate.IN_UNRUN_SCRIPT));
          } else {
            jobs.addAll(jobsFor(mutant, running));
          }
        });
    // A worker keeps its recordings only while the mutants are of one statement.
    jobs.sort(
        comparing(
            job -> job.mutant.statement(),
            comparing(Mutant.Start::file).thenComparingInt(Mutant.Start::offset)));
    terminal.println("The tests pass. Trying %s mutants.".formatted(tests.size() - fates.size()));
    workers.expect(jobs.stream().map(MutationRun::hiveOf).toList());
    List<Future<JobResult<Fate>>> results = jobs.stream().map(this::submit).toList();
    for (int i = 0; i < jobs.size(); i++) {
      fates.merge(jobs.get(i).mutant, fateOf(terminal.await(results.get(i), results)), Fate::and);
      if (!terminal.isWatched()
          && 10 * (i + 1) / jobs.size() > 10 * i / jobs.size()
          && jobs.size() >= 20) {
        terminal.println("%s of %s done".formatted(i + 1, jobs.size()));
      }
    }
    return new MutationReport(scripts, fates, tests);
  }

  /** One job for each version of Hive that the tests ask for. */
  private List<MutantJob> jobsFor(Mutant mutant, List<RepeatableTest> running) {
    Map<@Nullable HiveVersion, Map<RepeatableTest, Duration>> byHive = new LinkedHashMap<>();
    for (RepeatableTest test : running) {
      byHive
          .computeIfAbsent(hiveOf(test), any -> new LinkedHashMap<>())
          .put(test, requireNonNull(limits.get(test)));
    }
    return byHive.values().stream().map(some -> new MutantJob(name, mutant, some)).toList();
  }

  /** A test stops by itself at its limit. The worker is ended only if that does not help. */
  private Future<JobResult<Fate>> submit(MutantJob job) {
    Duration all = job.tests.values().stream().reduce(Duration.ZERO, Duration::plus);
    return workers.pool(hiveOf(job)).submit(job, all.multipliedBy(2).plus(SLACK));
  }

  private static Fate fateOf(JobResult<Fate> result) {
    if (result instanceof JobResult.Lost<Fate> lost) {
      return Fate.of(lost.timedOut() ? Status.TIMED_OUT : Status.UNDECIDED, lost.cause());
    }
    return ((JobResult.Done<Fate>) result).value();
  }

  private ScriptText script(Mutant mutant) {
    return requireNonNull(scripts.get(mutant.file()));
  }

  private static @Nullable HiveVersion hiveOf(MutantJob job) {
    return hiveOf(job.tests.keySet().iterator().next());
  }

  private static @Nullable HiveVersion hiveOf(RepeatableTest test) {
    return test instanceof RepeatedYamlTest yaml ? yaml.test().hive() : null;
  }
}
