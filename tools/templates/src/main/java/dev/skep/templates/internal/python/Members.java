package dev.skep.templates.internal.python;

import static java.util.stream.Collectors.joining;

import com.hubspot.jinjava.util.ForLoop;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The attributes, items and methods that a template can reach. None is found by reflection. */
public final class Members {
  private Members() {}

  /** Returns {@code owner.name}, or null. As in Jinja, a method hides a map's key of its name. */
  public static @Nullable Object attribute(Object owner, String name) {
    if (owner instanceof String text) {
      return ofString(text, name);
    }
    if (owner instanceof Map<?, ?> map) {
      Callable method = ofMap(map, name);
      return method == null ? map.get(name) : method;
    }
    if (owner instanceof List<?> list) {
      return ofList(list, name);
    }
    if (owner instanceof ForLoop loop) {
      return ofLoop(loop, name);
    }
    if (owner instanceof TimeSpan span) {
      return span.attribute(name);
    }
    if (owner.equals(Moment.CLASS)) {
      return Moment.classAttribute(name);
    }
    return owner instanceof Moment time ? time.attribute(name) : null;
  }

  /** Returns {@code owner[key]}, or null. */
  public static @Nullable Object item(Object owner, Object key) {
    if (owner instanceof Map<?, ?> map) {
      return map.get(Python.str(key));
    }
    if (key instanceof String name) {
      return attribute(owner, name);
    }
    List<?> items = owner instanceof List<?> list ? list : Python.items(owner);
    long index = Python.integer(key) + (Python.integer(key) < 0 ? items.size() : 0);
    return index >= 0 && index < items.size() ? items.get((int) index) : null;
  }

  /** Returns {@code owner[from:to]}, where null is an end that is left out. */
  public static Object slice(Object owner, @Nullable Object from, @Nullable Object to) {
    if (owner instanceof Map) {
      throw Python.wrongType("a list or a string", owner);
    }
    List<Object> items = Python.items(owner);
    int start = from == null ? 0 : bound(from, items.size());
    int end = to == null ? items.size() : bound(to, items.size());
    List<Object> part = new ArrayList<>(items.subList(start, Math.max(start, end)));
    if (owner instanceof String) {
      return part.stream().map(Python::text).collect(joining());
    }
    return owner instanceof Tuple ? new Tuple(part) : part;
  }

  private static int bound(Object index, int size) {
    long at = Python.integer(index);
    return (int) Math.max(0, Math.min(size, at < 0 ? at + size : at));
  }

  static Callable noArguments(Supplier<Object> result) {
    return arguments -> {
      var unused = arguments.named();
      return result.get();
    };
  }

  private static @Nullable Callable ofString(String text, String name) {
    return switch (name) {
      case "upper" -> noArguments(() -> text.toUpperCase(Locale.ROOT));
      case "lower" -> noArguments(() -> text.toLowerCase(Locale.ROOT));
      case "isdigit" -> noArguments(() -> text.matches("\\d+"));
      case "strip", "lstrip", "rstrip" -> given -> strip(text, name, given.named("chars"));
      case "startswith" -> given -> text.startsWith(Python.text(given.only("prefix")));
      case "endswith" -> given -> text.endsWith(Python.text(given.only("suffix")));
      case "zfill" ->
          given -> TextFormats.zeroFilled(text, given.named("width").integer("width", 0));
      case "format" -> given -> TextFormats.braces(text, given);
      case "join" ->
          given ->
              Python.items(given.only("items")).stream().map(Python::text).collect(joining(text));
      case "replace" ->
          given -> {
            Arguments arguments = given.named("old", "new");
            return text.replace(arguments.text("old"), arguments.text("new"));
          };
      case "split" -> given -> split(text, given.named("sep", "maxsplit"));
      default -> null;
    };
  }

  private static String strip(String text, String method, Arguments arguments) {
    String dropped = arguments.has("chars") ? arguments.text("chars") : " \t\n\r\f";
    int start = 0;
    int end = text.length();
    while (!method.equals("rstrip") && start < end && dropped.indexOf(text.charAt(start)) >= 0) {
      start++;
    }
    while (!method.equals("lstrip") && start < end && dropped.indexOf(text.charAt(end - 1)) >= 0) {
      end--;
    }
    return text.substring(start, end);
  }

  private static List<Object> split(String text, Arguments arguments) {
    int most = arguments.integer("maxsplit", -1);
    int limit = most < 0 ? -1 : most + 1;
    if (arguments.has("sep")) {
      return new ArrayList<>(List.of(text.split(Pattern.quote(arguments.text("sep")), limit)));
    }
    List<Object> words = new ArrayList<>(List.of(text.stripLeading().split("\\s+", limit)));
    words.remove("");
    return words;
  }

  @SuppressWarnings("unchecked") // A template's lists hold any object.
  private static @Nullable Callable ofList(List<?> list, String name) {
    return switch (name) {
      case "append" -> given -> change(() -> ((List<Object>) list).add(given.only("item")));
      case "extend" ->
          given -> change(() -> ((List<Object>) list).addAll(Python.items(given.only("items"))));
      default -> null;
    };
  }

  @SuppressWarnings("unchecked") // A template's maps hold any object.
  private static @Nullable Callable ofMap(Map<?, ?> map, String name) {
    return switch (name) {
      case "keys" -> noArguments(() -> new ArrayList<>(map.keySet()));
      case "values" -> noArguments(() -> new ArrayList<>(map.values()));
      case "items" -> noArguments(() -> pairs(map));
      case "get" ->
          given -> {
            Arguments arguments = given.named("key", "default");
            Object value = item(map, arguments.get("key"));
            return value == null ? arguments.get("default", Python.NONE) : value;
          };
      case "update" ->
          given ->
              change(
                  () -> {
                    if (!(given.only("other") instanceof Map<?, ?> other)) {
                      throw Python.wrongType("a map", given.only("other"));
                    }
                    ((Map<Object, Object>) map).putAll(other);
                  });
      default -> null;
    };
  }

  public static List<Object> pairs(Map<?, ?> map) {
    List<Object> pairs = new ArrayList<>();
    map.forEach((key, value) -> pairs.add(new Tuple(List.of(key, value))));
    return pairs;
  }

  private static Object change(Runnable change) {
    change.run();
    return Python.NONE;
  }

  private static @Nullable Object ofLoop(ForLoop loop, String name) {
    return switch (name) {
      case "index" -> loop.getIndex();
      case "index0" -> loop.getIndex0();
      case "revindex" -> loop.getLength() - loop.getIndex0();
      case "revindex0" -> loop.getLength() - loop.getIndex();
      case "first" -> loop.isFirst();
      case "last" -> loop.isLast();
      case "length" -> loop.getLength();
      case "cycle" -> (Callable) given -> loop.cycle(given.positional().toArray());
      default -> null;
    };
  }
}
