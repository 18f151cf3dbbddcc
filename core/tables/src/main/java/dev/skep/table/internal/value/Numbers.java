package dev.skep.table.internal.value;

import com.fasterxml.jackson.core.io.NumberInput;
import dev.skep.table.format.TextFormat;
import dev.skep.table.schema.ColumnType.DecimalType;
import dev.skep.table.schema.ColumnType.Primitive;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Converts to the numeric types. Remembers how earlier numbers were written. */
final class Numbers {

  /** Bounds digits and exponent, far beyond a double's, so that arithmetic is always quick. */
  private static final int MAX_DIGITS = 2_000;

  private static final Pattern WITH_POINT = notation("\\.", ",");
  private static final Pattern WITH_COMMA = notation(",", "\\.");
  private static final String ADVICE = "; state the format option decimalSeparator, such as '.'";

  private final boolean exact;
  private final @Nullable Character separator;
  private @Nullable String seenWithDecimalComma;
  private @Nullable String seenWithDoubtfulPoint;

  Numbers(TextFormat format, boolean exact) {
    this.exact = exact;
    this.separator = format.decimalSeparator().orElse(null);
  }

  Number toWhole(Object value, Primitive type) {
    if (value instanceof Integer || value instanceof Long) {
      return narrow(((Number) value).longValue(), type);
    }
    if (value instanceof String text && isShortInteger(text)) {
      return narrow(Long.parseLong(text), type);
    }
    BigDecimal number = read(value, true);
    try {
      return narrow(number.longValueExact(), type);
    } catch (ArithmeticException e) {
      boolean whole = number.stripTrailingZeros().scale() <= 0;
      return unfit(number, whole ? "it is out of range" : "it is not a whole number");
    }
  }

  Number toDecimal(Object value, DecimalType type) {
    BigDecimal number = read(value, false);
    if (exact) {
      return number;
    }
    BigDecimal rounded = number.setScale(type.scale(), RoundingMode.HALF_UP);
    if (rounded.precision() > type.precision()) {
      int digits = type.precision() - type.scale();
      throw new ConversionException("the type has room for " + digits + " digits before the point");
    }
    return rounded;
  }

  Number toFloating(Object value, Primitive type) {
    boolean single = type == Primitive.FLOAT;
    if (single ? value instanceof Float : value instanceof Double) {
      return (Number) value;
    }
    if (value instanceof String text && text.length() < 30 && isPlain(text, false)) {
      Number number =
          single
              ? (Number) NumberInput.parseFloat(text, true)
              : (Number) NumberInput.parseDouble(text, true);
      if (!exact || text.length() <= digitsKept(number) || text.equals(ValueText.plain(number))) {
        return number;
      }
    }
    Double special = special(value.toString());
    if (special != null) {
      return single ? (Number) special.floatValue() : (Number) special;
    }
    BigDecimal number = read(value, false);
    Number nearest = single ? (Number) number.floatValue() : (Number) number.doubleValue();
    if (Double.isInfinite(nearest.doubleValue())) {
      return unfit(number, "it is out of range");
    }
    if (number.signum() == 0 && value.toString().strip().startsWith("-")) {
      return single ? (Number) (-0f) : (Number) (-0d);
    }
    return !exact || denotes(number, nearest) ? nearest : number;
  }

  /** Whether {@code number} is {@code binary} to as many digits as it gives, as 0.1 is 0.1f. */
  private static boolean denotes(BigDecimal number, Number binary) {
    if (number.precision() <= digitsKept(binary) && Math.abs(number.scale()) < 30) {
      return true;
    }
    MathContext digits = new MathContext(number.stripTrailingZeros().precision());
    return number.compareTo(new BigDecimal(binary.toString())) == 0
        || number.compareTo(new BigDecimal(ValueText.plain(binary))) == 0
        || number.compareTo(new BigDecimal(binary.doubleValue(), digits)) == 0;
  }

  private static int digitsKept(Number binary) {
    return binary instanceof Float ? 6 : 15;
  }

  private static @Nullable Double special(String text) {
    if (text.isEmpty() || Character.isDigit(text.charAt(text.length() - 1))) {
      return null;
    }
    return switch (text.strip().toLowerCase(Locale.ROOT)) {
      case "nan" -> Double.NaN;
      case "infinity", "+infinity", "inf", "+inf" -> Double.POSITIVE_INFINITY;
      case "-infinity", "-inf" -> Double.NEGATIVE_INFINITY;
      default -> null;
    };
  }

  private Number narrow(long number, Primitive type) {
    Number narrowed =
        switch (type) {
          case TINYINT -> Byte.valueOf((byte) number);
          case SMALLINT -> Short.valueOf((short) number);
          case INT -> Integer.valueOf((int) number);
          default -> (Number) Long.valueOf(number);
        };
    return narrowed.longValue() == number
        ? narrowed
        : unfit(BigDecimal.valueOf(number), "it is out of range");
  }

