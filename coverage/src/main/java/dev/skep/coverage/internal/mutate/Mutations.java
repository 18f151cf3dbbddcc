package dev.skep.coverage.internal.mutate;

import static java.util.Objects.requireNonNull;

import dev.skep.coverage.internal.sql.Expressions;
import dev.skep.coverage.internal.sql.ParsedSql;
import dev.skep.coverage.internal.sql.Relation;
import dev.skep.coverage.internal.sql.TextRange;
import dev.skep.internal.sql.SqlNode;
import dev.skep.internal.sql.SqlNode.Word;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the mistakes that people could make in one statement. */
final class Mutations {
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
  private static final Map<String, List<String>> JOINS =
      Map.of(
          "TOK_JOIN", List.of("LEFT JOIN"),
          "TOK_LEFTOUTERJOIN", List.of("JOIN"),
          "TOK_RIGHTOUTERJOIN", List.of("JOIN"),
          "TOK_FULLOUTERJOIN", List.of("LEFT JOIN", "RIGHT JOIN"),
          "TOK_LEFTSEMIJOIN", List.of("JOIN"));
  private static final Pattern NUMBER = Pattern.compile("(\\d+(?:\\.\\d+)?)([A-Za-z]*)");
  private static final Pattern DAY = Pattern.compile("(?<=['\"])\\d{4}-\\d\\d-\\d\\d");

  private final ParsedSql sql;
  private final List<Mutation> found = new ArrayList<>();

  private Mutations(ParsedSql sql) {
    this.sql = sql;
  }

  static List<Mutation> of(ParsedSql sql) {
    SqlNode root = sql.root();
    Optional<SqlNode> top =
        switch (root.kind()) {
          case "TOK_QUERY", "TOK_MERGE", "TOK_UPDATE_TABLE", "TOK_DELETE_FROM" -> Optional.of(root);
          case "TOK_CREATETABLE",
              "TOK_CREATEVIEW",
              "TOK_ALTERVIEW",
              "TOK_CREATE_MATERIALIZED_VIEW" ->
              root.find("TOK_QUERY").stream().findFirst();
          default -> Optional.empty();
        };
    Mutations mutations = new Mutations(sql);
    if (top.isPresent()) {
      // The rows of VALUES are data, and not logic.
      Expressions.below(top.get(), node -> !Expressions.calls(node, "inline")).stream()
          .filter(sql::isWritten)
          .forEach(mutations::visit);
      mutations.unions();
    }
    return mutations.found;
  }

