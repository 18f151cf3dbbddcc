package dev.skep.templates.internal.python;

import static java.util.stream.Collectors.joining;

import com.hubspot.jinjava.objects.SafeString;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Python's rules for printing, testing and converting a value. Java's differ in silence. */
public final class Python {
  /** To Jinjava, null means that a name is not defined, so {@code None} is an object. */
  public static final Object NONE = None.INSTANCE;

  private enum None {
    INSTANCE
  }

  private Python() {}

  public static String str(@Nullable Object value) {
    if (value == null) {
      return "";
    }
    if (value instanceof String
        || value instanceof SafeString
        || value instanceof Moment
        || isInteger(value)) {
      return value.toString();
    }
    if (value instanceof Boolean flag) {
      return flag ? "True" : "False";
    }
    if (value instanceof Number number) {
      return floatText(number.doubleValue());
    }
    if (value instanceof Collection<?> items) {
      String inner = items.stream().map(Python::repr).collect(joining(", "));
      return value instanceof Tuple
          ? "(" + inner + (items.size() == 1 ? ",)" : ")")
          : "[" + inner + "]";
    }
    if (value instanceof Map<?, ?> map) {
      return map.entrySet().stream()
          .map(entry -> repr(entry.getKey()) + ": " + repr(entry.getValue()))
          .collect(joining(", ", "{", "}"));
    }
    if (value.equals(NONE)) {
      return "None";
    }
    throw new IllegalArgumentException("Skep cannot print " + typeOf(value));
  }

  private static String repr(@Nullable Object value) {
    if (value instanceof Moment) {
      throw new IllegalArgumentException("Skep cannot print a time inside a list or a map");
    }
    if (!(value instanceof String text)) {
      return str(value);
    }
    String quote = text.contains("'") && !text.contains("\"") ? "\"" : "'";
    return quote
        + text.replace("\\", "\\\\")
            .replace(quote, "\\" + quote)
            .replace("\n", "\\n")
            .replace("\t", "\\t")
            .replace("\r", "\\r")
        + quote;
  }

  private static String floatText(double value) {
    if (!Double.isFinite(value)) {
      return Double.isNaN(value) ? "nan" : value > 0 ? "inf" : "-inf";
    }
    BigDecimal exact = BigDecimal.valueOf(value).stripTrailingZeros();
    int exponent = exact.precision() - exact.scale() - 1;
    if (exponent < -4 || exponent >= 16) {
      return exact.movePointLeft(exponent).toPlainString()
          + (exponent < 0 ? "e-" : "e+")
          + (Math.abs(exponent) < 10 ? "0" : "")
          + Math.abs(exponent);
    }
    return exact.toPlainString() + (exact.scale() > 0 ? "" : ".0");
  }

  public static boolean isTrue(@Nullable Object value) {
    if (value instanceof Boolean flag) {
      return flag;
    }
    if (value instanceof Number number) {
      return number.doubleValue() != 0;
    }
    if (value instanceof String || value instanceof Collection || value instanceof Map) {
      return !items(value).isEmpty();
    }
    return value != null && !value.equals(NONE);
  }

  /** Returns what a loop over the value goes through. */
  public static List<Object> items(Object value) {
    List<Object> items = new ArrayList<>();
    if (value instanceof String text) {
      text.codePoints().forEach(c -> items.add(Character.toString(c)));
    } else if (value instanceof Map<?, ?> map) {
      items.addAll(map.keySet());
    } else if (value instanceof Collection<?> collection) {
      items.addAll(collection);
    } else {
      throw wrongType("a list, a map or a string", value);
    }
    return items;
  }

  public static boolean isInteger(Object value) {
    return value instanceof Long || value instanceof Integer;
  }

  public static long integer(Object value) {
    if (!isInteger(value)) {
      throw wrongType("a whole number", value);
    }
    return ((Number) value).longValue();
  }

  public static double number(Object value) {
    if (!(value instanceof Number number)) {
      throw wrongType("a number", value);
    }
    return number.doubleValue();
  }

  public static String text(Object value) {
    if (!(value instanceof String text)) {
      throw wrongType("a string", value);
    }
    return text;
  }

  public static IllegalArgumentException wrongType(String wanted, Object value) {
    return new IllegalArgumentException("This needs " + wanted + ", but has " + typeOf(value));
  }

  /** Names a value for a message. */
  public static String typeOf(Object value) {
    if (value instanceof String) {
      return "the string " + repr(value);
    }
    if (value instanceof Number) {
      return "the number " + str(value);
    }
    if (value instanceof Boolean || value.equals(NONE)) {
      return str(value);
    }
    if (value instanceof Collection || value instanceof Map) {
      return value instanceof Map ? "a map" : "a list";
    }
    if (value instanceof Moment || value instanceof TimeSpan) {
      return value instanceof Moment ? "a time" : "a span of time";
    }
    return "a function or another of Jinja's own objects";
  }
}
