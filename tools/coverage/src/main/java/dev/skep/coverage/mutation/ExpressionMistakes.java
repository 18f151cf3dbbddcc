package dev.skep.coverage.mutation;

import dev.skep.internal.sql.SqlNode;
import dev.skep.internal.sql.SqlNode.Word;
import dev.skep.sql.internal.query.Expressions;
import dev.skep.sql.internal.query.ParsedSql;
import dev.skep.sql.internal.query.Relation;
import dev.skep.sql.internal.text.TextRange;
import java.util.List;
import java.util.Map;

/** Finds the conditions, operators and functions in a statement that could be wrong. */
final class ExpressionMistakes {

  private static final Map<String, String> BOUNDS =
      Map.of("<", "<=", "<=", "<", ">", ">=", ">=", ">");

  private static final Map<String, String> DIRECTIONS =
      Map.of(
          "<", ">", "<=", ">=", ">", "<", ">=", "<=", "=", "<>", "==", "<>", "<>", "=", "!=", "=",
          "<=>", "=");

  private static final Map<String, String> OPERATORS =
      Map.of("+", "-", "-", "+", "*", "/", "/", "*");

  private static final Map<String, List<String>> FUNCTIONS =
      Map.ofEntries(
          Map.entry("sum", List.of("max")),
          Map.entry("avg", List.of("sum")),
          Map.entry("min", List.of("max")),
          Map.entry("max", List.of("min")),
          Map.entry("collect_set", List.of("collect_list")),
          Map.entry("collect_list", List.of("collect_set")),
          Map.entry("row_number", List.of("rank")),
          Map.entry("rank", List.of("dense_rank", "row_number")),
          Map.entry("dense_rank", List.of("rank")),
          Map.entry("lag", List.of("lead")),
          Map.entry("lead", List.of("lag")),
          Map.entry("first_value", List.of("last_value")),
          Map.entry("last_value", List.of("first_value")),
          Map.entry("least", List.of("greatest")),
          Map.entry("greatest", List.of("least")),
          Map.entry("date_add", List.of("date_sub")),
          Map.entry("date_sub", List.of("date_add")));

  private final ParsedSql sql;
  private final Edits edits;

  ExpressionMistakes(ParsedSql sql, Edits edits) {
    this.sql = sql;
    this.edits = edits;
  }

  void visit(SqlNode node, SqlNode parent) {
    if (isDroppable(node, parent)) {
      edits.replace(Mistake.CONDITION, sql.span(node), parent.is("KW_OR") ? "FALSE" : "TRUE");
    }
    switch (node.kind()) {
      case "KW_AND" -> operator(node, Mistake.AND_OR, Map.of("and", "OR"));
      case "KW_OR" -> operator(node, Mistake.AND_OR, Map.of("or", "AND"));
      case "PLUS", "MINUS", "STAR", "DIVIDE" -> operator(node, Mistake.ARITHMETIC, OPERATORS);
      case "TOK_FUNCTION", "TOK_FUNCTIONDI" -> call(node, parent);
      case "TOK_SELECTDI" -> dropDistinct(node);
      default -> {
        if (Expressions.isComparison(node) || node.is("EQUAL_NS")) {
          comparison(node, parent);
        }
      }
    }
  }

  /** A part of AND or OR, or the one condition of a clause. */
  private static boolean isDroppable(SqlNode node, SqlNode parent) {
    boolean isWholeCondition =
        parent.is("TOK_WHERE", "TOK_HAVING", "TOK_QUALIFY")
            || (parent.is("TOK_MATCHED", "TOK_NOT_MATCHED") && !node.equals(parent.child(0)))
            || (isOn(node, parent) && !node.is("TOK_TABCOLNAME"));
    return (isWholeCondition
            ? !node.is("KW_AND")
            : parent.is("KW_AND", "KW_OR") && !node.is(parent.kind()))
        && !Expressions.isConstant(node);
  }

