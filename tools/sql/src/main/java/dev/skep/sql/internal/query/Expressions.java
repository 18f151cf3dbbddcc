package dev.skep.sql.internal.query;

import static java.util.stream.Collectors.joining;

import dev.skep.internal.sql.SqlNode;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the shapes that Hive's parser gives to expressions. */
public final class Expressions {
  private static final Set<String> AGGREGATES =
      Set.of(
          "approx_distinct",
          "avg",
          "bloom_filter",
          "collect_list",
          "collect_set",
          "context_ngrams",
          "corr",
          "count",
          "covar_pop",
          "covar_samp",
          "histogram_numeric",
          "max",
          "min",
          "ngrams",
          "percentile",
          "percentile_approx",
          "percentile_cont",
          "percentile_disc",
          "regr_avgx",
          "regr_avgy",
          "regr_count",
          "regr_intercept",
          "regr_r2",
          "regr_slope",
          "regr_sxx",
          "regr_sxy",
          "regr_syy",
          "std",
          "stddev",
          "stddev_pop",
          "stddev_samp",
          "sum",
          "var_pop",
          "var_samp",
          "variance");

  /**
   * One outcome of a {@code CASE}, {@code IF} or {@code COALESCE}.
   *
   * @param test what decides for it, or null for the arm that is left when no other is taken
   * @param value null for an {@code ELSE} that is not written
   */
  public record Arm(@Nullable SqlNode test, @Nullable SqlNode value) {}

  private Expressions() {}

  /** The name of the function that a node calls, in lower case, or "" if it is no call. */
  public static String function(SqlNode node) {
    return node.is("TOK_FUNCTION", "TOK_FUNCTIONDI", "TOK_FUNCTIONSTAR")
        ? node.child(0).name()
        : "";
  }

  public static boolean calls(SqlNode node, String... functions) {
    return List.of(functions).contains(function(node));
  }

  /** The arguments of a call, or the operands of an operator. */
  public static List<SqlNode> operands(SqlNode node) {
    int first = function(node).isEmpty() ? 0 : calls(node, "between") ? 2 : 1;
    return node.children().stream()
        .skip(first)
        .filter(child -> !child.is("TOK_WINDOWSPEC", "TOK_WITHIN_GROUP"))
        .toList();
  }

  public static boolean isWindowed(SqlNode node) {
    return !function(node).isEmpty() && node.hasChild("TOK_WINDOWSPEC");
  }

  /** Whether a node calls one of Hive's own functions of many rows, with or without a window. */
  public static boolean callsAggregate(SqlNode node) {
    return AGGREGATES.contains(function(node));
  }

  public static boolean isComparison(SqlNode node) {
    return node.is(
        "EQUAL",
        "NOTEQUAL",
        "LESSTHAN",
        "LESSTHANOREQUALTO",
        "GREATERTHAN",
        "GREATERTHANOREQUALTO");
  }

  /** Whether a node is a column, with or without its table, or a field of a struct. */
  public static boolean isColumn(SqlNode node) {
    return node.is("TOK_TABLE_OR_COL", "DOT");
  }

  /** Whether a clause is a {@code GROUP BY} of any kind. */
  public static boolean isGroupBy(SqlNode clause) {
    return clause.is("TOK_GROUPBY", "TOK_ROLLUP_GROUPBY", "TOK_CUBE_GROUPBY", "TOK_GROUPING_SETS");
  }

  /** The expressions of a {@code GROUP BY}, without its grouping sets. */
  public static Stream<SqlNode> groupKeys(SqlNode groupBy) {
    return groupBy.children().stream().filter(key -> !key.is("TOK_GROUPING_SETS_EXPRESSION"));
  }

  public static boolean isLiteral(SqlNode node) {
    return node.is(
        "Number",
        "NumberLiteral",
        "IntegralLiteral",
        "StringLiteral",
        "KW_TRUE",
        "KW_FALSE",
        "TOK_DATELITERAL",
        "TOK_TIMESTAMPLITERAL",
        "TOK_TIMESTAMPLOCALTZLITERAL",
        "TOK_STRINGLITERALSEQUENCE");
  }

