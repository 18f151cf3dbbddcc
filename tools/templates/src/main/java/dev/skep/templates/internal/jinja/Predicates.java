package dev.skep.templates.internal.jinja;

import static dev.skep.templates.internal.python.Python.integer;
import static dev.skep.templates.internal.python.Python.isTrue;

import dev.skep.templates.internal.python.Arguments;
import dev.skep.templates.internal.python.DateTime;
import dev.skep.templates.internal.python.Markup;
import dev.skep.templates.internal.python.Operators;
import dev.skep.templates.internal.python.Python;
import dev.skep.templates.internal.python.Undefined;
import java.util.List;
import java.util.Map;

/** Jinja's tests, as in {@code x is defined}. */
final class Predicates {
  /** Each operator, and the other names of its test. */
  private static final List<String> COMPARISONS =
      List.of(
          "==|eq|equalto", "!=|ne", "<|lt|lessthan", "<=|le", ">|gt|greaterthan", ">=|ge", "in|in");

  private static final String OTHERS =
      "(un)?defined|none|true|false|boolean|string|number|integer|float|mapping|iterable|sequence|even|odd|divisibleby|callable|escaped|filter|test|lower|upper|sameas";

  private Predicates() {}

  /** Whether Jinja has this test, even if Skep does not. */
  static boolean exists(String name) {
    return name.matches(OTHERS) || COMPARISONS.stream().anyMatch(name::matches);
  }

  static boolean test(String name, Object value, Arguments given) {
    for (String names : COMPARISONS) {
      if (name.matches(names)) {
        return isTrue(Operators.apply(names.substring(0, names.indexOf('|')), value, given.only()));
      }
    }
    if (name.equals("divisibleby")) {
      return Operators.equal(Operators.apply("%", value, given.only()), 0L);
    }
    given.requireNone();
    if (name.matches("(un)?defined")) {
      return value instanceof Undefined == name.equals("undefined");
    }
    boolean isPlain = Python.isData(value) || value instanceof DateTime;
    if (value instanceof Undefined || (name.matches("iterable|sequence") && !isPlain)) {
      throw Python.wrongType("a plain value", value);
    }
    return switch (name) {
      case "none" -> value.equals(Python.NONE);
      case "true", "false" -> value.equals(Boolean.valueOf(name));
      case "boolean" -> value instanceof Boolean;
      case "string" -> value instanceof String || value instanceof Markup;
      case "number" -> Python.isNumber(value);
      case "integer" -> value instanceof Long;
      case "float" -> value instanceof Double;
      case "mapping" -> value instanceof Map;
      case "iterable", "sequence" ->
          value instanceof List || value instanceof Map || value instanceof String;
      case "even", "odd" -> (integer(value) % 2 == 0) == name.equals("even");
      default -> throw Python.unsupported("the test " + name);
    };
  }
}
