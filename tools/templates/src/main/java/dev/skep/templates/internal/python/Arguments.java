package dev.skep.templates.internal.python;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The arguments of a call, by position and by keyword. */
public record Arguments(List<Object> positional, Map<String, Object> keywords) {

  /** Returns all of them by keyword, given the function's parameters in their order. */
  public Arguments named(String... parameters) {
    List<String> known = List.of(parameters);
    if (positional.size() > known.size() || !known.containsAll(keywords.keySet())) {
      throw new IllegalArgumentException(
          known.isEmpty()
              ? "This call takes no arguments"
              : "This call takes only the arguments " + String.join(", ", known));
    }
    Map<String, Object> all = new LinkedHashMap<>(keywords);
    for (int i = 0; i < positional.size(); i++) {
      if (all.put(known.get(i), positional.get(i)) != null) {
        throw new IllegalArgumentException("The argument " + known.get(i) + " is given twice");
      }
    }
    return new Arguments(List.of(), all);
  }

  public boolean has(String name) {
    return keywords.containsKey(name);
  }

  public Object get(String name) {
    Object value = keywords.get(name);
    if (value == null) {
      throw new IllegalArgumentException("This call needs the argument " + name);
    }
    return value;
  }

  public Object get(String name, Object otherwise) {
    return keywords.getOrDefault(name, otherwise);
  }

  public String text(String name) {
    return Python.text(get(name));
  }

  public int integer(String name, int otherwise) {
    return Math.toIntExact(Python.integer(get(name, otherwise)));
  }

  /** Returns the argument of a function that has just this one. */
  public Object only(String name) {
    return named(name).get(name);
  }
}