  /** An expected number stays as it is, to be shown as a difference. */
  private Number unfit(BigDecimal number, String reason) {
    if (exact) {
      return number;
    }
    throw new ConversionException(reason);
  }

  private BigDecimal read(Object value, boolean whole) {
    BigDecimal number;
    if (value instanceof BigDecimal decimal) {
      number = decimal;
    } else {
      String text = value.toString();
      if (text.length() > MAX_DIGITS) {
        throw tooLong();
      }
      try {
        number = new BigDecimal(value instanceof String ? plain(text, whole) : text);
      } catch (NumberFormatException e) {
        throw new ConversionException("it is not a number");
      }
    }
    if (Math.abs((long) number.scale()) > MAX_DIGITS || number.precision() > MAX_DIGITS) {
      throw tooLong();
    }
    return number;
  }

  private static ConversionException tooLong() {
    return new ConversionException(
        "a number may have at most " + MAX_DIGITS + " digits, written out");
  }

  /** Rewrites a number as people write it in Java's notation. */
  private String plain(String written, boolean whole) {
    if (isPlain(written, whole)) {
      return written;
    }
    String text = Spaces.trim(written).replace('\u2212', '-');
    String withPoint = rewrite(WITH_POINT, text);
    String withComma = rewrite(WITH_COMMA, text);
    if (separator != null) {
      String stated = separator == '.' ? withPoint : withComma;
      if (stated == null) {
        throw new ConversionException(
            "it is not a number with the decimal separator '" + separator + "'");
      }
      return stated;
    }
    if (withPoint == null) {
      if (withComma == null) {
        throw new ConversionException("it is not a number");
      }
      seenWithDecimalComma = text;
      requireOneNotation();
      return withComma;
    }
    if (withComma != null && !withComma.equals(withPoint)) {
      // 1.234 could mean 1234, but SQL writes decimals so. It is refused only in a column of whole
      // numbers, or if the source also has decimal commas.
      if (whole || text.contains(",")) {
        throw new ConversionException(
            "it is ambiguous, being " + withPoint + " or " + withComma + ADVICE);
      }
      seenWithDoubtfulPoint = text;
      requireOneNotation();
    }
    return withPoint;
  }

  private void requireOneNotation() {
    if (seenWithDecimalComma != null && seenWithDoubtfulPoint != null) {
      throw new ConversionException(
          "beside %s, the point in %s is ambiguous%s"
              .formatted(
                  seenWithDecimalComma, seenWithDoubtfulPoint, ADVICE.replace("'.'", "','")));
    }
  }

  private static Pattern notation(String decimal, String group) {
    String grouped = "[1-9]\\d{0,2}(?<group>[" + group + "'\u2019\\h])\\d{3}(?:\\k<group>\\d{3})*+";
    return Pattern.compile(
        ("(?<sign>[+-]?)(?<whole>" + grouped + "|\\d*+)")
            + ("(?:" + decimal + "(?<decimals>\\d*+))?(?<exponent>(?:[eE][+-]?\\d++)?)"));
  }

  private static @Nullable String rewrite(Pattern notation, String text) {
    Matcher number = notation.matcher(text);
    if (!number.matches()) {
      return null;
    }
    String group = number.group("group");
    String decimals = number.group("decimals");
    return number.group("sign")
        + (group == null ? number.group("whole") : number.group("whole").replace(group, ""))
        + (decimals == null ? "" : "." + decimals)
        + number.group("exponent");
  }

  /**
   * A quick test for the usual forms, which need no rewriting: digits, perhaps with a point that
   * cannot be a mark between thousands.
   */
  private boolean isPlain(String text, boolean whole) {
    int point = text.indexOf('.');
    int start = text.startsWith("-") ? 1 : 0;
    if (point < 0) {
      return isDigits(text, start, text.length());
    }
    boolean mayGroup =
        text.length() - point == 4 && point - start <= 3 && text.charAt(start) != '0';
    boolean settled =
        separator != null
            ? separator == '.'
            : !mayGroup || (!whole && seenWithDoubtfulPoint != null);
    return settled && isDigits(text, start, point) && isDigits(text, point + 1, text.length());
  }

  private static boolean isShortInteger(String text) {
    return text.length() <= 18 && isDigits(text, text.startsWith("-") ? 1 : 0, text.length());
  }

  private static boolean isDigits(String text, int start, int end) {
    for (int i = start; i < end; i++) {
      if (text.charAt(i) < '0' || text.charAt(i) > '9') {
        return false;
      }
    }
    return start < end;
  }
}
