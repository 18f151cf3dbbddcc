package dev.skep.coverage.mutation;

import dev.skep.internal.sql.SqlNode;
import dev.skep.sql.internal.query.Expressions;
import dev.skep.sql.internal.query.ParsedSql;
import dev.skep.sql.internal.text.TextRange;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.format.DateTimeParseException;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the values in a statement that could be a little wrong. */
final class LiteralMistakes {

  private static final Pattern NUMBER = Pattern.compile("(\\d+(?:\\.\\d+)?)([A-Za-z]*)");

  private static final Pattern DAY = Pattern.compile("(?<=['\"])\\d{4}-\\d\\d-\\d\\d");

  private final ParsedSql sql;
  private final Edits edits;

  LiteralMistakes(ParsedSql sql, Edits edits) {
    this.sql = sql;
    this.edits = edits;
  }

  void visit(SqlNode node, SqlNode parent) {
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
      edits.replace(mistake, span, value.add(value.ulp()).toPlainString() + number.group(2));
    } else if (day.find() && nextDay(day.group()).isPresent()) {
      edits.replace(Mistake.LITERAL, span, day.replaceFirst(nextDay(day.group()).orElseThrow()));
    } else if (node.is("KW_TRUE", "KW_FALSE")) {
      edits.replace(Mistake.LITERAL, span, node.is("KW_TRUE") ? "FALSE" : "TRUE");
    } else if (node.is("StringLiteral")) {
      String inside = text.substring(1, text.length() - 1);
      boolean isNumber = inside.matches("\\d{1,18}");
      String other =
          isNumber
              ? ("%0" + inside.length() + "d").formatted(Long.parseLong(inside) + 1)
              : "?" + inside;
      edits.replace(Mistake.LITERAL, span, text.charAt(0) + other + text.charAt(0));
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
      return !Expressions.isInExists(literal);
    }
    return (Expressions.isComparison(parent) && !Expressions.isConstant(parent))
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
}