  private void visit(SqlNode node) {
    SqlNode parent = node.parent().orElse(node);
    if (isDroppable(node, parent)) {
      replace(Mistake.CONDITION, sql.span(node), parent.is("KW_OR") ? "FALSE" : "TRUE");
    }
    switch (node.kind()) {
      case "KW_AND" -> operator(node, Mistake.AND_OR, Map.of("and", "OR"));
      case "KW_OR" -> operator(node, Mistake.AND_OR, Map.of("or", "AND"));
      case "PLUS", "MINUS", "STAR", "DIVIDE" -> operator(node, Mistake.ARITHMETIC, OPERATORS);
      case "TOK_FUNCTION", "TOK_FUNCTIONDI" -> call(node, parent);
      case "TOK_SELECTDI" -> dropDistinct(node);
      case "TOK_TABSORTCOLNAMEASC", "TOK_TABSORTCOLNAMEDESC" -> sort(node, parent);
      case "TOK_WINDOWRANGE", "TOK_WINDOWVALUES" -> replace(Mistake.WINDOW, sql.span(node), "");
      case "TOK_DISTRIBUTEBY" -> partition(node, parent);
      case "TOK_DESTINATION", "TOK_INSERT_INTO" -> destination(node);
      default -> {
        if (Expressions.isComparison(node) || node.is("EQUAL_NS")) {
          comparison(node, parent);
        } else if (Expressions.isLiteral(node)) {
          literal(node, parent);
        } else if (JOINS.containsKey(node.kind()) && node.children().size() == 3) {
          join(node);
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
        && !isConstant(node);
  }

  private static boolean isOn(SqlNode node, SqlNode parent) {
    return (Relation.Join.of(parent).isPresent() || parent.is("TOK_MERGE"))
        && parent.children().indexOf(node) == 2;
  }

  private static boolean isConstant(SqlNode node) {
    return node.all().stream()
        .noneMatch(
            one -> one.is("TOK_TABLE_OR_COL", "TOK_QUERY") || !Expressions.function(one).isEmpty());
  }

  private void comparison(SqlNode node, SqlNode parent) {
    if (parent.is("TOK_SET_COLUMNS_CLAUSE") || node.children().size() != 2 || isConstant(node)) {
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
      String other = between.size() == 1 ? others.get(lower(between.get(0))) : null;
      if (other != null) {
        TextRange span = spanOf(between);
        // Two minus signs in a row would begin a comment.
        boolean touches = other.equals("-") && sql.sql().startsWith("-", span.end());
        replace(mistake, span, touches ? "- " : other);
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
      replace(mistake, spanOf(List.of(first)), other);
    }
    if (node.is("TOK_FUNCTIONDI")) {
      dropDistinct(node);
    } else if (name.equals("count") && operands.size() == 1 && !isConstant(operands.get(0))) {
      TextRange counted = sql.span(operands.get(0));
      replace(Mistake.FUNCTION, counted, "*");
      if (!Expressions.isWindowed(node)) {
        keep(Mistake.DISTINCT, counted, "DISTINCT %s", counted);
      }
    } else if (Expressions.calls(node, "coalesce", "nvl") && operands.size() > 1) {
      SqlNode kept = operands.get(0);
      boolean isOneTerm =
          kept.is("TOK_TABLE_OR_COL", "DOT") || sql.words(sql.span(kept)).size() == 1;
      keep(Mistake.COALESCE, whole, isOneTerm ? "%s" : "(%s)", sql.span(kept));
    } else if (name.equals("between") && operands.size() == 3 && !parent.is("KW_NOT")) {
      TextRange[] parts = operands.stream().map(sql::bracketed).toArray(TextRange[]::new);
      keep(Mistake.BOUND, whole, "(%1$s > %2$s AND %1$s <= %3$s)", parts);
      keep(Mistake.BOUND, whole, "(%1$s >= %2$s AND %1$s < %3$s)", parts);
    } else if (Expressions.calls(node, "isnull", "isnotnull") && !Expressions.isAssertion(node)) {
      List<Word> test = sql.words(new TextRange(sql.bracketed(operands.get(0)).end(), whole.end()));
      if (!test.isEmpty()) {
        replace(
            Mistake.COMPARISON, spanOf(test), name.equals("isnull") ? "IS NOT NULL" : "IS NULL");
      }
    }
  }

  private void dropDistinct(SqlNode node) {
    sql.words(sql.span(node)).stream()
        .limit(3)
        .filter(word -> lower(word).equals("distinct"))
        .forEach(word -> replace(Mistake.DISTINCT, spanOf(List.of(word)), ""));
  }

  private void unions() {
    List<Word> words = sql.words(new TextRange(0, sql.sql().length()));
    for (int i = 0; i + 1 < words.size(); i++) {
      if (lower(words.get(i)).equals("union")) {
        String next = lower(words.get(i + 1));
        boolean hasTwoWords = next.equals("all") || next.equals("distinct");
        TextRange span = spanOf(words.subList(i, i + (hasTwoWords ? 2 : 1)));
        replace(Mistake.UNION, span, next.equals("all") ? "UNION" : "UNION ALL");
      }
    }
  }

  private void join(SqlNode node) {
    List<Word> words = sql.wordsBetween(node.child(0), node.child(1));
    for (String other : requireNonNull(JOINS.get(node.kind()))) {
      replace(Mistake.JOIN, spanOf(words), other);
    }
    if (node.child(2).is("TOK_TABCOLNAME")) {
      dropEach(Mistake.CONDITION, node.child(2).children());
    }
  }

  /** An order matters only to a window, to a limit, and to the reader of a result. */
  private void sort(SqlNode key, SqlNode clause) {
    SqlNode owner = clause.parent().orElseThrow();
    boolean isResult =
        clause.is("TOK_ORDERBY")
            && owner.parent().equals(Optional.of(sql.root()))
            && owner.child(0).find("TOK_TAB").isEmpty();
    if (owner.is("TOK_INSERT") && !owner.hasChild("TOK_LIMIT") && !isResult) {
      return;
    }
    TextRange sorted = sql.bracketed(key.child(0).child(0));
    List<Word> after =
        sql.words(new TextRange(sorted.end(), Math.max(sorted.end(), sql.span(key).end())));
    if (!after.isEmpty() && lower(after.get(0)).matches("asc|desc")) {
      replace(
          Mistake.SORT,
          spanOf(after.subList(0, 1)),
          key.is("TOK_TABSORTCOLNAMEASC") ? "DESC" : "ASC");
    } else {
      keep(Mistake.SORT, sorted, "%s DESC", sorted);
    }
  }

  private void partition(SqlNode clause, SqlNode parent) {
    if (parent.is("TOK_PARTITIONINGSPEC") && !isConstant(clause)) {
      if (clause.children().size() == 1) {
        replace(Mistake.WINDOW, sql.span(clause), "");
      }
      dropEach(Mistake.WINDOW, clause.children());
    }
  }

  /** Drops each item of a list of several, with one of its commas. */
  private void dropEach(Mistake mistake, List<SqlNode> items) {
    for (int i = 0; i < items.size() && items.size() > 1; i++) {
      TextRange item = sql.bracketed(items.get(i));
      replace(
          mistake,
          i == 0
              ? new TextRange(item.start(), sql.bracketed(items.get(1)).start())
              : new TextRange(sql.bracketed(items.get(i - 1)).end(), item.end()),
          "");
    }
  }

  private void destination(SqlNode node) {
    if (!node.hasChild("TOK_TAB") || node.children().size() > 1) {
      return;
    }
    List<Word> words =
        sql.words(new TextRange(sql.span(node).start(), sql.span(node.child(0)).start()));
    if (node.is("TOK_DESTINATION")) {
      replace(Mistake.OVERWRITE, spanOf(words.subList(1, 2)), "INTO");
    } else {
      replace(Mistake.OVERWRITE, spanOf(words.subList(1, words.size())), "OVERWRITE TABLE");
    }
  }

  private void literal(SqlNode node, SqlNode parent) {
    TextRange span = sql.span(node);
    String text = span.of(sql.sql());
    if (!sql.isOwnText(span) || !isLogic(node, parent)) {
      return;
    }
    Matcher number = NUMBER.matcher(text);
    Matcher day = DAY.matcher(text);
    if (number.matches()) {
      BigDecimal value = new BigDecimal(number.group(1));
      Mistake mistake =
          parent.is("KW_PRECEDING", "KW_FOLLOWING") ? Mistake.WINDOW : Mistake.LITERAL;
      replace(mistake, span, value.add(value.ulp()).toPlainString() + number.group(2));
    } else if (day.find() && nextDay(day.group()).isPresent()) {
      replace(Mistake.LITERAL, span, day.replaceFirst(nextDay(day.group()).orElseThrow()));
    } else if (node.is("KW_TRUE", "KW_FALSE")) {
      replace(Mistake.LITERAL, span, node.is("KW_TRUE") ? "FALSE" : "TRUE");
    } else if (node.is("StringLiteral")) {
      String inside = text.substring(1, text.length() - 1);
      boolean isNumber = inside.matches("\\d{1,18}");
      String other =
          isNumber
              ? ("%0" + inside.length() + "d").formatted(Long.parseLong(inside) + 1)
              : "?" + inside;
      replace(Mistake.LITERAL, span, text.charAt(0) + other + text.charAt(0));
    }
  }

  /** Not a position, a format, the size of a type, or the 1 of {@code count(1)}. */
  private static boolean isLogic(SqlNode literal, SqlNode parent) {
    if (!Expressions.function(parent).isEmpty()) {
      boolean isValue =
          !Expressions.arms(parent).isEmpty()
              || Expressions.calls(
                  parent, "in", "between", "nullif", "date_add", "date_sub", "internal_interval");
      return Expressions.operands(parent).contains(literal)
          && !Expressions.calls(parent, "count")
          && (isValue || literal.is("Number"));
    }
    if (parent.is("TOK_SELEXPR")) {
      Optional<SqlNode> user =
          Expressions.above(literal)
              .reduce((inner, outer) -> outer)
              .flatMap(SqlNode::parent)
              .flatMap(SqlNode::parent);
      return user.filter(one -> one.is("TOK_SUBQUERY_EXPR") && one.child(0).hasChild("KW_EXISTS"))
          .isEmpty();
    }
    return (Expressions.isComparison(parent) && !isConstant(parent))
        || parent.is(
            "PLUS",
            "MINUS",
            "STAR",
            "DIVIDE",
            "MOD",
            "DIV",
            "KW_LIKE",
            "TOK_LIMIT",
            "TOK_PARTVAL",
            "KW_PRECEDING",
            "KW_FOLLOWING");
  }

  private static Optional<String> nextDay(String day) {
    try {
      return Optional.of(LocalDate.parse(day).plusDays(1).toString());
    } catch (DateTimeParseException e) {
      return Optional.empty();
    }
  }

  private void replace(Mistake mistake, TextRange span, String text) {
    // A whole variable in the place of an operator or a keyword may be another in the next test.
    if (sql.isOwnText(span)
        || !sql.asWritten(span).matches("\\$\\{[^}]*}|\\{\\{.*}}")
        || mistake == Mistake.CONDITION) {
      keep(mistake, span, text);
    }
  }

  /** What a variable or a template fills in is not the script's own text, and is left alone. */
  private void keep(Mistake mistake, TextRange span, String pattern, TextRange... kept) {
    if (Stream.concat(Stream.of(span), Stream.of(kept))
        .allMatch(part -> !sql.cutsVariable(part) && sql.scriptOf(part).equals(sql.script()))) {
      found.add(new Mutation(mistake, span, pattern, List.of(kept)));
    }
  }

  private static TextRange spanOf(List<Word> words) {
    return new TextRange(words.get(0).start(), words.get(words.size() - 1).end());
  }

  private static String lower(Word word) {
    return word.text().toLowerCase(Locale.ROOT);
  }
}
