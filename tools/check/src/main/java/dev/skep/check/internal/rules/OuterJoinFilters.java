package dev.skep.check.internal.rules;

import dev.skep.internal.sql.SqlNode;
import dev.skep.sql.internal.query.Expressions;
import dev.skep.sql.internal.query.QueryBlock;
import dev.skep.sql.internal.query.Relation;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Finds a {@code WHERE} that no row can pass for which an outer join found no partner. */
final class OuterJoinFilters {

  /** Common functions that give NULL if any argument is NULL. A cast is named by its type. */
  private static final String[] KEEP_NULL =
      ("upper lower trim ltrim rtrim length concat substr substring abs round floor ceil to_date"
              + " year month day date_format datediff date_add date_sub from_unixtime"
              + " unix_timestamp tok_string tok_int tok_bigint tok_double tok_decimal tok_date")
          .split(" ");

  private final QueryBlock block;
  private final Relation optional;

  private OuterJoinFilters(QueryBlock block, Relation optional) {
    this.block = block;
    this.optional = optional;
  }

  static List<Warning> in(QueryBlock block) {
    List<Warning> warnings = new ArrayList<>();
    for (Relation relation : block.relations()) {
      Optional<Relation> join = outerJoinOf(relation, block);
      OuterJoinFilters filters = new OuterJoinFilters(block, relation);
      // With IS NOT NULL, the author says that only the rows with a partner are wanted.
      if (join.isPresent() && !filters.isAskedToBeThere()) {
        block.conditions().whereParts().stream()
            .filter(filters::failsWithoutPartner)
            .findFirst()
            .ifPresent(filter -> warnings.add(warning(filter, relation, join.get().join())));
      }
    }
    return warnings;
  }

  /** The relation whose join fills the columns of this one with NULL. */
  private static Optional<Relation> outerJoinOf(Relation relation, QueryBlock block) {
    List<Relation> all = block.relations();
    return relation.join().keepsUnmatchedLeft()
        ? Optional.of(relation)
        : all.stream()
            .skip(all.indexOf(relation) + 1L)
            .filter(later -> later.join().keepsUnmatchedRight())
            .findFirst();
  }

  private static Warning warning(SqlNode filter, Relation optional, Relation.Join join) {
    return new Warning(
        Rule.OUTER_JOIN_FILTER,
        filter,
        "this condition removes the rows that the %s keeps when it finds none in %s"
            .formatted(join.sql(), optional.name()),
        join == Relation.Join.FULL
            ? "Filter %s in a subquery before the join.".formatted(optional.name())
            : "Move the condition into the ON, or write JOIN if that is meant.");
  }

  private boolean isAskedToBeThere() {
    return block.conditions().whereParts().stream()
        .anyMatch(part -> Expressions.calls(part, "isnotnull") && isNull(part.child(1)));
  }

  private boolean failsWithoutPartner(SqlNode condition) {
    if (condition.is("KW_AND")) {
      return condition.children().stream().anyMatch(this::failsWithoutPartner);
    }
    return condition.is("KW_OR")
        ? condition.children().stream().allMatch(this::failsWithoutPartner)
        : isNull(condition);
  }

  /** Whether an expression is surely NULL in a row that has found no partner. */
  private boolean isNull(SqlNode node) {
    Optional<QueryBlock.Reference> column = block.column(node);
    if (column.isPresent()) {
      // A column of USING has the value of whichever side is there.
      return column.get().relation().equals(optional)
          && optional.has(column.get().column())
          && (node.is("DOT")
              || block.relations().stream()
                  .noneMatch(one -> one.using().contains(column.get().column())));
    }
    List<SqlNode> operands = Expressions.operands(node);
    if (node.is("DOT", "LSQUARE") || Expressions.calls(node, "in", "between")) {
      return isNull(operands.get(0));
    }
    return (Expressions.isComparison(node)
            || node.is("KW_NOT", "KW_LIKE", "KW_RLIKE", "PLUS", "MINUS", "STAR", "DIVIDE")
            || Expressions.calls(node, KEEP_NULL))
        && operands.stream().anyMatch(this::isNull);
  }
}
