package dev.skep.templates.internal.python;

import static dev.skep.templates.internal.python.Python.integer;
import static dev.skep.templates.internal.python.Python.number;
import static dev.skep.templates.internal.python.Python.str;
import static dev.skep.templates.internal.python.Python.text;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The common forms of Python's {@code %} operator and {@code str.format}. Others are refused. */
public final class TextFormats {
  private static final Pattern PERCENT = Pattern.compile("(?s)%([-+ #\\d.]*+.?)");
  private static final Pattern BRACES =
      Pattern.compile("\\{\\{|}}|\\{(\\w*+)(?::([^{}]*+))?}|[{}]");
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

  static String braces(String format, Arguments given) {
    Map<String, Object> values = new HashMap<>(given.keywords());
    for (int i = 0; i < given.positional().size(); i++) {
      values.put(Integer.toString(i), given.positional().get(i));
    }
    List<String> fields = new ArrayList<>();
    return BRACES
        .matcher(format)
        .replaceAll(
            found -> {
              String field = found.group(1);
              if (field == null && found.group().length() == 2) {
                return found.group().substring(1);
              }
              if (field == null
                  || (field.matches("\\d*")
                      && fields.stream().anyMatch(one -> one.isEmpty() != field.isEmpty()))) {
                throw Python.unsupported("the braces in the format " + format);
              }
              Object value =
                  new Arguments(List.of(), values)
                      .get(field.isEmpty() ? Integer.toString(fields.size()) : field);
              if (field.matches("\\d*")) {
                fields.add(field);
              }
              String specifier = Objects.requireNonNullElse(found.group(2), "");
              return Matcher.quoteReplacement(
                  value instanceof DateTime time && specifier.contains("%")
                      ? time.strftime(specifier)
                      : format(specifier.equals("s") ? text(value) : value, specifier));
            });
  }

  private static String format(Object value, String specifier) {
    Matcher parts = SPECIFIER.matcher(specifier);
    if (!parts.matches()) {
      throw Python.unsupported("the format " + specifier);
    }
    if (parts.group(2) != null) {
      double number = number(value);
      return (Math.copySign(1, number) < 0 ? "-" : "")
          + Numbers.rounded(Math.abs(number), Integer.parseInt(parts.group(2))).toPlainString();
    }
    if (specifier.endsWith("d")) {
      return zeroFilled(
          Long.toString(integer(value)),
          parts.group(1) == null ? 0 : Integer.parseInt(parts.group(1)));
    }
    return str(value);
  }

  static String zeroFilled(String number, long width) {
    int sign = number.startsWith("-") || number.startsWith("+") ? 1 : 0;
    return number.substring(0, sign)
        + Operators.apply(
            "*", "0", Math.subtractExact(width, number.codePointCount(0, number.length())))
        + number.substring(sign);
  }
}
