package dev.skep.templates.internal.python;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Iterator;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The common forms of Python's {@code %} operator and {@code str.format}. Others are refused. */
public final class TextFormats {
  private static final Pattern PERCENT = Pattern.compile("(?s)%([-+ #\\d.]*+.?)");
  private static final Pattern BRACES = Pattern.compile("\\{\\{|}}|\\{([^{}:]*+):?+([^{}]*+)}");
  private static final Pattern SPECIFIER = Pattern.compile("(0\\d{1,2})?d|\\.(\\d{1,2})f|s?");

  private TextFormats() {}

  public static String percent(String format, List<?> values) {
    Iterator<?> next = values.iterator();
    String text =
        PERCENT
            .matcher(format)
            .replaceAll(
                found -> {
                  if (found.group(1).equals("%")) {
                    return "%";
                  }
                  if (!next.hasNext() || found.group(1).isEmpty()) {
                    throw new IllegalArgumentException("There is no value for " + found.group());
                  }
                  return Matcher.quoteReplacement(format(next.next(), found.group(1)));
                });
    if (next.hasNext()) {
      throw new IllegalArgumentException("There are more values than '" + format + "' takes");
    }
    return text;
  }

  static String braces(String format, Arguments arguments) {
    Iterator<Object> next = arguments.positional().iterator();
    return BRACES
        .matcher(format)
        .replaceAll(
            found ->
                found.group(1) == null
                    ? found.group().substring(1)
                    : Matcher.quoteReplacement(
                        format(field(found, arguments, next), found.group(2))));
  }

  private static Object field(MatchResult found, Arguments arguments, Iterator<Object> next) {
    String name = found.group(1);
    if (name.isEmpty() && next.hasNext()) {
      return next.next();
    }
    return name.matches("\\d{1,2}") && Integer.parseInt(name) < arguments.positional().size()
        ? arguments.positional().get(Integer.parseInt(name))
        : arguments.get(name);
  }

  private static String format(Object value, String specifier) {
    if (value instanceof Moment time && specifier.contains("%")) {
      return time.strftime(specifier);
    }
    Matcher parts = SPECIFIER.matcher(specifier);
    if (!parts.matches()) {
      throw new IllegalArgumentException("Skep does not know the format " + specifier);
    }
    if (parts.group(2) != null) {
      return rounded(Python.number(value), Integer.parseInt(parts.group(2))).toPlainString();
    }
    if (specifier.endsWith("d")) {
      int width = parts.group(1) == null ? 0 : Integer.parseInt(parts.group(1));
      return zeroFilled(Long.toString(Python.integer(value)), width);
    }
    return Python.str(value);
  }

  /** Python rounds the exact binary value, and a tie to the even digit. */
  public static BigDecimal rounded(double value, int digits) {
    return new BigDecimal(value).setScale(digits, RoundingMode.HALF_EVEN);
  }

  static String zeroFilled(String number, int width) {
    int sign = number.startsWith("-") || number.startsWith("+") ? 1 : 0;
    return number.substring(0, sign)
        + "0".repeat(Math.max(0, width - number.length()))
        + number.substring(sign);
  }
}