  /** Whether a condition is {@code assert_true(...) IS NULL}, which is true or else fails. */
  public static boolean isAssertion(SqlNode node) {
    return calls(node, "isnull") && calls(node.child(1), "assert_true");
  }

  /** The parts of a condition that {@code AND} joins, from left to right. */
  public static List<SqlNode> conjuncts(SqlNode condition) {
    return below(condition, node -> node.is("KW_AND")).stream()
        .filter(node -> !node.is("KW_AND"))
        .toList();
  }

  /** The nodes of an expression, each before its children, without those of its subqueries. */
  public static List<SqlNode> nodes(SqlNode expression) {
    return below(expression, node -> !node.is("TOK_QUERY"));
  }

  /** {@code top} and the nodes below it, where only those that pass {@code enter} are opened. */
  public static List<SqlNode> below(SqlNode top, Predicate<SqlNode> enter) {
    List<SqlNode> nodes = new ArrayList<>();
    Deque<SqlNode> waiting = new ArrayDeque<>(List.of(top));
    while (!waiting.isEmpty()) {
      SqlNode node = waiting.pop();
      nodes.add(node);
      if (enter.test(node)) {
        for (int i = node.children().size() - 1; i >= 0; i--) {
          waiting.push(node.child(i));
        }
      }
    }
    return nodes;
  }

  /** The nodes above one, nearest first, as far as the query that it is in. */
  public static Stream<SqlNode> above(SqlNode node) {
    return ancestors(node).takeWhile(up -> !up.is("TOK_QUERY"));
  }

  /** All the nodes above one, nearest first. */
  static Stream<SqlNode> ancestors(SqlNode node) {
    return Stream.iterate(node.parent(), Optional::isPresent, up -> up.flatMap(SqlNode::parent))
        .map(Optional::orElseThrow);
  }

  /** Whether a node is in the query of an {@code EXISTS}, and in no subquery of that. */
  public static boolean isInExists(SqlNode node) {
    return ancestors(node)
        .filter(up -> up.is("TOK_QUERY"))
        .findFirst()
        .flatMap(SqlNode::parent)
        .filter(up -> up.is("TOK_SUBQUERY_EXPR") && up.child(0).hasChild("KW_EXISTS"))
        .isPresent();
  }

  /** The arms of a {@code CASE}, {@code IF}, {@code COALESCE} or {@code NVL}; else none. */
  public static List<Arm> arms(SqlNode node) {
    List<Arm> arms = new ArrayList<>();
    List<SqlNode> parts = operands(node);
    if (calls(node, "coalesce", "nvl") && parts.size() > 1) {
      parts.subList(0, parts.size() - 1).forEach(part -> arms.add(new Arm(part, part)));
      arms.add(new Arm(null, parts.get(parts.size() - 1)));
    } else if (calls(node, "when", "case", "if")) {
      int next = calls(node, "case") ? 1 : 0;
      for (; next + 1 < parts.size(); next += 2) {
        arms.add(new Arm(parts.get(next), parts.get(next + 1)));
      }
      arms.add(new Arm(null, next < parts.size() ? parts.get(next) : null));
    }
    return arms;
  }

  public static boolean isRandom(SqlNode expression) {
    return expression.all().stream().anyMatch(node -> calls(node, "rand", "uuid"));
  }

  /** Names an expression in a way that does not depend on how its columns are qualified. */
  public static String signature(SqlNode node) {
    return isColumn(node)
        ? node.child(node.children().size() - 1).name()
        : node.children().stream().map(Expressions::signature).collect(joining(" "))
            + node.token().toLowerCase(Locale.ROOT);
  }

  /** Whether an expression has no column, subquery or call in it. */
  public static boolean isConstant(SqlNode node) {
    return node.all().stream()
        .noneMatch(one -> one.is("TOK_TABLE_OR_COL", "TOK_QUERY") || !function(one).isEmpty());
  }
}
