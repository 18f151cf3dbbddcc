package dev.skep.templates.internal.python;

import static dev.skep.templates.internal.python.Python.integer;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.util.AbstractCollection;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The attributes, items and methods that a template can reach. None is found by reflection. */
public final class Members {
  /** Python's other attributes of a map. Skep must not take them for names that are not defined. */
  private static final Pattern OF_MAPS =
      Pattern.compile("clear|copy|fromkeys|pop|popitem|setdefault");

  /** The same for strings, lists and numbers. */
  private static final Pattern OF_OTHERS =
      Pattern.compile(
          "as_integer_ratio|bit_count|bit_length|casefold|center|clear|conjugate|copy|count|denominator|encode|expandtabs|r?find|format_map|from_bytes|from_number|fromhex|hex|imag|r?index|insert|is(_integer|alnum|alpha|ascii|decimal|identifier|lower|numeric|printable|space|title|upper)|[lr]just|maketrans|numerator|r?partition|pop|real|remove(prefix|suffix)?|reverse|rsplit|sort|splitlines|swapcase|title|to_bytes|translate");

  private Members() {}

  /** Returns {@code owner.name}, or null. As in Jinja, a method hides a map's key of its name. */
  @SuppressWarnings("unchecked") // A template's lists and maps hold any object.
  public static @Nullable Object attribute(Object owner, String name) {
    Object found = null;
    if (owner instanceof PythonObject object) {
      found = object.attribute(name);
    } else if (owner instanceof Map<?, ?> map) {
      found = ofMap((Map<Object, Object>) map, name);
    } else if (owner instanceof String text) {
      found = Strings.method(text, name);
    } else if (owner instanceof ArrayList<?> list && name.matches("append|extend")) {
      found = (Callable) given -> grow((List<Object>) list, name, given.only());
    } else if (!(owner instanceof List) && !Python.isNumber(owner) && !owner.equals(Python.NONE)) {
      throw lacks(owner, name);
    }
    boolean isBuiltIn = !(owner instanceof Map) && !(owner instanceof PythonObject);
    if (name.startsWith("__")
        || (found == null && isBuiltIn && OF_OTHERS.matcher(name).matches())) {
      throw lacks(owner, name);
    }
    return found == null ? null : Python.checked(found);
  }

  /** Does a list's {@code append} or {@code extend}. */
  private static Object grow(List<Object> list, String method, Object argument) {
    list.addAll(method.equals("append") ? List.of(argument) : Python.items(argument));
    Python.checkSize(100L * list.size());
    return Python.NONE;
  }

  static IllegalArgumentException lacks(Object owner, String name) {
    return Python.unsupported("the attribute %s for %s".formatted(name, Python.typeOf(owner)));
  }

  /** Returns {@code owner[key]}, or null. */
  public static @Nullable Object item(Object owner, Object key) {
    Object found = owner instanceof Map<?, ?> map ? get(map, key) : null;
    if (found == null && key instanceof String name) {
      return attribute(owner, name);
    }
    if (owner instanceof Map) {
      return found;
    }
    List<?> items = sequence(owner);
    long index = integer(key) + (integer(key) < 0 ? items.size() : 0);
    return index >= 0 && index < items.size() ? items.get((int) index) : null;
  }

  static @Nullable Object get(Map<?, ?> map, Object key) {
    Object found = map.get(Python.key(key));
    if (found == null && key instanceof Long && map.containsKey(key.toString())) {
      throw Operators.mixedTypes(key, key.toString());
    }
    if (found == null
        && key instanceof String text
        && text.matches("0|[1-9]\\d{0,17}")
        && map.containsKey(Long.valueOf(text))) {
      throw Operators.mixedTypes(key, Long.valueOf(text));
    }
    return found;
  }

  private static List<?> sequence(Object owner) {
    if (!(owner instanceof List) && !(owner instanceof String)) {
      throw Python.wrongType("a list or a string", owner);
    }
    return owner instanceof List<?> list ? list : Python.items(owner);
  }

  /** Returns {@code owner[from:to]}, where None is an end that is left out. */
  public static Object slice(Object owner, Object from, Object to) {
    List<?> items = sequence(owner);
    int start = from.equals(Python.NONE) ? 0 : bound(from, items.size());
    int end = to.equals(Python.NONE) ? items.size() : bound(to, items.size());
    return like(owner, items.subList(start, Math.max(start, end)));
  }

  private static int bound(Object index, int size) {
    long at = integer(index);
    return (int) Math.max(0, Math.min(size, at < 0 ? at + size : at));
  }

  /** Returns the items as a string, a tuple or a list, whichever the model is. */
  static Object like(Object model, List<?> items) {
    if (model instanceof String) {
      return items.stream().map(Python::text).collect(joining());
    }
    return model instanceof Tuple ? new Tuple(items) : new ArrayList<Object>(items);
  }

  private static @Nullable Object ofMap(Map<Object, Object> map, String name) {
    if (OF_MAPS.matcher(name).matches()) {
      throw lacks(map, name);
    }
    return switch (name) {
      case "keys" -> Callable.of(map::keySet);
      case "values" -> Callable.of(map::values);
      case "items" -> Callable.of(() -> pairs(map));
      case "get" ->
          (Callable)
              given -> {
                Arguments arguments = given.unnamed("key", "default");
                return Objects.requireNonNullElse(
                    get(map, arguments.get("key")), arguments.get("default", Python.NONE));
              };
      case "update" ->
          (Callable)
              given -> {
                map.putAll(dict(given));
                return Python.NONE;
              };
      default -> map.get(name);
    };
  }

  /** Python's {@code dict}, which takes a map or pairs, and keywords. */
  public static Map<Object, Object> dict(Arguments given) {
    Map<Object, Object> map = new LinkedHashMap<>();
    Object first =
        given.positional().isEmpty()
            ? List.of()
            : Arguments.of(given.positional().toArray()).only();
    for (Object item : Python.items(first instanceof Map ? pairs(first) : first)) {
      if (!(item instanceof List<?> pair) || pair.size() != 2) {
        throw Python.wrongType("a key and a value", item);
      }
      if (!Python.key(pair.get(0)).equals(pair.get(0))) {
        throw Python.wrongType("a string or a whole number as a key", pair.get(0));
      }
      map.put(pair.get(0), pair.get(1));
    }
    map.putAll(given.keywords());
    return map;
  }

  /** Returns a view of a map's keys and values. */
  public static Collection<Object> pairs(Object value) {
    if (!(value instanceof Map<?, ?> map)) {
      throw Python.wrongType("a map", value);
    }
    return new AbstractCollection<>() {
      @Override
      public Iterator<Object> iterator() {
        return Python.stream(map)
            .<Object>map(key -> new Tuple(List.of(key, requireNonNull(map.get(key)))))
            .iterator();
      }

      @Override
      public int size() {
        return map.size();
      }
    };
  }
}
