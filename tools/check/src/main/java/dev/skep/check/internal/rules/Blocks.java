package dev.skep.check.internal.rules;

import dev.skep.internal.sql.SqlNode;
import dev.skep.sql.internal.query.Expressions;
import dev.skep.sql.internal.query.QueryBlock;
import dev.skep.sql.internal.query.Relation;
import java.util.List;
import java.util.Optional;

/** Questions about a query block that several rules ask. */
final class Blocks {

  private Blocks() {}

  /** The relations whose columns an expression uses. */
  static List<Relation> relationsIn(SqlNode expression, QueryBlock block) {
    return block.columns(expression).stream()
        .map(QueryBlock.Reference::relation)
        .distinct()
        .toList();
  }

  /** The number after its {@code LIMIT}. */
  static Optional<String> limit(SqlNode clauses) {
    return clauses
        .child("TOK_LIMIT")
        .map(limit -> limit.child(limit.children().size() - 1).token());
  }

  /** Whether it gives at most one row, whatever the data. */
  static boolean givesOneRow(QueryBlock block) {
    return limit(block.clauses()).filter("1"::equals).isPresent() || needsNoLimit(block);
  }

  /** Whether it would give at most one row even without its {@code LIMIT}. */
  static boolean needsNoLimit(QueryBlock block) {
    return (block.isGrouped() && block.groupKeys().stream().allMatch(Expressions::isConstant))
        || block.relations().stream().allMatch(Blocks::givesOneRow);
  }

  static boolean givesOneRow(Relation relation) {
    return relation.branches().size() == 1
        && relation.lateralViews().isEmpty()
        && givesOneRow(relation.branches().get(0));
  }
}
