package dev.skep.coverage.mutation;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;

import dev.skep.coverage.mutation.MutantResult.Status;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Tries mutants in this JVM. It is quickest if they come in the order of their statements, as a
 * test then goes on from where it stood for the last mutant.
 */
final class MutantTrials {

  /** A worker is sent one mutant at a time, so what it keeps between them has to be static. */
  private static final Map<RepeatableTest, TestUnderMutants> TESTS = new HashMap<>();

  private static List<String> runAndFile = List.of();

  private MutantTrials() {}

  /**
   * Runs tests with a mutant until one fails.
   *
   * @param run names the whole mutation run. Nothing is kept from one run for the next
   * @param limits the tests, each with its time limit. Of those not yet tried, the first goes first
   */
  static synchronized MutantResult of(
      String run, Mutant mutant, Map<RepeatableTest, Duration> limits) {
    List<String> next = List.of(run, mutant.statement().file());
    if (!next.equals(runAndFile)) {
      // A recording holds a copy of the sandbox, so it is kept only while it may be of use.
      for (RepeatableTest test : List.copyOf(TESTS.keySet())) {
        if (!runAndFile.contains(run) || !limits.containsKey(test)) {
          requireNonNull(TESTS.remove(test)).close();
        }
      }
      runAndFile = next;
    }
    List<TestUnderMutants> tests = new ArrayList<>();
    limits.forEach(
        (test, limit) ->
            tests.add(TESTS.computeIfAbsent(test, any -> new TestUnderMutants(test, limit))));
    tests.sort(comparing(TestUnderMutants::timeForAKill));
    MutantResult result = MutantResult.of(Status.SURVIVED, "");
    for (TestUnderMutants test : tests) {
      result = result.and(test.attempt(mutant));
      if (result.status() == Status.REFUSED || result.killer() != null) {
        break;
      }
    }
    return result;
  }
}
