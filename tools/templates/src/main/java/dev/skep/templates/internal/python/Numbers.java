package dev.skep.templates.internal.python;

import static dev.skep.templates.internal.python.Python.number;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** Python's ways to read, round and print a number. */
public final class Numbers {
  private static final String DIGITS = "\\d++(_\\d++)*+";
  private static final Pattern FLOAT =
      Pattern.compile("[-+]?(D(\\.(D)?)?|\\.D)([eE][-+]?D)?".replace("D", DIGITS));

  private Numbers() {}

  /** Returns nothing for a value that is no number, and no string that holds one. */
  public static Optional<Object> toInteger(Object value) {
    if (value instanceof Long) {
      return Optional.of(value);
    }
    if (value instanceof String text && text.strip().matches("[-+]?\\d{1,18}")) {
      return Optional.of(Long.valueOf(text.strip()));
    }
    return toFloat(value).map(one -> (long) number((long) number(one)));
  }

  public static Optional<Object> toFloat(Object value) {
    if (value instanceof List || value instanceof Map || value.equals(Python.NONE)) {
      return Optional.empty();
    }
    if (!(value instanceof String written)) {
      return Optional.of(number(value));
    }
    String text = Strings.strip(written, "strip", null);
    if (text.matches("(?is)[-+]?(nan|inf|infinity)|.*[\\p{Nd}&&[^0-9]].*")) {
      throw Python.unsupported("the number " + text);
    }
    return FLOAT.matcher(text).matches()
        ? Optional.of(Double.valueOf(text.replace("_", "")))
        : Optional.empty();
  }

  /** Python rounds the exact binary value, and a tie to the even digit. */
  public static BigDecimal rounded(double value, int digits) {
    return new BigDecimal(value)
        .setScale(Math.max(-400, Math.min(400, digits)), RoundingMode.HALF_EVEN);
  }

  public static Object sum(List<Object> items) {
    Object sum = items.stream().reduce(0L, (a, b) -> Python.checked(Operators.apply("+", a, b)));
    if (sum instanceof Double plain
        && plain
            != items.stream()
                .map(one -> new BigDecimal(number(one)))
                .reduce(BigDecimal.ZERO, BigDecimal::add)
                .doubleValue()) {
      throw new IllegalArgumentException(
          "The last digits of this sum depend on the version of Python");
    }
    return sum;
  }

  /** Python prints the fewest digits that read back as the same number, which Java 17 does not. */
  static String print(double value) {
    if (value == 0) {
      return Double.toString(value);
    }
    BigDecimal shortest = BigDecimal.ZERO;
    for (int digits = 1; shortest.doubleValue() != value; digits++) {
      shortest =
          new BigDecimal(value)
              .round(new MathContext(digits, RoundingMode.HALF_EVEN))
              .stripTrailingZeros();
    }
    int exponent = shortest.precision() - shortest.scale() - 1;
    if (exponent < -4 || exponent >= 16) {
      return shortest.movePointLeft(exponent).stripTrailingZeros().toPlainString()
          + String.format(Locale.ROOT, "e%+03d", exponent);
    }
    return shortest.toPlainString() + (shortest.scale() > 0 ? "" : ".0");
  }
}
