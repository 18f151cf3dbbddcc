package dev.skep.coverage.internal.mutate;

import dev.skep.coverage.internal.mutate.Fate.Status;
import dev.skep.coverage.internal.mutate.Trial.Recording;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One test with the mutants of one statement. A test that failed only because it ran again, or from
 * its recording, would seem to kill them all. So no failure counts until the test has passed in the
 * same way.
 */
final class TestOfStatement implements AutoCloseable {

  /** What a run is taken to cost before the first. */
  private static final Duration USUAL_RUN = Duration.ofMillis(500);

  private final RepeatableTest test;
  private final Duration limit;
  private @Nullable Recording recording;
  private boolean isPlayable = true;
  private boolean hasPassedPlayed;
  private boolean hasPassedWhole;
  private Duration spent = USUAL_RUN;
  private int kills;

  TestOfStatement(RepeatableTest test, Duration limit) {
    this.test = test;
    this.limit = limit;
  }

  /** What it has spent for each mutant that it killed, with a guess for one that is untried. */
  Duration timeForAKill() {
    return spent.dividedBy(kills + 1);
  }

  Fate attempt(Mutant mutant) {
    long start = System.nanoTime();
    Fate fate = quick(mutant).orElseGet(() -> whole(mutant));
    spent = spent.plusNanos(System.nanoTime() - start);
    kills += fate.killer() == null ? 0 : 1;
    return fate;
  }

  /** Records the test or plays it. Nothing if it turns out that its verdict cannot be trusted. */
  private Optional<Fate> quick(Mutant mutant) {
    if (!isPlayable) {
      return Optional.empty();
    }
    Fate fate;
    if (recording == null) {
      Trial first = Trial.recording(mutant, limit);
      fate = first.run(test);
      recording = first.recording().orElse(null);
      isPlayable = recording != null;
      if (fate.status() == Status.SURVIVED) {
        hasPassedWhole = true;
        return Optional.of(fate);
      }
    } else {
      fate = Trial.played(mutant, true, limit, recording).run(test);
      hasPassedPlayed |= fate.status() == Status.SURVIVED;
    }
    return passesPlayed(mutant) ? Optional.of(fate) : Optional.empty();
  }

  private Fate whole(Mutant mutant) {
    Fate fate = Trial.whole(mutant, true, limit).run(test);
    hasPassedWhole |= fate.status() == Status.SURVIVED;
    if (fate.killer() == null || hasPassedWhole) {
      return fate;
    }
    hasPassedWhole = Trial.whole(mutant, false, limit).run(test).status() == Status.SURVIVED;
    String reason =
        "The test '%s' fails when it runs again, also with no mistake.".formatted(test.name());
    return hasPassedWhole ? fate : new Fate(Status.UNDECIDED, null, reason, 1);
  }

  /** Whether the test passes from its recording. If not, it runs whole from now on. */
  private boolean passesPlayed(Mutant mutant) {
    Recording played = recording;
    if (played == null) {
      return false;
    }
    if (!hasPassedPlayed && !played.tape().hasDiverged()) {
      hasPassedPlayed =
          Trial.played(mutant, false, limit, played).run(test).status() == Status.SURVIVED;
    }
    isPlayable = hasPassedPlayed && !played.tape().hasDiverged();
    if (!isPlayable) {
      close();
    }
    return isPlayable;
  }

  /** Frees the recording. */
  @Override
  public void close() {
    if (recording != null) {
      recording.tape().close();
      recording = null;
    }
  }
}
