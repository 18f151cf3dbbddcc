package dev.skep.sql.internal.query;

import static java.util.Objects.requireNonNull;

import dev.skep.internal.sql.SqlNode;
import dev.skep.sql.internal.query.Expressions.Arm;
import dev.skep.sql.internal.query.QueryBlock.Output;
import dev.skep.sql.internal.query.QueryBlock.Reference;
import dev.skep.sql.internal.query.Relation.Join;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** Tells which expressions no data can make NULL. Where it cannot tell, they can be NULL. */
public final class Nullability {
  private static final Set<String> NEVER_NULL =
      Set.of(
          "isnull",
          "isnotnull",
          "istrue",
          "isnottrue",
          "isfalse",
          "isnotfalse",
          "count",
          "row_number",
          "rank",
          "dense_rank",
          "ntile",
          "percent_rank",
          "cume_dist",
          "grouping",
          "size",
          "collect_list",
          "collect_set",
          "array",
          "map",
          "struct",
          "named_struct",
          "hash",
          "concat_ws");

  /** These are NULL only if an argument is. */
  private static final Set<String> KEEP_VALUES =
      Set.of(
          "between",
          "in",
          "likeany",
          "likeall",
          "upper",
          "lower",
          "trim",
          "ltrim",
          "rtrim",
          "length",
          "concat",
          "abs",
          "round",
          "floor",
          "ceil",
          "greatest",
          "least",
          "substr",
          "substring",
          "instr",
          "tok_string");

  private record OutputColumn(QueryBlock block, int index) {}

  private final Definitions definitions;
  private final Map<OutputColumn, Boolean> outputs = new HashMap<>();

  public Nullability(Definitions definitions) {
    this.definitions = definitions;
  }

  /** Whether an expression can be NULL in the clause of {@code block} where it stands. */
  public boolean canBeNull(SqlNode node, QueryBlock block) {
    Optional<SqlNode> aliased = block.aliased(node);
    if (aliased.isPresent()) {
      return canBeNull(aliased.get(), block);
    }
    Optional<Reference> column = block.column(node);
    if (column.isPresent()) {
      return canBeNull(column.get(), block);
    }
    String function = Expressions.function(node);
    List<SqlNode> operands = Expressions.operands(node);
    if (Expressions.isLiteral(node) || node.is("EQUAL_NS") || NEVER_NULL.contains(function)) {
      return false;
    } else if (node.is("TOK_SUBQUERY_EXPR")) {
      return subqueryCanBeNull(node, block);
    } else if (Expressions.calls(node, "coalesce", "nvl")) {
      return operands.stream().allMatch(operand -> canBeNull(operand, block));
    } else if (Expressions.calls(node, "when", "case", "if")) {
      return Expressions.arms(node).stream()
          .map(Arm::value)
          .anyMatch(value -> value == null || canBeNull(value, block));
    } else if (KEEP_VALUES.contains(function)
        || Expressions.isComparison(node)
        || node.is("KW_AND", "KW_OR", "KW_NOT", "KW_LIKE", "KW_RLIKE", "PLUS", "MINUS", "STAR")
        || (Expressions.calls(node, "sum", "min", "max", "avg")
            && block.isAggregate(node)
            && block.groupBy().isPresent())) {
      return operands.stream().anyMatch(operand -> canBeNull(operand, block));
    }
    // A function of constants is the same for all data.
    return !node.find("TOK_TABLE_OR_COL", "TOK_NULL", "TOK_QUERY").isEmpty();
  }

  private boolean subqueryCanBeNull(SqlNode node, QueryBlock block) {
    List<QueryBlock> query = requireNonNull(block.subqueries().get(node));
    if (node.child(0).hasChild("KW_EXISTS")) {
      return false;
    }
    boolean isScalar = node.children().size() == 2;
    boolean mayBeEmpty = query.get(0).groupBy().isPresent() || !query.get(0).isGrouped();
    return (isScalar ? mayBeEmpty : canBeNull(node.child(2), block))
        || query.stream().anyMatch(branch -> outputCanBeNull(branch, 0));
  }

  private boolean canBeNull(Reference column, QueryBlock user) {
    QueryBlock block = column.block();
    List<Relation> joined = new ArrayList<>();
    for (Relation relation : block.relations()) {
      if (block.conditions().ofJoin(relation).stream()
          .anyMatch(on -> isInside(column.node(), on))) {
        return canBeNull(block, column.relation(), column.column(), joined, List.of());
      }
      joined.add(relation);
    }
    boolean beforeFilters =
        !block.equals(user) || Expressions.above(column.node()).anyMatch(up -> up.is("TOK_WHERE"));
    return (!beforeFilters && hasSubtotals(block))
        || canBeNull(
            block,
            column.relation(),
            column.column(),
            joined,
            beforeFilters ? List.of() : block.conditions().filters());
  }

  /** Follows a column from its relation through the given joins and filters. */
  private boolean canBeNull(
      QueryBlock block,
      Relation relation,
      String column,
      List<Relation> joined,
      List<SqlNode> filters) {
    Predicate<SqlNode> rejectsNull = condition -> rejectsNull(condition, block, relation, column);
    boolean canBeNull = sourceCanBeNull(relation, column);
    for (Relation next : joined.stream().dropWhile(one -> !one.equals(relation)).toList()) {
      Join join = next.join();
      if (next.equals(relation) ? join.keepsUnmatchedLeft() : join.keepsUnmatchedRight()) {
        canBeNull = true;
      } else if ((join == Join.INNER || join == Join.SEMI)
          && block.conditions().ofJoin(next).stream().anyMatch(rejectsNull)) {
        canBeNull = false;
      }
    }
    return canBeNull && filters.stream().noneMatch(rejectsNull);
  }

  private boolean sourceCanBeNull(Relation relation, String column) {
    if (relation.isTable()) {
      return !definitions.isNeverNull(requireNonNull(relation.table()), column);
    }
    int index = relation.indexOf(column);
    return index < 0 || relation.branches().stream().anyMatch(one -> outputCanBeNull(one, index));
  }

  private boolean outputCanBeNull(QueryBlock block, int index) {
    OutputColumn key = new OutputColumn(block, index);
    Boolean known = outputs.get(key);
    if (known == null) {
      List<Output> all = block.outputs();
      Output output = all == null || index >= all.size() ? null : all.get(index);
      known =
          output == null
              || (output.expression() != null
                  ? canBeNull(output.expression(), block)
                  : canBeNull(
                      block,
                      requireNonNull(output.relation()),
                      output.name(),
                      block.relations(),
                      block.conditions().filters()));
      outputs.put(key, known);
    }
    return known;
  }

  private static boolean rejectsNull(
      SqlNode condition, QueryBlock block, Relation relation, String column) {
    List<SqlNode> tested = List.of();
    if (Expressions.isComparison(condition) || condition.is("KW_LIKE", "KW_RLIKE")) {
      tested = condition.children();
    } else if (Expressions.calls(condition, "isnotnull", "between", "in")) {
      tested = Expressions.operands(condition).subList(0, 1);
    }
    return tested.stream()
        .flatMap(operand -> block.column(operand).stream())
        .anyMatch(found -> found.relation().equals(relation) && found.column().equals(column));
  }

  private static boolean hasSubtotals(QueryBlock block) {
    return block.groupBy().filter(clause -> !clause.is("TOK_GROUPBY")).isPresent();
  }

  private static boolean isInside(SqlNode node, SqlNode condition) {
    return node.equals(condition) || Expressions.above(node).anyMatch(condition::equals);
  }
}
