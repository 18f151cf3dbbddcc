package dev.skep.coverage.internal.measure;

import dev.skep.coverage.internal.report.Goal;
import dev.skep.sql.internal.query.QueryBlock;
import dev.skep.sql.internal.text.TextRange;
import dev.skep.internal.sql.SqlNode;
import dev.skep.script.Script;

/**
 * One thing that the data of some test should do in a query.
 *
 * @param node the condition, the {@code CASE}, the joined relation or the clause that it is about
 * @param shown the part of that which a report points to
 * @param arm which arm, for {@link Goal#ARM}; else 0
 * @param wish what a test would do to cover it, as in "makes x > 1 true"
 */
public record Rule(QueryBlock block, SqlNode node, SqlNode shown, Goal goal, int arm, String wish) {

  Rule(QueryBlock block, SqlNode node, Goal goal, String wish) {
    this(block, node, node, goal, 0, wish);
  }

  /** The script in which it is written. */
  public Script script() {
    return block.sql().scriptOf(block.sql().span(shown));
  }

  /** Where it is in that script. */
  public TextRange inScript() {
    return block.sql().inScript(block.sql().span(shown));
  }
}
