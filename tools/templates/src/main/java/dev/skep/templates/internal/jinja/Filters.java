package dev.skep.templates.internal.jinja;

import static dev.skep.templates.internal.python.Python.items;
import static dev.skep.templates.internal.python.Python.str;
import static java.util.stream.Collectors.joining;

import dev.skep.templates.internal.python.Arguments;
import dev.skep.templates.internal.python.Callable;
import dev.skep.templates.internal.python.Members;
import dev.skep.templates.internal.python.Operators;
import dev.skep.templates.internal.python.Python;
import dev.skep.templates.internal.python.TextFormats;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Jinja's filters, as far as templates of SQL use them. Jinjava's print, round and convert values
 * as Java does, which would give other SQL than production's.
 *
 * @param more filters of the template's host, such as Airflow
 */
record Filters(Map<String, BiFunction<Object, Arguments, Object>> more) {

  /** Applies a filter to a value, which is null if it is not defined. */
  Object apply(String name, @Nullable Object value, Arguments given) {
    if (name.equals("default") || name.equals("d")) {
      Arguments arguments = given.named("default_value", "boolean");
      boolean missing = Python.isTrue(arguments.get("boolean", false)) && !Python.isTrue(value);
      return value == null || missing ? arguments.get("default_value", "") : value;
    }
    if (value == null) {
      throw new IllegalArgumentException("The value of the filter " + name + " is not defined");
    }
    BiFunction<Object, Arguments, Object> added = more.get(name);
    if (added != null) {
      return added.apply(value, given);
    }
    return switch (name) {
      case "string", "safe" -> str(value);
      case "upper", "lower", "replace" -> method(value, name, given);
      case "trim" -> method(value, "strip", given);
      case "capitalize" -> capitalized(str(value));
      case "format" -> TextFormats.percent(str(value), given.positional());
      case "indent" -> indented(str(value), given.named("width", "first"));
      case "int" -> toInteger(value, given.named("default"));
      case "float" -> toFloat(value, given.named("default"));
      case "abs" -> Python.number(value) < 0 ? Operators.negate(value) : value;
      case "round" -> rounded(value, given.named("precision", "method"));
      case "items" -> Members.pairs(map(value));
      case "dictsort" -> {
        var unused = given.named();
        yield sorted(Members.pairs(map(value)), new Arguments(List.of(), Map.of("attribute", 0)));
      }
      default -> onItems(name, value, given);
    };
  }

  private Object onItems(String name, Object value, Arguments given) {
    return switch (name) {
      case "list" -> items(value);
      case "length", "count" -> items(value).size();
      case "first" -> member(items(value), 0);
      case "last" -> member(items(value), -1);
      case "join" -> {
        Arguments arguments = given.named("d", "attribute");
        yield items(value).stream()
            .map(picker(arguments))
            .map(Python::str)
            .collect(joining(str(arguments.get("d", ""))));
      }
      case "sum" ->
          items(value).stream()
              .map(picker(given.named("attribute")))
              .reduce(0L, (a, b) -> Operators.apply("+", a, b));
      case "reverse" -> reversed(value);
      case "sort" -> sorted(items(value), given.named("reverse", "case_sensitive", "attribute"));
      case "min", "max" -> {
        Comparator<Object> order = order(given.named("case_sensitive", "attribute"));
        yield member(
            items(value).stream().sorted(name.equals("min") ? order : order.reversed()).toList(),
            0);
      }
      case "unique" -> {
        UnaryOperator<Object> key = key(given.named("case_sensitive", "attribute"));
        Set<Object> seen = new HashSet<>();
        yield kept(value, item -> seen.add(key.apply(item)));
      }
      case "map" -> mapped(value, given);
      case "select", "reject" ->
          kept(value, item -> passes(item, given.positional()) == name.equals("select"));
      case "selectattr", "rejectattr" -> {
        List<Object> all = given.positional();
        yield kept(
            value,
            item -> passes(find(item, member(all, 0)), rest(all)) == name.equals("selectattr"));
      }
      default -> throw new IllegalArgumentException("Skep does not have the filter " + name);
    };
  }

  private static Object method(Object value, String name, Arguments given) {
    return ((Callable) Objects.requireNonNull(Members.attribute(str(value), name))).call(given);
  }

  private static String capitalized(String text) {
    int first = Math.min(1, text.length());
    return text.substring(0, first).toUpperCase(Locale.ROOT)
        + text.substring(first).toLowerCase(Locale.ROOT);
  }

