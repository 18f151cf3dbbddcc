package dev.skep.coverage.internal.report;

import static java.util.Comparator.comparingInt;

import dev.skep.sql.internal.text.TextRange;
import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/**
 * How often one thing in a script was exercised.
 *
 * @param number tells apart those of one goal at one place, as in the value of a variable
 * @param wish what a test would do to cover it, as in "runs this statement"
 * @param obstacle why it could not be measured, or null
 */
public record Finding(
    TextRange span, Goal goal, int number, String wish, long hits, @Nullable String obstacle) {

  /** What stays the same from test to test. */
  record Identity(int start, Goal goal, int end, int number) {
    static final Comparator<Identity> ORDER =
        comparingInt(Identity::start)
            .thenComparingInt(identity -> -identity.end)
            .thenComparing(Identity::goal)
            .thenComparingInt(Identity::number);
  }

  public static Finding ofStatement(TextRange span, long runs) {
    return new Finding(span, Goal.STATEMENT, 1, "runs this statement", runs, null);
  }

  public Finding with(long newHits, @Nullable String newObstacle) {
    return new Finding(span, goal, number, wish, newHits, newObstacle);
  }

  Identity identity() {
    // The length of a template's statement depends on its values.
    return new Identity(
        span.start(), goal, goal == Goal.STATEMENT ? Integer.MAX_VALUE : span.end(), number);
  }

  /** Adds up two tests. If one could not be measured, it may have covered what the other missed. */
  Finding plus(Finding other) {
    long sum = hits + other.hits;
    return with(sum, sum > 0 ? null : obstacle != null ? obstacle : other.obstacle);
  }

  /** The gap in words. */
  String message() {
    return obstacle == null
        ? "no test " + wish
        : "not measured whether a test %s: %s".formatted(wish, obstacle);
  }
}
