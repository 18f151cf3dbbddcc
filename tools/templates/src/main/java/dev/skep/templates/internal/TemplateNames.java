package dev.skep.templates.internal;

import dev.skep.script.Hint;
import dev.skep.templates.internal.python.Python;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Turns a test's variables into the names that a template sees. Dots in a name nest. */
final class TemplateNames {
  private TemplateNames() {}

  /** Returns a copy that the template may change. */
  static Map<Object, Object> of(Map<String, String> variables, Map<String, Object> values) {
    Map<Object, Object> names = new LinkedHashMap<>();
    new TreeMap<>(values).forEach((name, value) -> put(names, name, python(value), true));
    new TreeMap<>(variables).forEach((name, text) -> put(names, name, typed(text), false));
    return names;
  }

  /** Says how to define a name. */
  static Hint remedy(String name) {
    return new Hint(
        "Give the test the variable %s, with setHiveVarValue or the builder.".formatted(name),
        "Give the test %s under 'variables', or with --hivevar %1$s=...".formatted(name));
  }

  @SuppressWarnings("unchecked") // All maps in the names are made here.
  private static void put(Map<Object, Object> names, String name, Object value, boolean replace) {
    String[] path = name.split("\\.", 2);
    Object key = names.containsKey(typed(path[0])) ? typed(path[0]) : path[0];
    if (path.length == 1 && (replace || !names.containsKey(key))) {
      names.put(key, value);
    } else if (path.length == 2
        && names.computeIfAbsent(key, any -> new LinkedHashMap<>()) instanceof Map<?, ?> inner) {
      put((Map<Object, Object>) inner, path[1], value, replace);
    }
  }

  /** A variable has no type, and "false" would be true as a string. */
  private static Object typed(String text) {
    if (text.matches("0|-?[1-9]\\d{0,17}")) {
      return Long.valueOf(text);
    }
    return text.matches("[Tt]rue|[Ff]alse") ? Boolean.valueOf(text) : text;
  }

  private static Object python(@Nullable Object value) {
    if (value instanceof Map<?, ?> map) {
      Map<Object, Object> copy = new LinkedHashMap<>();
      map.forEach(
          (key, item) ->
              copy.put(
                  key instanceof Long || key instanceof Integer ? python(key) : String.valueOf(key),
                  python(item)));
      return copy;
    }
    if (value instanceof Collection<?> items) {
      List<Object> copy = new ArrayList<>();
      items.forEach(item -> copy.add(python(item)));
      return copy;
    }
    if (value instanceof Double || value instanceof Float || value instanceof BigDecimal) {
      return Double.valueOf(value.toString());
    }
    if (value instanceof Long || value instanceof Integer || value instanceof Short) {
      return ((Number) value).longValue();
    }
    return value == null ? Python.NONE : value instanceof Boolean ? value : value.toString();
  }
}
