package dev.skep.check.internal.rules;

import dev.skep.internal.sql.SqlNode;
import dev.skep.sql.internal.query.Expressions;
import dev.skep.sql.internal.query.QueryBlock;
import dev.skep.sql.internal.query.Relation;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** Questions about a query block that several rules ask. */
final class Blocks {

  private Blocks() {}

  /** The nodes of its own clauses and join conditions, without those of its subqueries. */
  static List<SqlNode> nodes(QueryBlock block) {
    return Stream.concat(
            block.relations().stream().map(Relation::on).filter(Objects::nonNull),
            Stream.of(block.clauses()))
        .flatMap(clause -> Expressions.nodes(clause).stream())
        .distinct()
        .toList();
  }

  /** The parts that {@code AND} joins in its {@code WHERE}. */
  static List<SqlNode> whereParts(QueryBlock block) {
    return block.condition("TOK_WHERE").map(Expressions::conjuncts).orElse(List.of());
  }

  /** The parts that {@code AND} joins in each of its {@code ON}s and in its {@code WHERE}. */
  static List<SqlNode> conditions(QueryBlock block) {
    return Stream.concat(
            block.relations().stream()
                .filter(relation -> relation.on() != null)
                .flatMap(relation -> block.conditions().ofJoin(relation).stream()),
            whereParts(block).stream())
        .toList();
  }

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
