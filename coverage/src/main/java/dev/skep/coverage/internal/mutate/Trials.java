package dev.skep.coverage.internal.mutate;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.skep.coverage.internal.mutate.Fate.Status;
import dev.skep.coverage.internal.mutate.Trial.Recording;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Tries mutants in this JVM. It is quickest for those of one statement in a row: the first records
 * each test up to that statement, and the others begin there.
 */
public final class Trials {
  private static final Map<RepeatableTest, Recording> RECORDINGS = new HashMap<>();
  private static final Set<RepeatableTest> CHECKED = new HashSet<>();
  private static final Set<RepeatableTest> UNPLAYABLE = new HashSet<>();
  private static List<Object> statement = List.of();
  private static @Nullable RepeatableTest lastKiller;

  private Trials() {}

  /**
   * Runs tests with a mutant until one fails.
   *
   * @param run names the whole mutation run. Nothing is kept from one run for the next
   * @param tests each with its time limit
   */
  public static synchronized Fate of(
      String run, Mutant mutant, Map<RepeatableTest, Duration> tests) {
    List<Object> next = List.of(run, mutant.file(), mutant.statement());
    if (!next.equals(statement)) {
      RECORDINGS.values().forEach(recording -> recording.tape().close());
      RECORDINGS.clear();
      CHECKED.clear();
      UNPLAYABLE.clear();
      statement = next;
    }
    Fate fate = Fate.of(Status.SURVIVED, "");
    for (RepeatableTest test :
        tests.keySet().stream().sorted(comparing(one -> !one.equals(lastKiller))).toList()) {
      fate = fate.and(attempt(mutant, test, requireNonNull(tests.get(test))));
      if (fate.status() == Status.REFUSED || fate.killer() != null) {
        lastKiller = requireNonNullElse(fate.killer(), test);
        break;
      }
    }
    return fate;
  }

  private static Fate attempt(Mutant mutant, RepeatableTest test, Duration limit) {
    Recording recording = UNPLAYABLE.contains(test) ? null : RECORDINGS.get(test);
    if (recording != null) {
      // A test that failed only because it was played would pass for one that kills every mutant.
      if (!CHECKED.add(test)
          || new Trial(mutant, false, limit, recording).run(test).status() == Status.SURVIVED) {
        Fate fate = new Trial(mutant, true, limit, recording).run(test);
        if (!recording.tape().hasDiverged()) {
          return fate;
        }
      }
      UNPLAYABLE.add(test);
    }
    Trial whole = new Trial(mutant, true, limit, null);
    Fate fate = whole.run(test);
    whole.recording().map(made -> RECORDINGS.put(test, made)).ifPresent(old -> old.tape().close());
    return fate;
  }
}
