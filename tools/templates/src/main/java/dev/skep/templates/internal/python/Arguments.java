package dev.skep.templates.internal.python;

import static dev.skep.templates.internal.python.Python.isTrue;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The arguments of a call, by position and by keyword. */
public record Arguments(List<Object> positional, Map<String, Object> keywords) {

  public static Arguments of(Object... positional) {
    return new Arguments(List.of(positional), Map.of());
  }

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

  /** Refuses any argument. */
  public void requireNone() {
    var unused = named();
  }

  /** As {@link #named}, for the many functions of Python that take no keywords. */
  public Arguments unnamed(String first, String... others) {
    return new Arguments(unnamed(), Map.of())
        .named(Stream.concat(Stream.of(first), Stream.of(others)).toArray(String[]::new));
  }

  public List<Object> unnamed() {
    if (!keywords.isEmpty()) {
      throw new IllegalArgumentException("This call takes no arguments by name");
    }
    return positional;
  }

  /** Returns the argument of a function that takes just one, and not by name. */
  public Object only() {
    if (unnamed().size() != 1) {
      throw new IllegalArgumentException("This call takes one argument");
    }
    return positional.get(0);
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
    return Math.toIntExact(Python.integer(get(name, (long) otherwise)));
  }

  public boolean isOn(String name) {
    return isTrue(get(name, false));
  }
}
