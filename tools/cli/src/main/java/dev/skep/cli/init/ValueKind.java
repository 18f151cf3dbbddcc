package dev.skep.cli.init;

import dev.skep.sql.internal.query.Expressions;
import dev.skep.internal.sql.SqlNode;
import dev.skep.table.schema.ColumnType;
import dev.skep.table.schema.ColumnType.Primitive;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;

/** What a value stands for. A string may hold any of these. */
enum ValueKind {
  TEXT,
  WHOLE,
  FRACTION,
  DATE,
  TIME,
  EPOCH,
  FLAG;

  private static final Pattern DATE_FUNCTIONS =
      Pattern.compile(
          "tok_date|date_add|date_sub|datediff|add_months|months_between|last_day|next_day|trunc"
              + "|year|quarter|month|day|dayofmonth|dayofweek|weekofyear");
  private static final Pattern TIME_FUNCTIONS =
      Pattern.compile(
          "tok_timestamp|to_date|date_format|hour|minute|second|(to_)?unix_timestamp|(from|to)_utc_timestamp");

  static ValueKind of(ColumnType type) {
    if (!(type instanceof Primitive primitive)) {
      return type instanceof ColumnType.DecimalType ? FRACTION : TEXT;
    }
    return switch (primitive) {
      case TINYINT, SMALLINT, INT, BIGINT -> WHOLE;
      case FLOAT, DOUBLE -> FRACTION;
      case DATE -> DATE;
      case TIMESTAMP, TIMESTAMP_WITH_LOCAL_TIME_ZONE -> TIME;
      case BOOLEAN -> FLAG;
      default -> TEXT;
    };
  }

  /** By a type in a statement, or by the name of a function that is given the value. */
  static Optional<ValueKind> ofWord(String word) {
    String name = word.toLowerCase(Locale.ROOT);
    return Optional.ofNullable(
        name.matches("tok_(tiny|small|big)?int|pmod")
            ? WHOLE
            : name.matches(
                    "tok_(float|double|decimal)|sum|avg|round|floor|ceil|abs|stddev\\w*|percentile\\w*")
                ? FRACTION
                : DATE_FUNCTIONS.matcher(name).matches()
                    ? DATE
                    : TIME_FUNCTIONS.matcher(name).matches()
                        ? TIME
                        : name.equals("from_unixtime")
                            ? EPOCH
                            : name.equals("tok_boolean") ? FLAG : null);
  }

  /** By what the script does with an expression. */
  static Optional<ValueKind> ofUse(SqlNode expression) {
    SqlNode user = expression.parent().orElse(expression);
    List<SqlNode> operands = Expressions.operands(user);
    if (user.is("PLUS", "MINUS", "STAR", "DIVIDE", "MOD", "DIV")) {
      return Optional.of(
          user.toString().contains("internal_interval")
              ? DATE
              : user.parent()
                  .flatMap(up -> ofWord(Expressions.function(up)))
                  .filter(EPOCH::equals)
                  .orElse(WHOLE));
    } else if (Expressions.isComparison(user)
        || Expressions.calls(user, "between", "in", "coalesce", "nvl")) {
      return operands.stream().flatMap(operand -> ofConstant(operand).stream()).findFirst();
    }
    boolean isDays =
        operands.indexOf(expression) > 0
            && Expressions.calls(user, "date_add", "date_sub", "add_months");
    return isDays ? Optional.of(WHOLE) : ofWord(Expressions.function(user));
  }

  private static Optional<ValueKind> ofConstant(SqlNode node) {
    if (node.is("Number", "NumberLiteral", "IntegralLiteral")) {
      return Optional.of(WHOLE);
    }
    String text =
        node.is("StringLiteral", "TOK_DATELITERAL", "TOK_TIMESTAMPLITERAL") ? node.string() : "";
    return Optional.ofNullable(
        text.matches("\\d{4}-\\d\\d-\\d\\d")
                || Expressions.calls(node, "current_date", "date_add", "date_sub", "to_date")
            ? DATE
            : text.matches("\\d{4}-\\d\\d-\\d\\d \\d.*")
                    || Expressions.calls(node, "current_timestamp")
                ? TIME
                : null);
  }

  /** By the name of a column or a variable. */
  static ValueKind ofName(String name) {
    String lower = name.toLowerCase(Locale.ROOT);
    return lower.matches("(.*[_.])?(ds|dt|day)|.*date(_.*)?")
        ? DATE
        : lower.matches("(.*[_.])?(ts|at|time|timestamp|datetime)")
            ? TIME
            : lower.matches("(.*_)?(id|count|cnt|qty|quantity|age|num|year|month|hour|limit|days)")
                ? WHOLE
                : lower.matches("(.*_)?(amount|amt|price|total|cost|revenue|salary|score)")
                    ? FRACTION
                    : TEXT;
  }
}
