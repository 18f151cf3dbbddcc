package dev.skep.coverage.mutation;

import dev.skep.coverage.mutation.MutantResult.Status;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One test, as it is run with one mutant after the other. A test that failed only because it ran
 * again, or from its recording, would seem to kill them all. So no failure counts until the test
 * has passed in the same way.
 */
final class TestUnderMutants implements AutoCloseable {

  /** What a run is taken to cost before the first. */
  private static final Duration USUAL_RUN = Duration.ofMillis(500);

  private final RepeatableTest test;
  private final Duration limit;
  private Recording recording = new Recording();

  /** For each statement, whether the test passes from its recording. */
  private final Map<Mutant.Start, Boolean> passesRecorded = new HashMap<>();

  private @Nullable Boolean isRecorded;
  private boolean hasPassedWhole;
  private Duration spent = USUAL_RUN;
  private int kills;

  TestUnderMutants(RepeatableTest test, Duration limit) {
    this.test = test;
    this.limit = limit;
  }

  /** The average time that this test needs to kill a mutant. Cheap tests are tried first. */
  Duration timeForAKill() {
    return spent.dividedBy(kills + 1);
  }

  MutantResult attempt(Mutant mutant) {
    long start = System.nanoTime();
    MutantResult result = fromRecording(mutant).orElseGet(() -> whole(mutant));
    Duration time = Duration.ofNanos(System.nanoTime() - start);
    spent = spent.plus(time);
    kills += result.killer() == null ? 0 : 1;
    return result.ofOneTestIn(time);
  }

  /** Nothing if it turns out that the result cannot be trusted. */
  private Optional<MutantResult> fromRecording(Mutant mutant) {
    if (isRecorded == null) {
      MutantFinder.runSetUp(test, limit);
    }
    if (isRecorded == null || recording.isOutdated()) {
      recording.close();
      recording = new Recording();
      passesRecorded.clear();
      isRecorded = passes(mutant, recording);
    }
    if (!isRecorded || !passesRecorded.getOrDefault(mutant.statement(), true)) {
      return Optional.empty();
    }
    Trial trial = new Trial(mutant, true, limit, recording);
    MutantResult result = trial.run(test);
    boolean isSurvivor = result.status() == Status.SURVIVED && !trial.hasDiverged();
    boolean isTrusted =
        passesRecorded.computeIfAbsent(
            mutant.statement(), any -> isSurvivor || passes(mutant, recording));
    return Optional.of(result).filter(any -> isTrusted && !trial.hasDiverged());
  }

  private MutantResult whole(Mutant mutant) {
    MutantResult result = new Trial(mutant, true, limit, null).run(test);
    hasPassedWhole |= result.status() == Status.SURVIVED;
    if (result.killer() == null || hasPassedWhole) {
      return result;
    }
    hasPassedWhole = passes(mutant, null);
    String reason =
        "The test '%s' fails when it runs again, also with no mistake.".formatted(test.name());
    return hasPassedWhole ? result : MutantResult.of(Status.UNDECIDED, reason);
  }

  /** Whether the test passes when it runs as it does for a mutant, but with no mistake. */
  private boolean passes(Mutant mutant, @Nullable Recording from) {
    Trial trial = new Trial(mutant, false, limit, from);
    return trial.run(test).status() == Status.SURVIVED && !trial.hasDiverged();
  }

  @Override
  public void close() {
    recording.close();
  }
}
