package dev.skep.templates.internal.jinja;

import static dev.skep.templates.internal.python.Python.integer;
import static dev.skep.templates.internal.python.Python.isTrue;
import static dev.skep.templates.internal.python.Python.number;
import static dev.skep.templates.internal.python.Python.str;
import static dev.skep.templates.internal.python.Python.text;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.skep.templates.internal.python.Arguments;
import dev.skep.templates.internal.python.Generator;
import dev.skep.templates.internal.python.Markup;
import dev.skep.templates.internal.python.Members;
import dev.skep.templates.internal.python.Numbers;
import dev.skep.templates.internal.python.Operators;
import dev.skep.templates.internal.python.Python;
import dev.skep.templates.internal.python.Strings;
import dev.skep.templates.internal.python.TextFormats;
import dev.skep.templates.internal.python.Undefined;
import java.math.BigDecimal;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Jinja's filters, as far as templates of SQL use them.
 *
 * @param more filters of the template's host, such as Airflow
 */
record Filters(Map<String, BiFunction<Object, Arguments, Object>> more) {
  private static final Pattern IN_JINJA =
      Pattern.compile(
          "abs|attr|batch|capitalize|center|count|d|default|dictsort|e|escape|filesizeformat|first|float|forceescape|format|groupby|indent|int|items|join|last|length|list|lower|map|max|min|pprint|random|reject|rejectattr|replace|reverse|round|safe|select|selectattr|slice|sort|string|striptags|sum|title|tojson|trim|truncate|unique|upper|urlencode|urlize|wordcount|wordwrap|xmlattr");

  /** Whether Jinja or its host has this filter, even if Skep does not. */
  boolean exists(String name) {
    return more.containsKey(name) || IN_JINJA.matcher(name).matches();
  }

  Object apply(String name, Object value, Arguments given) {
    BiFunction<Object, Arguments, Object> added = more.get(name);
    if (added != null) {
      return added.apply(value, given);
    }
    if (name.matches("safe|string|abs|items|list|length|count|first|last|reverse")) {
      given.requireNone();
    }
    if (value instanceof Markup markup && name.matches("string|upper|lower|capitalize|trim")) {
      given.requireNone();
      return new Markup(str(apply(name, markup.text(), given)));
    }
    return switch (name) {
      case "default", "d" -> {
        Arguments arguments = given.named("default_value", "boolean");
        boolean missing =
            value instanceof Undefined || (arguments.isOn("boolean") && !isTrue(value));
        yield missing ? arguments.get("default_value", "") : value;
      }
      case "safe" -> new Markup(str(value));
      case "string" -> str(value);
      case "upper", "lower", "capitalize" -> method(value, name, given);
      case "trim" ->
          method(value, "strip", Arguments.of(given.named("chars").get("chars", Python.NONE)));
      case "replace" -> {
        Arguments arguments = given.named("old", "new", "count");
        yield method(
            value,
            name,
            Arguments.of(
                str(arguments.get("old")), str(arguments.get("new")), arguments.get("count", -1L)));
      }
      case "format" -> TextFormats.percent(text(value), given.unnamed());
      case "indent" -> indented(text(value), given.named("width", "first"));
      case "int" -> Numbers.toInteger(value).orElse(given.named("default").get("default", 0L));
      case "float" -> Numbers.toFloat(value).orElse(given.named("default").get("default", 0.0));
      case "abs" ->
          value instanceof Double number
              ? (Object) Math.abs(number)
              : (Object) Math.absExact(integer(value));
      case "round" -> rounded(value, given.named("precision", "method"));
      case "items" -> new Generator(name, () -> Python.stream(Members.pairs(value)));
      case "dictsort" -> {
        Arguments arguments = given.named("case_sensitive", "by", "reverse");
        long position = List.of("key", "value").indexOf(text(arguments.get("by", "key")));
        if (position < 0) {
          throw new IllegalArgumentException("A map is sorted by 'key' or by 'value'");
        }
        arguments.keywords().put("attribute", position);
        yield sorted(Members.pairs(value), arguments);
      }
      default -> onItems(name, value, given);
    };
  }

  private Object onItems(String name, Object value, Arguments given) {
    if (value instanceof Generator generator && name.matches("length|count|last")) {
      throw Python.wrongType("a list", generator);
    }
    return switch (name) {
      case "list" -> Python.items(value);
      case "length", "count" ->
          value instanceof Collection<?> all ? all.size() : Python.items(value).size();
      case "first" -> orUndefined(Python.stream(value).findFirst(), name);
      case "last" -> orUndefined(Python.stream(value).reduce((earlier, later) -> later), name);
      case "join" -> {
        Arguments arguments = given.named("d", "attribute");
        yield Python.stream(value)
            .map(picker(arguments))
            .map(Python::str)
            .collect(joining(str(arguments.get("d", ""))));
      }
      case "sum" ->
          Numbers.sum(Python.stream(value).map(picker(given.named("attribute"))).toList());
      case "reverse" -> reversed(value);
      case "sort" -> sorted(value, given.named("reverse", "case_sensitive", "attribute"));
      case "min", "max" -> {
        Comparator<Object> order = order(given.named("case_sensitive", "attribute"));
        List<Object> items = Python.items(value);
        items.sort(name.equals("min") ? order : order.reversed());
        yield orUndefined(items.stream().findFirst(), name);
      }
      case "unique" -> {
        UnaryOperator<Object> key = key(given.named("case_sensitive", "attribute"));
        Set<Object> seen = new HashSet<>();
        yield new Generator(
            name, () -> Python.stream(value).filter(item -> seen.add(Python.key(key.apply(item)))));
      }
      case "map" -> new Generator(name, () -> Python.stream(value).map(mapper(given)));
      case "select", "reject", "selectattr", "rejectattr" ->
          new Generator(name, () -> Python.stream(value).filter(selector(name, given.unnamed())));
      default -> throw Python.unsupported("the filter " + name);
    };
  }

