package dev.skep.coverage.report;

import static java.util.Comparator.comparingInt;

import dev.skep.coverage.Share;
import dev.skep.coverage.rules.Goal;
import dev.skep.coverage.rules.Meter;
import dev.skep.coverage.rules.Rule;
import dev.skep.internal.sql.SqlNode;
import dev.skep.sql.internal.query.ParsedSql;
import dev.skep.sql.internal.query.TemplateBranch;
import dev.skep.sql.internal.text.Printing;
import dev.skep.sql.internal.text.TextRange;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How often one thing in a script was exercised.
 *
 * @param number tells apart those of one goal at one place, as in the value of a variable
 * @param wish what a test would do to cover it, as in "runs this statement"
 * @param obstacle why it could not be measured, or null
 */
record Finding(
    TextRange span, Goal goal, int number, String wish, long hits, @Nullable String obstacle) {

  /** What stays the same from test to test. */
  record Identity(int start, Goal goal, int end, int number) {
    static final Comparator<Identity> ORDER =
        comparingInt(Identity::start)
            .thenComparingInt(identity -> -identity.end)
            .thenComparing(Identity::goal)
            .thenComparingInt(Identity::number);
  }

  static Finding of(Rule rule) {
    return new Finding(rule.id().span(), rule.goal(), rule.id().number(), rule.wish(), 0, null);
  }

  static Finding ofBranch(TemplateBranch branch, String template) {
    String wish = "renders `" + Printing.shortened(branch.tag().of(template), 60) + "`";
    long hits = branch.state() == TemplateBranch.State.RENDERED ? 1 : 0;
    String obstacle =
        branch.state() == TemplateBranch.State.UNKNOWN ? "its text cannot be traced" : null;
    return new Finding(branch.whole(), Goal.TEMPLATE, 1, wish, hits, obstacle);
  }

  /** A gap for each choice in the macro that a statement defines. */
  static List<Finding> inMacro(ParsedSql sql) {
    List<Finding> gaps = new ArrayList<>();
    for (SqlNode choice : Meter.choicesInMacro(sql)) {
      String wish = "takes each arm of `" + sql.label(choice) + "`";
      gaps.add(
          new Finding(sql.inScript(sql.span(choice)), Goal.ARM, 0, wish, 0, "it is in a macro"));
    }
    return gaps;
  }

  static Share shareOf(Stream<Finding> findings) {
    List<Finding> all = findings.toList();
    return new Share(all.stream().filter(one -> one.hits > 0).count(), all.size());
  }

  boolean isStatement() {
    return goal == Goal.STATEMENT;
  }

  static Finding ofStatement(TextRange span, long runs) {
    return new Finding(span, Goal.STATEMENT, 1, "runs this statement", runs, null);
  }

  Finding with(long newHits, @Nullable String newObstacle) {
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
    if (obstacle == null) {
      return "no test " + wish;
    }
    return isStatement()
        ? "no test %s: %s".formatted(wish, obstacle)
        : "not measured whether a test %s: %s".formatted(wish, obstacle);
  }
}
