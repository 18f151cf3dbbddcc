package dev.skep.cli.init.model;

import static java.time.ZoneOffset.UTC;

import dev.skep.table.schema.ColumnType;
import dev.skep.table.schema.ColumnType.Primitive;
import java.time.DateTimeException;
import java.time.LocalDateTime;
import java.time.YearMonth;
import java.time.format.DateTimeFormatter;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What a value stands for. A string may hold any of these. */
public enum ValueKind {
  DATE(
      "(.*_)?(ds|dt|day|birthday)(_?(from|to|start|end|curr|prev)\\d*)?|.*date(_.*)?",
      "date(_add|_sub|diff)?|add_months|months_between|(last|next)_day|trunc|year|quarter|month"
          + "|day(of.*)?|weekofyear",
      "\\d{4}-\\d\\d-\\d\\d"),
  MONTH("", "", "\\d{4}-\\d\\d"),
  /** As in 20240131. */
  COMPACT_DATE("(.*_)?(ymd|yyyymmdd)", "", "(19|20)\\d\\d[01]\\d[0-3]\\d"),
  TIME(
      "(.*_)?(ts|at|dtm)|.*time(stamp)?",
      "timestamp|to_date|date_format|hour|minute|second|(to_)?unix_timestamp|.*_utc_timestamp",
      "\\d{4}-\\d\\d-\\d\\d \\d.*"),
  EPOCH_SECONDS("", "from_unixtime", "1\\d{9}"),
  EPOCH_MILLIS("", "", "1\\d{12}"),
  IDENTIFIER("(.*_)?(id|no|sk)|.*(key|[^aeiou]id)", "", ""),
  WHOLE(
      "(.*_)?(count|cnt|qty|quantity|age|num|number|year|month|hour|limit|days)",
      "(tiny|small|big)?int|pmod|[-+*%]|div",
      "-?\\d{1,9}"),
  FRACTION(
      "(.*_)?(amount|amt|price|total|cost|fee|revenue|salary|score)",
      "float|double|decimal.*|/|sum|avg|round|floor|ceil|abs|stddev.*|percentile.*",
      "-?\\d+\\.\\d+"),
  FLAG("", "boolean", "true|false"),
  TEXT("", "", "");

  private static final DateTimeFormatter DIGITS = DateTimeFormatter.ofPattern("uuuuMMddHHmmss");

  private final Pattern names;
  private final Pattern functions;
  private final Pattern values;

  /** Takes patterns for the names of columns, for functions and types, and for constants. */
  ValueKind(String names, String functions, String values) {
    this.names = Pattern.compile(names);
    this.functions = Pattern.compile(functions);
    this.values = Pattern.compile(values);
  }

  /** Whether it is a date or a time, in any form. */
  public boolean isMoment() {
    return compareTo(EPOCH_MILLIS) <= 0;
  }

  /** Reads a date or a time in any of these forms. */
  public static Optional<LocalDateTime> timeIn(String text) {
    ValueKind form = ofValue(text).orElse(TEXT);
    if (!form.isMoment()) {
      return Optional.empty();
    }
    String digits = text.replaceAll("\\D", "") + (form == MONTH ? "01000000" : "000000");
    try {
      return Optional.of(
          form == EPOCH_SECONDS || form == EPOCH_MILLIS
              ? LocalDateTime.ofEpochSecond(Long.parseLong(digits.substring(0, 10)), 0, UTC)
              : LocalDateTime.parse(digits.substring(0, 14), DIGITS));
    } catch (DateTimeException e) {
      return Optional.empty();
    }
  }

  /** Writes a time in this form. */
  public String format(LocalDateTime time) {
    return switch (this) {
      case EPOCH_SECONDS -> String.valueOf(time.toEpochSecond(UTC));
      case EPOCH_MILLIS -> time.toEpochSecond(UTC) + "000";
      case COMPACT_DATE -> DateTimeFormatter.BASIC_ISO_DATE.format(time);
      case MONTH -> YearMonth.from(time).toString();
      case DATE -> time.toLocalDate().toString();
      default -> DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(time).replace('T', ' ');
    };
  }

  /** By the name of a column or a variable. */
  public static ValueKind ofName(String name) {
    return first(kind -> kind.names, name.toLowerCase(Locale.ROOT)).orElse(TEXT);
  }

  /** By a function that is given the value, or a type to which it is converted. */
  static Optional<ValueKind> ofUse(String functionOrType) {
    return first(kind -> kind.functions, functionOrType);
  }

  /** By a constant with which it is compared. */
  public static Optional<ValueKind> ofValue(String text) {
    return first(kind -> kind.values, text);
  }

  /** The type decides, as far as it goes. Then comes the script's use, and then the name. */
  static ValueKind choose(ColumnType type, @Nullable ValueKind used, String name, boolean isKey) {
    ValueKind named = ofName(name);
    ValueKind typed = ofUse(type.toString().replaceFirst(" .*", "")).orElse(TEXT);
    // A division by 1000 makes milliseconds only of what is called a time.
    boolean isDoubtful =
        (used == WHOLE && named == IDENTIFIER) || (used == EPOCH_MILLIS && named != TIME);
    ValueKind likely = used == null || isDoubtful ? named : used;
    boolean isTimestamp = name.matches("ts|.*timestamp");
    if (typed == TEXT && likely == WHOLE && isTimestamp) {
      return EPOCH_SECONDS;
    } else if (typed == TEXT) {
      return likely == DATE && named == TIME ? TIME : likely;
    }
    boolean isWide = type == Primitive.INT || type == Primitive.BIGINT;
    boolean holdsLargeNumbers =
        type == Primitive.DOUBLE
            || (type instanceof ColumnType.DecimalType decimal
                && decimal.precision() - decimal.scale() > 5);
    return switch (likely) {
      case IDENTIFIER -> isWide || holdsLargeNumbers ? likely : typed;
      case COMPACT_DATE, EPOCH_SECONDS -> isWide ? likely : typed;
      case EPOCH_MILLIS -> type == Primitive.BIGINT ? likely : typed;
      case TEXT -> isWide && isKey ? IDENTIFIER : typed;
      default -> isWide && isTimestamp ? EPOCH_SECONDS : typed;
    };
  }

  private static Optional<ValueKind> first(Function<ValueKind, Pattern> pattern, String text) {
    return Arrays.stream(values())
        .filter(kind -> !text.isEmpty() && pattern.apply(kind).matcher(text).matches())
        .findFirst();
  }
}
