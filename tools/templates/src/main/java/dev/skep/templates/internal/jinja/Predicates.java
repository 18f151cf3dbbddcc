package dev.skep.templates.internal.jinja;

import dev.skep.templates.internal.python.Arguments;
import dev.skep.templates.internal.python.Operators;
import dev.skep.templates.internal.python.Python;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Jinja's tests, as in {@code x is defined}. */
final class Predicates {
  private static final Map<String, String> OPERATORS =
      Map.of(
          "eq",
          "==",
          "equalto",
          "==",
          "ne",
          "!=",
          "lt",
          "<",
          "lessthan",
          "<",
          "le",
          "<=",
          "gt",
          ">",
          "greaterthan",
          ">",
          "ge",
          ">=");

  private Predicates() {}

  /** Tests a value, which is null if it is not defined. */
  static boolean test(String name, @Nullable Object value, Arguments arguments) {
    if (name.matches("(un)?defined")) {
      return (value != null) == name.equals("defined");
    }
    if (value == null) {
      throw new IllegalArgumentException("The value of the test " + name + " is not defined");
    }
    return switch (name) {
      case "none" -> value.equals(Python.NONE);
      case "true", "false" -> value.equals(Boolean.valueOf(name));
      case "boolean" -> value instanceof Boolean;
      case "string" -> value instanceof String;
      case "number" -> value instanceof Number || value instanceof Boolean;
      case "integer" -> Python.isInteger(value);
      case "float" -> value instanceof Double;
      case "mapping" -> value instanceof Map;
      case "iterable", "sequence" ->
          value instanceof List || value instanceof Map || value instanceof String;
      case "even", "odd" -> (Python.integer(value) % 2 == 0) == name.equals("even");
      case "divisibleby" -> !Python.isTrue(Operators.apply("%", value, arguments.only("num")));
      default -> {
        String operator = OPERATORS.getOrDefault(name, name);
        if (!operator.equals("in") && !OPERATORS.containsValue(operator)) {
          throw new IllegalArgumentException("Skep does not have the test " + name);
        }
        yield Python.isTrue(Operators.apply(operator, value, arguments.only("other")));
      }
    };
  }
}
