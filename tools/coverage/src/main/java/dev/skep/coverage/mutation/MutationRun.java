package dev.skep.coverage.mutation;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.skep.coverage.Share;
import dev.skep.coverage.internal.ReportFolder;
import dev.skep.coverage.mutation.MutantResult.Status;
import dev.skep.internal.hive.HiveVersion;
import java.io.Serializable;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.BiFunction;
import java.util.function.BiPredicate;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.ObjIntConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Runs the tests as they are, and then with each mutant of the statements that they ran. */
public final class MutationRun {

  /** Allows for a worker that has just started, and for a busy machine. */
  private static final Duration SLACK = Duration.ofSeconds(30);

  private static final int SLOWDOWN = 5;

  /** Work that can be sent to another JVM. */
  public interface Work<R> extends Supplier<R>, Serializable {}

  /**
   * Work for a JVM that has Hive.
   *
   * @param hive the Hive that it needs, or null for the command's own
   * @param limit after how long its worker is to be ended, or null for the limit of one test
   * @param ifLost gives its result from why its worker has ended, and whether that was the limit
   */
  public record Task<R extends Serializable>(
      Work<R> work,
      @Nullable HiveVersion hive,
      @Nullable Duration limit,
      BiFunction<String, Boolean, R> ifLost) {}

  /** The JVMs that have Hive. */
  public interface Workers {
    /** Runs tasks side by side, and hands over their results in the tasks' order. */
    <R extends Serializable> void run(List<Task<R>> tasks, ObjIntConsumer<R> results)
        throws InterruptedException;
  }

  /**
   * What differs from an earlier commit.
   *
   * @param files those that are changed, added or deleted
   * @param isChanged tells whether a line of a file has changed
   */
  public record Changes(
      Set<Path> files,
      BiPredicate<Path, Integer> isChanged,
      Function<Path, Optional<String>> textBefore) {}

  private final String name = UUID.randomUUID().toString();
  private final ReportFolder folder;
  private final Workers workers;
  private final @Nullable Duration timeout;
  private final Map<RepeatableTest, UnchangedRun> runs = new LinkedHashMap<>();
  private final SortedMap<Mutant, MutantResult> results = new TreeMap<>(Mutant.IN_ORDER);
  private @Nullable FoundMutants found;

  /**
   * Makes the folder ready for the report.
   *
   * @param timeout the limit for one test, or null
   * @throws UncheckedIOException if the folder cannot be written, or has a user's file in the way
   */
  public MutationRun(Path folder, Workers workers, @Nullable Duration timeout) {
    this.folder = new ReportFolder(folder, MutationFiles.MARKS);
    this.workers = workers;
    this.timeout = timeout;
    this.folder.clear();
  }

  /** Runs each test once, and returns the failure of each that does not pass. */
  public Map<RepeatableTest, String> runUnchanged(List<RepeatableTest> tests)
      throws InterruptedException {
    Map<RepeatableTest, String> failures = new LinkedHashMap<>();
    workers.run(
        tests.stream().map(test -> unchangedTask(test, timeout)).toList(),
        (UnchangedRun run, int i) -> {
          if (run.failure() == null) {
            runs.put(tests.get(i), run);
          } else {
            failures.put(tests.get(i), run.failure());
          }
        });
    return failures;
  }

  private static Task<UnchangedRun> unchangedTask(RepeatableTest test, @Nullable Duration timeout) {
    return new Task<>(
        () -> MutantFinder.run(test, timeout),
        test.hive(),
        null,
        (cause, timedOut) -> UnchangedRun.lost(cause));
  }

  /**
   * Tries the mutants of what the tests have run.
   *
   * @param places the folders in which to look for scripts that no test runs, or the only scripts
   *     to mutate
   * @param changes if it is not null, only the mutants that these may affect are tried
   */
  public void tryMutants(List<Path> places, @Nullable Changes changes, Consumer<String> out)
      throws InterruptedException {
    FoundMutants all = new FoundMutants(runs, places);
    found = all;
    if (changes != null) {
      all.tests().keySet().retainAll(ChangedMutants.among(all, runs, changes));
    }
    List<Task<MutantResult>> tasks = new ArrayList<>();
    List<Mutant> mutantOfTask = new ArrayList<>();
    for (Mutant mutant :
        all.tests().keySet().stream()
            .sorted(comparing(Mutant::statement, Mutant.Start.IN_ORDER))
            .toList()) {
      Optional<MutantResult> known = all.resultWithoutTrial(mutant);
      if (known.isPresent()) {
        results.put(mutant, known.get());
        continue;
      }
      for (Map<RepeatableTest, Duration> tests :
          limitsByHive(requireNonNull(all.tests().get(mutant)))) {
        tasks.add(mutantTask(name, mutant, tests));
        mutantOfTask.add(mutant);
      }
    }
    out.accept("The tests pass. Trying %s mutants.".formatted(all.tests().size() - results.size()));
    TimeLeft progress = new TimeLeft(tasks.size(), System::nanoTime);
    try {
      workers.run(
          tasks,
          (MutantResult result, int i) -> {
            results.merge(mutantOfTask.get(i), result, MutantResult::and);
            progress.oneMoreDone().ifPresent(out);
          });
    } finally {
      MutantResult notTried = MutantResult.of(Status.NOT_TRIED, "The run was stopped.");
      mutantOfTask
          .subList(progress.done(), tasks.size())
          .forEach(mutant -> results.merge(mutant, notTried, MutantResult::and));
    }
  }

  private static Task<MutantResult> mutantTask(
      String run, Mutant mutant, Map<RepeatableTest, Duration> tests) {
    Duration sum = tests.values().stream().reduce(Duration.ZERO, Duration::plus);
    return new Task<>(
        () -> MutantTrials.of(run, mutant, tests),
        tests.keySet().iterator().next().hive(),
        // A test stops by itself at its limit. The worker is ended only if that does not help.
        sum.multipliedBy(3).plus(SLACK),
        (cause, timedOut) ->
            MutantResult.of(timedOut ? Status.TIMED_OUT : Status.UNDECIDED, cause));
  }

  /** The tests with their time limits, apart for each version of Hive that they ask for. */
  private Collection<Map<RepeatableTest, Duration>> limitsByHive(List<RepeatableTest> tests) {
    Map<@Nullable HiveVersion, Map<RepeatableTest, Duration>> byHive = new LinkedHashMap<>();
    for (RepeatableTest test : tests) {
      Duration ample = requireNonNull(runs.get(test)).time().multipliedBy(SLOWDOWN).plus(SLACK);
      byHive
          .computeIfAbsent(test.hive(), any -> new LinkedHashMap<>())
          .put(test, timeout == null ? ample : Collections.min(List.of(ample, timeout)));
    }
    return byHive.values();
  }

  /**
   * Writes the report's files and prints the survivors, also if the run was stopped.
   *
   * @return the share of the mutants that the tests have killed, of those that count
   */
  public Share report(Consumer<String> out) {
    String hives =
        runs.values().stream()
            .map(UnchangedRun::hive)
            .distinct()
            .sorted()
            .collect(joining(" and "));
    MutationReport report =
        new MutationReport(
            found == null ? Map.of() : found.scripts(),
            results,
            found == null ? Map.of() : found.tests(),
            hives.isEmpty() ? "no Hive" : hives);
    // The files come first, as a stopped run may have no terminal left to print to.
    Path page = new MutationFiles(report).write(folder);
    new MutationText(report).text().lines().forEach(out);
    out.accept("Report: " + page);
    return report.score();
  }
}