  private static boolean isOn(SqlNode node, SqlNode parent) {
    return (Relation.Join.of(parent).isPresent() || parent.is("TOK_MERGE"))
        && parent.children().indexOf(node) == 2;
  }

  private void comparison(SqlNode node, SqlNode parent) {
    if (parent.is("TOK_SET_COLUMNS_CLAUSE")
        || node.children().size() != 2
        || Expressions.isConstant(node)) {
      return;
    }
    operator(node, Mistake.BOUND, BOUNDS);
    // Nobody joins on <> by mistake, and any test would notice.
    boolean isKey = node.is("EQUAL") && node.children().stream().allMatch(side -> side.is("DOT"));
    if (!isKey) {
      operator(node, Mistake.COMPARISON, DIRECTIONS);
    }
  }

  private void operator(SqlNode node, Mistake mistake, Map<String, String> others) {
    if (node.children().size() == 2) {
      List<Word> between = sql.wordsBetween(node.child(0), node.child(1));
      String other = between.size() == 1 ? others.get(Edits.lower(between.get(0))) : null;
      if (other != null) {
        TextRange span = Edits.spanOf(between);
        // Two minus signs in a row would begin a comment.
        boolean touches = other.equals("-") && sql.sql().startsWith("-", span.end());
        edits.replace(mistake, span, touches ? "- " : other);
      }
    }
  }

  private void call(SqlNode node, SqlNode parent) {
    String name = Expressions.function(node);
    List<SqlNode> operands = Expressions.operands(node);
    TextRange whole = sql.span(node);
    Word first = sql.words(whole).get(0);
    for (String other : FUNCTIONS.getOrDefault(name, List.of())) {
      Mistake mistake = name.startsWith("date_") ? Mistake.ARITHMETIC : Mistake.FUNCTION;
      edits.replace(mistake, Edits.spanOf(List.of(first)), other);
    }
    if (node.is("TOK_FUNCTIONDI")) {
      dropDistinct(node);
    } else if (name.equals("count")
        && operands.size() == 1
        && !Expressions.isConstant(operands.get(0))) {
      TextRange counted = sql.span(operands.get(0));
      edits.replace(Mistake.FUNCTION, counted, "*");
      if (!Expressions.isWindowed(node)) {
        edits.keep(Mistake.DISTINCT, counted, "DISTINCT %s", counted);
      }
    } else if (Expressions.calls(node, "coalesce", "nvl") && operands.size() > 1) {
      SqlNode kept = operands.get(0);
      boolean isOneTerm = Expressions.isColumn(kept) || sql.words(sql.span(kept)).size() == 1;
      edits.keep(Mistake.COALESCE, whole, isOneTerm ? "%s" : "(%s)", sql.span(kept));
    } else if (name.equals("between") && operands.size() == 3) {
      // The NOT of "x NOT BETWEEN" is above this node, but lies inside its text.
      String not = parent.is("KW_NOT") && !sql.isPrefixNot(parent) ? "NOT " : "";
      TextRange[] parts = operands.stream().map(sql::bracketed).toArray(TextRange[]::new);
      edits.keep(Mistake.BOUND, whole, not + "(%1$s > %2$s AND %1$s <= %3$s)", parts);
      edits.keep(Mistake.BOUND, whole, not + "(%1$s >= %2$s AND %1$s < %3$s)", parts);
    } else if (Expressions.calls(node, "isnull", "isnotnull") && !Expressions.isAssertion(node)) {
      List<Word> test = sql.words(new TextRange(sql.bracketed(operands.get(0)).end(), whole.end()));
      if (!test.isEmpty()) {
        edits.replace(
            Mistake.COMPARISON,
            Edits.spanOf(test),
            name.equals("isnull") ? "IS NOT NULL" : "IS NULL");
      }
    }
  }

  private void dropDistinct(SqlNode node) {
    sql.words(sql.span(node)).stream()
        .limit(3)
        .filter(word -> Edits.lower(word).equals("distinct"))
        .forEach(word -> edits.replace(Mistake.DISTINCT, Edits.spanOf(List.of(word)), ""));
  }
}
