package dev.skep.check.internal.rules;

import static java.util.Objects.requireNonNull;

import dev.skep.internal.sql.SqlNode;
import dev.skep.sql.internal.query.Expressions;
import dev.skep.sql.internal.query.Nullability;
import dev.skep.sql.internal.query.ParsedSql;
import dev.skep.sql.internal.query.QueryBlock;
import dev.skep.sql.internal.query.QueryBlock.Output;
import dev.skep.sql.internal.query.QueryBlock.Reference;
import dev.skep.table.schema.ColumnType.Primitive;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Finds the comparisons in a block that cannot tell rows apart as they seem to. */
final class Comparisons {
  private final QueryBlock block;
  private final ParsedSql sql;
  private final Types types;
  private final Nullability nullability;
  private final List<Warning> warnings = new ArrayList<>();

  Comparisons(QueryBlock block, Types types, Nullability nullability) {
    this.block = block;
    this.sql = block.sql();
    this.types = types;
    this.nullability = nullability;
  }

  List<Warning> warnings() {
    for (SqlNode node : block.nodes()) {
      // The parser reads UPDATE's "SET a = NULL" as a comparison.
      if (node.parent().filter(up -> up.is("TOK_SET_COLUMNS_CLAUSE")).isEmpty()) {
        findSelfComparison(node);
        findNull(node);
        findNotIn(node);
      }
    }
    return warnings;
  }

  static boolean isSelfComparison(SqlNode node, QueryBlock block) {
    return (Expressions.isComparison(node) || node.is("EQUAL_NS"))
        && isSameColumn(node.child(0), node.child(1), block);
  }

  private static boolean isSameColumn(SqlNode left, SqlNode right, QueryBlock block) {
    if (block.aliased(left).isPresent() || block.aliased(right).isPresent()) {
      return false;
    }
    Optional<Reference> first = block.column(left);
    Optional<Reference> second = block.column(right);
    if (first.isPresent() && second.isPresent()) {
      // A table and its lateral views are one relation, in which a name can occur twice.
      return first.get().relation().equals(second.get().relation())
          && first.get().column().equals(second.get().column())
          && (left.is("TOK_TABLE_OR_COL")
              || right.is("TOK_TABLE_OR_COL")
              || left.child(0).child(0).name().equals(right.child(0).child(0).name()));
    }
    // The fields of a struct.
    return left.is("DOT")
        && right.is("DOT")
        && left.child(1).name().equals(right.child(1).name())
        && isSameColumn(left.child(0), right.child(0), block);
  }

  private void findSelfComparison(SqlNode node) {
    if (isSelfComparison(node, block) && isWrittenOut(node) && !looksForNaN(node)) {
      warnings.add(
          new Warning(
              Rule.SELF_COMPARISON,
              node,
              sql.label(node.child(0)) + " is compared with itself",
              "One side probably means another table or another column."));
    }
  }

  private boolean looksForNaN(SqlNode comparison) {
    return comparison.is("NOTEQUAL")
        && types
            .of(comparison.child(0), block)
            .filter(type -> type == Primitive.DOUBLE || type == Primitive.FLOAT)
            .isPresent();
  }

  private void findNull(SqlNode node) {
    if (Expressions.isComparison(node) && node.children().stream().anyMatch(this::isNull)) {
      String fix = node.is("EQUAL") ? "IS NULL" : "IS NOT NULL";
      addNull(node, sql.label(node) + " is never true", "Write " + fix + ".");
    } else if (Expressions.calls(node, "case")) {
      Expressions.arms(node).stream()
          .map(Expressions.Arm::test)
          .filter(test -> test != null && isNull(test))
          .forEach(
              test -> addNull(test, "WHEN NULL never matches", "Write CASE WHEN ... IS NULL."));
    } else if (Expressions.calls(node, "in") && isNegated(node)) {
      Expressions.operands(node).stream()
          .skip(1)
          .filter(this::isNull)
          .forEach(
              item ->
                  addNull(
                      item,
                      "NOT IN is never true with NULL in its list",
                      "Take NULL out of the list."));
    }
  }

  private void addNull(SqlNode at, String message, String fix) {
    warnings.add(new Warning(Rule.NULL_COMPARISON, at, message, fix));
  }

  private boolean isNull(SqlNode node) {
    return node.is("TOK_NULL") && isWrittenOut(node);
  }

  /** A variable may have a value that switches a condition off on purpose. */
  private boolean isWrittenOut(SqlNode node) {
    return sql.isWritten(node) && !sql.asWritten(sql.span(node)).matches("(?s).*[${]\\{.*");
  }

  private void findNotIn(SqlNode node) {
    if (node.is("TOK_SUBQUERY_EXPR")
        && node.child(0).hasChild("KW_IN")
        && isNegated(node)
        && requireNonNull(block.subqueries().get(node)).stream().anyMatch(this::canGiveNull)) {
      warnings.add(
          new Warning(
              Rule.NOT_IN_NULL,
              node.child(2),
              "NOT IN keeps no row at all if its subquery gives one NULL, which it can",
              "Add IS NOT NULL to the subquery, or write NOT EXISTS."));
    }
  }

  private boolean canGiveNull(QueryBlock subquery) {
    List<Output> outputs = subquery.outputs();
    SqlNode value = outputs == null ? null : outputs.get(0).expression();
    return value != null && nullability.canBeNull(value, subquery);
  }

  private static boolean isNegated(SqlNode node) {
    return node.parent().filter(up -> up.is("KW_NOT")).isPresent();
  }
}
