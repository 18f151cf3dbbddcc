package dev.skep.templates.internal.python;

import static java.util.stream.Collectors.joining;

import dev.skep.script.Script;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;

/**
 * Python's rules for printing, testing and converting a value. A whole number is a {@code Long},
 * and a range or a view of a map is a {@code Collection} that is no {@code List}.
 */
public final class Python {
  public static final Object NONE = None.INSTANCE;

  /** A regular expression for one character of white space. */
  public static final String SPACE = "[\\p{IsWhite_Space}\\x1c-\\x1f]";

  private enum None {
    INSTANCE
  }

  private Python() {}

  public static boolean isSpace(int c) {
    return Character.isWhitespace(c) || Character.isSpaceChar(c) || c == 0x85;
  }

  public static String str(Object value) {
    if (value instanceof String || value instanceof DateTime) {
      return value.toString();
    }
    return value instanceof Markup markup
        ? markup.text()
        : value.equals(Undefined.EMPTY) ? "" : repr(value);
  }

  private static String repr(Object value) {
    if (value instanceof String text) {
      return Strings.quoted(text);
    }
    if (value instanceof Boolean flag) {
      return flag ? "True" : "False";
    }
    if (value instanceof Number) {
      return value instanceof Double number ? Numbers.print(number) : value.toString();
    }
    if (value instanceof List<?> items) {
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
    throw new IllegalArgumentException(
        "Skep cannot print %s here as Python would".formatted(typeOf(value)));
  }

  public static boolean isTrue(Object value) {
    if (value instanceof Undefined undefined && !value.equals(Undefined.EMPTY)) {
      throw undefined.error().get();
    }
    if (isNumber(value)) {
      return value instanceof Double number ? number != 0 : integer(value) != 0;
    }
    if (value instanceof String || value instanceof Markup || value instanceof Undefined) {
      return !str(value).isEmpty();
    }
    if (value instanceof Collection || value instanceof Map) {
      return stream(value).findAny().isPresent();
    }
    return value instanceof TimeSpan span ? !span.isZero() : !value.equals(NONE);
  }

  /** Returns what a loop over the value goes through. It notices if the loop changes the value. */
  public static Stream<Object> stream(Object value) {
    if (value instanceof String text) {
      return text.codePoints().mapToObj(Character::toString);
    }
    if (value instanceof Generator generator) {
      return generator.stream();
    }
    if (!((value instanceof Map<?, ?> map ? map.keySet() : value) instanceof Collection<?> items)) {
      throw wrongType("a list, a map or a string", value);
    }
    return StreamSupport.stream(
        Spliterators.<Object>spliteratorUnknownSize(items.iterator(), Spliterator.ORDERED), false);
  }

  public static List<Object> items(Object value) {
    return new ArrayList<>(stream(value).toList());
  }

  /** Returns a key of a map or a set in a form that is equal in Java where it is in Python. */
  public static Object key(Object value) {
    if (value instanceof Tuple items) {
      return new Tuple(items.stream().map(Python::key).toList());
    }
    if (isNumber(value)) {
      return value instanceof Double number && number % 1 != 0
          ? value
          : Numbers.toInteger(value).orElseThrow();
    }
    if (!(value instanceof String) && !value.equals(NONE)) {
      throw wrongType("a string, a number or a tuple", value);
    }
    return value;
  }

  /** Holds a result to Skep's limits, and makes a {@code Long} of an {@code Integer}. */
  public static Object checked(Object value) {
    if (value instanceof Double number && !Double.isFinite(number)) {
      throw new ArithmeticException();
    }
    checkSize(
        value instanceof String text
            ? text.length()
            : value instanceof List<?> list ? 100L * list.size() : 0);
    return value instanceof Integer number ? (Object) number.longValue() : value;
  }

  public static void checkSize(long characters) {
    if (characters > Script.MAX_SIZE) {
      throw new IllegalArgumentException(
          "This is over the limit of 100 MB of text, or of a million items in a list");
    }
  }

  /** Whether the value is of a type that JSON has. */
  public static boolean isData(Object value) {
    return value instanceof String
        || value instanceof List
        || value instanceof Map
        || isNumber(value)
        || value.equals(NONE);
  }

  /** In Python, True and False are the whole numbers 1 and 0. */
  public static boolean isNumber(Object value) {
    return value instanceof Number || value instanceof Boolean;
  }

  public static long integer(Object value) {
    if (!isNumber(value) || value instanceof Double) {
      throw wrongType("a whole number", value);
    }
    return value instanceof Number number ? number.longValue() : value.equals(true) ? 1 : 0;
  }

  public static double number(Object value) {
    if (!isNumber(value)) {
      throw wrongType("a number", value);
    }
    if (value instanceof Long whole && (whole > 1L << 53 || whole < -(1L << 53))) {
      throw new ArithmeticException();
    }
    return value instanceof Double number ? number : (double) integer(value);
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

  public static IllegalArgumentException unsupported(String what) {
    return new IllegalArgumentException("Skep does not have " + what);
  }

  /** Names a value for a message. If the value is not defined, that is the error to report. */
  static String typeOf(Object value) {
    if (value instanceof Undefined undefined) {
      throw undefined.error().get();
    }
    if (value instanceof String || isNumber(value) || value.equals(NONE)) {
      return (value instanceof String
              ? "the string "
              : value instanceof Number ? "the number " : "")
          + repr(value);
    }
    if (value instanceof List || value instanceof Map) {
      return value instanceof Map ? "a map" : value instanceof Tuple ? "a tuple" : "a list";
    }
    if (value instanceof DateTime || value instanceof TimeSpan) {
      return value instanceof DateTime time ? time.type() : "a span of time";
    }
    if (value instanceof Collection || value instanceof Generator) {
      return value instanceof Generator
          ? value.toString()
          : "a range or a view of a map (add '| list')";
    }
    return value instanceof Markup ? "the result of the filter safe" : "a function or an object";
  }
}
