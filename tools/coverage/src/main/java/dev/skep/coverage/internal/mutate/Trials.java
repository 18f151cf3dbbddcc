package dev.skep.coverage.internal.mutate;

import static java.util.Comparator.comparing;

import dev.skep.coverage.internal.mutate.Fate.Status;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Tries mutants in this JVM. It is quickest for those of one statement in a row: the first records
 * each test up to that statement, and the others begin there.
 */
public final class Trials {

  private static final Map<RepeatableTest, TestOfStatement> TESTS = new HashMap<>();
  private static List<Object> statement = List.of();

  private Trials() {}

  /**
   * Runs tests with a mutant until one fails.
   *
   * @param run names the whole mutation run. Nothing is kept from one run for the next
   * @param limits the tests, each with its time limit. Of those not yet tried, the first goes first
   */
  public static synchronized Fate of(
      String run, Mutant mutant, Map<RepeatableTest, Duration> limits) {
    List<Object> next = List.of(run, mutant.statement());
    if (!next.equals(statement)) {
      TESTS.values().forEach(TestOfStatement::close);
      TESTS.clear();
      statement = next;
    }
    List<TestOfStatement> tests = new ArrayList<>();
    limits.forEach(
        (test, limit) ->
            tests.add(TESTS.computeIfAbsent(test, any -> new TestOfStatement(test, limit))));
    tests.sort(comparing(TestOfStatement::timeForAKill));
    Fate fate = Fate.of(Status.SURVIVED, "");
    for (TestOfStatement test : tests) {
      fate = fate.and(test.attempt(mutant));
      if (fate.status() == Status.REFUSED || fate.killer() != null) {
        break;
      }
    }
    return fate;
  }
}
