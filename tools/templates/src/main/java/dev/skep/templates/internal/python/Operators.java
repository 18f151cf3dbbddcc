package dev.skep.templates.internal.python;

import static dev.skep.templates.internal.python.Python.integer;
import static dev.skep.templates.internal.python.Python.isTrue;
import static dev.skep.templates.internal.python.Python.number;
import static dev.skep.templates.internal.python.Python.str;
import static dev.skep.templates.internal.python.Python.text;
import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Python's operators. They never turn a string into a number or back. */
public final class Operators {
  private Operators() {}

  public static Object apply(String operator, Object left, Object right) {
    return switch (operator) {
      case "==" -> equal(left, right);
      case "!=" -> !equal(left, right);
      case "<" -> compare(left, right) < 0;
      case "<=" -> compare(left, right) <= 0;
      case ">" -> compare(left, right) > 0;
      case ">=" -> compare(left, right) >= 0;
      case "in" -> contains(right, left);
      case "not in" -> !contains(right, left);
      case "~" -> str(left) + str(right);
      default ->
          Python.isNumber(left) && Python.isNumber(right)
              ? arithmetic(operator, left, right)
              : onObjects(operator, left, right);
    };
  }

  /** Applies a plus or a minus in front of a value, given as the factor 1 or -1. */
  public static Object signed(Object value, long factor) {
    if (value instanceof TimeSpan span && factor < 0) {
      return span.times(factor);
    }
    return value instanceof Double number
        ? (Object) (number * factor)
        : (Object) Math.multiplyExact(integer(value), factor);
  }

  private static Object arithmetic(String operator, Object left, Object right) {
    if (!isTrue(right) && List.of("/", "//", "%").contains(operator)) {
      throw new IllegalArgumentException("This divides by zero");
    }
    if (!(left instanceof Double) && !(right instanceof Double) && !operator.equals("/")) {
      long a = integer(left);
      long b = integer(right);
      return switch (operator) {
        case "+" -> Math.addExact(a, b);
        case "-" -> Math.subtractExact(a, b);
        case "*" -> Math.multiplyExact(a, b);
        case "//" -> b == -1 ? Math.negateExact(a) : Math.floorDiv(a, b);
        default -> Math.floorMod(a, b);
      };
    }
    double a = number(left);
    double b = number(right);
    // The remainder has the sign of the divisor, and the whole quotient follows from the remainder.
    boolean wraps = a % b != 0 && (a < 0) != (b < 0);
    return switch (operator) {
      case "+" -> a + b;
      case "-" -> a - b;
      case "*" -> a * b;
      case "/" -> a / b;
      case "//" -> Math.copySign(Math.rint((a - a % b) / b - (wraps ? 1 : 0)), a / b);
      default -> Math.copySign(wraps ? a % b + b : a % b, b);
    };
  }

  private static Object onObjects(String operator, Object left, Object right) {
    boolean plus = operator.equals("+");
    boolean minus = operator.equals("-");
    boolean times = operator.equals("*");
    if (plus && left instanceof String a && right instanceof String b) {
      return a + b;
    }
    if (plus && left instanceof List<?> a && right instanceof List<?> b && areAlike(a, b)) {
      return Members.like(a, Stream.concat(a.stream(), b.stream()).toList());
    }
    if ((plus || minus) && left instanceof DateTime time && right instanceof TimeSpan span) {
      return time.plus(plus ? span : span.times(-1));
    }
    if (minus && left instanceof DateTime later && right instanceof DateTime earlier) {
      return later.since(earlier);
    }
    if (times && left instanceof TimeSpan span) {
      return span.times(integer(right));
    }
    if (times && left instanceof String text) {
      int count = Math.toIntExact(Math.max(0, integer(right)));
      Python.checkSize((long) count * text.length());
      return text.repeat(count);
    }
    if ((times && Python.isNumber(left))
        || (plus && left instanceof TimeSpan && right instanceof DateTime)) {
      return onObjects(operator, right, left);
    }
    if (operator.equals("%") && left instanceof String format) {
      return TextFormats.percent(format, right instanceof Tuple all ? all : List.of(right));
    }
    throw new IllegalArgumentException(
        "Cannot use %s on %s and %s"
            .formatted(operator, Python.typeOf(left), Python.typeOf(right)));
  }

  /** A tuple is never equal to a list, and cannot be joined to one. */
  private static boolean areAlike(List<?> a, List<?> b) {
    return a instanceof Tuple == b instanceof Tuple;
  }

  public static boolean equal(Object left, Object right) {
    if (left instanceof List<?> a && right instanceof List<?> b) {
      return areAlike(a, b) && a.size() == b.size() && mismatch(a, b) == a.size();
    }
    if (left instanceof Map<?, ?> a && right instanceof Map<?, ?> b) {
      return a.keySet().equals(b.keySet())
          && a.keySet().stream()
              .allMatch(key -> equal(requireNonNull(a.get(key)), requireNonNull(b.get(key))));
    }
    if ((Python.isNumber(left) && Python.isNumber(right))
        || !Python.isData(left)
        || !Python.isData(right)) {
      boolean againstNone = (left instanceof DateTime && right.equals(Python.NONE));
      return !againstNone && compare(left, right) == 0;
    }
    // Python would say no, but only because the test has given a variable the wrong type.
    if (((left instanceof String && Python.isNumber(right))
            || (right instanceof String && Python.isNumber(left)))
        && str(left).equalsIgnoreCase(str(right))) {
      throw mixedTypes(left, right);
    }
    return left.equals(right);
  }

  static IllegalArgumentException mixedTypes(Object left, Object right) {
    return new IllegalArgumentException(
        "This compares %s with %s. Give the variable the type that it has in production"
            .formatted(Python.typeOf(left), Python.typeOf(right)));
  }

  private static int mismatch(List<?> a, List<?> b) {
    int i = 0;
    while (i < a.size() && i < b.size() && equal(a.get(i), b.get(i))) {
      i++;
    }
    return i;
  }

  public static int compare(Object left, Object right) {
    if (Python.isNumber(left) && Python.isNumber(right)) {
      // Adding zero makes the two zeros equal.
      return left instanceof Double || right instanceof Double
          ? Double.compare(number(left) + 0.0, number(right) + 0.0)
          : Long.compare(integer(left), integer(right));
    }
    if (left instanceof String a && right instanceof String b) {
      return Arrays.compare(a.codePoints().toArray(), b.codePoints().toArray());
    }
    if (left instanceof List<?> a && right instanceof List<?> b && areAlike(a, b)) {
      int i = mismatch(a, b);
      return i < a.size() && i < b.size() ? compare(a.get(i), b.get(i)) : a.size() - b.size();
    }
    if (left instanceof DateTime a && right instanceof DateTime b) {
      return a.since(b).exact().compareTo(Duration.ZERO);
    }
    throw new IllegalArgumentException(
        "Cannot compare %s with %s".formatted(Python.typeOf(left), Python.typeOf(right)));
  }

  private static boolean contains(Object container, Object item) {
    if (container instanceof String text) {
      return text.contains(text(item));
    }
    if (container instanceof Map<?, ?> map) {
      return Members.get(map, item) != null;
    }
    if (!(container instanceof List) && !(container instanceof Generator)) {
      var unused = Python.key(item);
    }
    return Python.stream(container).anyMatch(one -> equal(one, item));
  }
}