  private static Object orUndefined(Optional<Object> item, String filter) {
    return item.orElseGet(() -> Undefined.named("the " + filter + " item of an empty list"));
  }

  private static Object method(Object value, String name, Arguments given) {
    return requireNonNull(Strings.method(str(value), name)).call(given);
  }

  private static String indented(String text, Arguments arguments) {
    if (text.matches("(?s).*[\\x0b-\\x0d\\x1c-\\x1e\\x85\\u2028\\u2029].*")) {
      throw Python.unsupported("indent for other line breaks than \\n");
    }
    Object width = arguments.get("width", 4L);
    String indent = width instanceof String own ? own : text(Operators.apply("*", " ", width));
    return (arguments.isOn("first") ? indent : "")
        + text.replaceAll("\n(?=[^\n])", Matcher.quoteReplacement("\n" + indent));
  }

  private static Object rounded(Object value, Arguments arguments) {
    int digits = arguments.integer("precision", 0);
    String method = text(arguments.get("method", "common"));
    if (method.equals("common")) {
      BigDecimal rounded = Numbers.rounded(number(value), digits);
      return value instanceof Double number
          ? (Object) Math.copySign(rounded.doubleValue(), number)
          : (Object) rounded.longValueExact();
    }
    if (!method.matches("ceil|floor") || digits < 0 || digits > 15) {
      throw new IllegalArgumentException(
          "The method must be common, or ceil or floor with 0 to 15 digits");
    }
    double scale = Math.pow(10, digits);
    double scaled = number(value) * scale;
    return number((long) (method.equals("ceil") ? Math.ceil(scaled) : Math.floor(scaled))) / scale;
  }

  private static Object reversed(Object value) {
    List<Object> items = Python.items(value);
    Collections.reverse(items);
    if (value instanceof String) {
      return items.stream().map(Python::str).collect(joining());
    }
    return value instanceof Generator ? items : new Generator("reverse", items::stream);
  }

  private static List<Object> sorted(Object value, Arguments arguments) {
    List<Object> items = Python.items(value);
    boolean reverse = arguments.integer("reverse", 0) != 0;
    items.sort(reverse ? order(arguments).reversed() : order(arguments));
    return items;
  }

  private static Comparator<Object> order(Arguments arguments) {
    return Comparator.comparing(key(arguments), Operators::compare);
  }

  /** By default, Jinja compares strings in any letter case. */
  private static UnaryOperator<Object> key(Arguments arguments) {
    UnaryOperator<Object> picker = picker(arguments);
    return item -> {
      Object key = picker.apply(item);
      return key instanceof String text && !arguments.isOn("case_sensitive")
          ? text.toLowerCase(Locale.ROOT)
          : key;
    };
  }

  private static UnaryOperator<Object> picker(Arguments arguments) {
    Object path = arguments.get("attribute", Python.NONE);
    return item -> pick(item, path, arguments.get("default", Python.NONE));
  }

  /** Follows a path such as {@code owner.name}. */
  private static Object pick(Object item, Object path, Object otherwise) {
    if (path.equals(Python.NONE)) {
      return item;
    }
    if (path instanceof String names && names.contains(",")) {
      throw Python.unsupported("a list of attributes, as in " + names);
    }
    Object value = item;
    for (String part :
        (path instanceof String names ? names : Long.toString(integer(path))).split("\\.", -1)) {
      boolean isIndex = part.matches("\\d+") || !(path instanceof String);
      value =
          Objects.requireNonNullElse(
              Members.item(value, isIndex ? (Object) Long.valueOf(part) : part),
              Undefined.named("the attribute " + path));
      if (value instanceof Undefined && !otherwise.equals(Python.NONE)) {
        value = otherwise;
      }
    }
    return value;
  }

  private UnaryOperator<Object> mapper(Arguments given) {
    List<Object> all = given.positional();
    if (all.isEmpty()) {
      var unused = given.get("attribute");
      return picker(given.named("attribute", "default"));
    }
    Arguments rest = new Arguments(all.subList(1, all.size()), given.keywords());
    return item -> Python.checked(apply(text(all.get(0)), item, rest));
  }

  private static Predicate<Object> selector(String filter, List<Object> given) {
    Deque<Object> rest = new ArrayDeque<>(given);
    Object path = filter.endsWith("attr") ? rest.poll() : Python.NONE;
    if (path == null) {
      throw new IllegalArgumentException(filter + " needs the name of an attribute");
    }
    Object test = rest.poll();
    return item -> {
      Object value = pick(item, path, Python.NONE);
      boolean passes =
          test == null
              ? isTrue(value)
              : Predicates.test(text(test), value, Arguments.of(rest.toArray()));
      return passes == filter.startsWith("select");
    };
  }
}