  private static String indented(String text, Arguments arguments) {
    String indent = " ".repeat(arguments.integer("width", 4));
    return (Python.isTrue(arguments.get("first", false)) ? indent : "")
        + text.replaceAll("\n(?=[^\n])", "\n" + indent);
  }

  private static Object toInteger(Object value, Arguments arguments) {
    if (str(value).strip().matches("[-+]?\\d{1,18}")) {
      return Long.valueOf(str(value).strip());
    }
    return toFloat(value, new Arguments(List.of(), Map.of("default", Python.NONE)))
            instanceof Double number
        ? (Object) number.longValue()
        : arguments.get("default", 0L);
  }

  private static Object toFloat(Object value, Arguments arguments) {
    String text = value instanceof Boolean flag ? (flag ? "1" : "0") : str(value).strip();
    return text.matches("[-+]?(\\d+\\.?\\d*|\\.\\d+)([eE][-+]?\\d+)?")
        ? Double.valueOf(text)
        : arguments.get("default", 0.0);
  }

  private static Object rounded(Object value, Arguments arguments) {
    int digits = arguments.integer("precision", 0);
    double number = Python.number(value);
    double scale = Math.pow(10, digits);
    return switch (str(arguments.get("method", "common"))) {
      case "ceil" -> Math.ceil(number * scale) / scale;
      case "floor" -> Math.floor(number * scale) / scale;
      case "common" ->
          Python.isInteger(value)
              ? (Object) TextFormats.rounded(number, digits).longValue()
              : (Object) TextFormats.rounded(number, digits).doubleValue();
      default -> throw new IllegalArgumentException("The method must be common, ceil or floor");
    };
  }

  private static Object reversed(Object value) {
    List<Object> items = items(value);
    Collections.reverse(items);
    return value instanceof String ? items.stream().map(Python::str).collect(joining()) : items;
  }

  private static List<Object> sorted(List<Object> items, Arguments arguments) {
    items.sort(
        Python.isTrue(arguments.get("reverse", false))
            ? order(arguments).reversed()
            : order(arguments));
    return items;
  }

  private static Comparator<Object> order(Arguments arguments) {
    return Comparator.comparing(key(arguments), Operators::compare);
  }

  /** By default, Jinja compares strings in any letter case. */
  private static UnaryOperator<Object> key(Arguments arguments) {
    boolean exact = Python.isTrue(arguments.get("case_sensitive", false));
    return item -> {
      Object key = picker(arguments).apply(item);
      return key instanceof String text && !exact ? text.toLowerCase(Locale.ROOT) : key;
    };
  }

  private static UnaryOperator<Object> picker(Arguments arguments) {
    return item -> arguments.has("attribute") ? member(item, arguments.get("attribute")) : item;
  }

  private List<Object> mapped(Object value, Arguments given) {
    List<Object> all = given.positional();
    List<Object> items = items(value);
    items.replaceAll(
        all.isEmpty()
            ? picker(given.named("attribute"))
            : item -> apply(str(all.get(0)), item, new Arguments(rest(all), given.keywords())));
    return items;
  }

  private static List<Object> kept(Object value, Predicate<Object> keep) {
    return new ArrayList<>(items(value).stream().filter(keep).toList());
  }

  private static boolean passes(@Nullable Object item, List<Object> test) {
    if (test.isEmpty() && item != null) {
      return Python.isTrue(item);
    }
    return Predicates.test(
        test.isEmpty() ? "true" : str(test.get(0)), item, new Arguments(rest(test), Map.of()));
  }

  private static List<Object> rest(List<Object> all) {
    return all.stream().skip(1).toList();
  }

  private static Map<?, ?> map(Object value) {
    if (!(value instanceof Map<?, ?> map)) {
      throw Python.wrongType("a map", value);
    }
    return map;
  }

  private static @Nullable Object find(Object owner, Object path) {
    if (!(path instanceof String names) || !names.contains(".")) {
      return Members.item(owner, path);
    }
    String[] parts = names.split("\\.", 2);
    return find(member(owner, parts[0]), parts[1]);
  }

  private static Object member(Object owner, Object path) {
    Object found = find(owner, path);
    if (found == null) {
      throw new IllegalArgumentException(
          "There is no item %s in %s".formatted(path, Python.typeOf(owner)));
    }
    return found;
  }
}
