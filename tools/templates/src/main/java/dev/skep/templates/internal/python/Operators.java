package dev.skep.templates.internal.python;

import static dev.skep.templates.internal.python.Python.integer;
import static dev.skep.templates.internal.python.Python.isInteger;
import static dev.skep.templates.internal.python.Python.number;

import dev.skep.script.Script;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Python's operators. Unlike Jinjava's, they never turn a string into a number or back. */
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
      case "~" -> Python.str(left) + Python.str(right);
      default ->
          left instanceof Number && right instanceof Number
              ? arithmetic(operator, left, right)
              : onObjects(operator, left, right);
    };
  }

  public static Object negate(Object value) {
    return value instanceof TimeSpan span ? span.times(-1) : arithmetic("-", 0L, value);
  }

  private static Object arithmetic(String operator, Object left, Object right) {
    if (number(right) == 0 && List.of("/", "//", "%").contains(operator)) {
      throw new IllegalArgumentException("This divides by zero");
    }
    if (isInteger(left) && isInteger(right) && !operator.equals("/")) {
      long a = integer(left);
      long b = integer(right);
      return switch (operator) {
        case "+" -> Math.addExact(a, b);
        case "-" -> Math.subtractExact(a, b);
        case "*" -> Math.multiplyExact(a, b);
        case "//" -> Math.floorDiv(a, b);
        default -> Math.floorMod(a, b);
      };
    }
    double a = number(left);
    double b = number(right);
    return switch (operator) {
      case "+" -> a + b;
      case "-" -> a - b;
      case "*" -> a * b;
      case "/" -> a / b;
      case "//" -> Math.floor(a / b);
      default -> a % b == 0 || (a < 0) == (b < 0) ? a % b : a % b + b;
    };
  }

  private static Object onObjects(String operator, Object left, Object right) {
    boolean plus = operator.equals("+");
    boolean minus = operator.equals("-");
    if (plus && left instanceof String a && right instanceof String b) {
      return a + b;
    }
    if (plus && left instanceof List<?> a && right instanceof List<?> b) {
      List<Object> both = new ArrayList<>(a);
      both.addAll(b);
      return a instanceof Tuple ? new Tuple(both) : both;
    }
    if ((plus || minus) && left instanceof Moment time && right instanceof TimeSpan span) {
      return time.plus(plus ? span : span.times(-1));
    }
    if (minus && left instanceof Moment later && right instanceof Moment earlier) {
      return later.since(earlier);
    }
    if (operator.equals("*") && left instanceof TimeSpan span) {
      return span.times(Math.toIntExact(integer(right)));
    }
    if (operator.equals("*")
        && left instanceof String text
        && integer(right) <= Script.MAX_SIZE / (text.length() + 1)) {
      return text.repeat((int) Math.max(0, integer(right)));
    }
    if (operator.equals("%") && left instanceof String format) {
      return TextFormats.percent(format, right instanceof Tuple all ? all : List.of(right));
    }
    throw new IllegalArgumentException(
        "Cannot use %s on %s and %s"
            .formatted(operator, Python.typeOf(left), Python.typeOf(right)));
  }

  public static boolean equal(Object left, Object right) {
    if ((left instanceof Number && right instanceof Number)
        || (left instanceof Moment && right instanceof Moment)) {
      return compare(left, right) == 0;
    }
    if (left instanceof List<?> a && right instanceof List<?> b) {
      return a.size() == b.size()
          && IntStream.range(0, a.size()).allMatch(i -> equal(a.get(i), b.get(i)));
    }
    // Python would say no, but only because the test has given a variable the wrong type.
    if ((left instanceof String) != (right instanceof String)
        && List.of(left, right).stream()
            .anyMatch(one -> one instanceof Number || one instanceof Boolean)
        && Python.str(left).equalsIgnoreCase(Python.str(right))) {
      throw new IllegalArgumentException(
          "This compares %s with %s. Give the variable the type that it has in production"
              .formatted(Python.typeOf(left), Python.typeOf(right)));
    }
    if ((left instanceof Boolean && right instanceof Number)
        || (left instanceof Number && right instanceof Boolean)) {
      return zeroOrOne(left) == zeroOrOne(right);
    }
    return left.equals(right);
  }

  private static double zeroOrOne(Object value) {
    return value instanceof Boolean flag ? (flag ? 1 : 0) : number(value);
  }

  public static int compare(Object left, Object right) {
    if (isInteger(left) && isInteger(right)) {
      return Long.compare(integer(left), integer(right));
    }
    if (left instanceof Number && right instanceof Number) {
      return Double.compare(number(left) + 0.0, number(right) + 0.0);
    }
    if (left instanceof String a && right instanceof String b) {
      return a.compareTo(b);
    }
    if (left instanceof Moment a && right instanceof Moment b) {
      return a.time().toInstant().compareTo(b.time().toInstant());
    }
    throw new IllegalArgumentException(
        "Cannot compare %s with %s".formatted(Python.typeOf(left), Python.typeOf(right)));
  }

  private static boolean contains(Object container, Object item) {
    if (container instanceof String text) {
      return text.contains(Python.text(item));
    }
    if (container instanceof Map<?, ?> map) {
      return map.containsKey(Python.str(item));
    }
    return Python.items(container).stream().anyMatch(one -> equal(one, item));
  }
}
