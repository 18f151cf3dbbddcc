package dev.skep.cli.init.model;

import static java.util.Objects.requireNonNull;

import dev.skep.cli.init.model.Plan.Field;
import dev.skep.cli.init.model.Slot.Trait;
import dev.skep.internal.sql.BuiltInFunctions;
import dev.skep.internal.sql.BuiltInFunctions.Argument;
import dev.skep.internal.sql.BuiltInFunctions.Prepared;
import dev.skep.table.schema.Column;
import dev.skep.table.schema.ColumnType;
import dev.skep.table.schema.ColumnType.Primitive;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Hive's functions as expressions, and what a call tells about the values that it is given. */
final class Functions {
  private final BuiltInFunctions hive;
  private final String now;
  private final Object yes;
  private final Object no;

  /** The first date with which the script compares a column, as it is written. */
  @Nullable String firstDate;

  /** Takes the text of {@code current_timestamp}. */
  Functions(BuiltInFunctions hive, String now) {
    this.hive = hive;
    this.now = now;
    yes = requireNonNull(hive.parse("true", Primitive.BOOLEAN));
    no = requireNonNull(hive.parse("false", Primitive.BOOLEAN));
  }

  Object truth(boolean value) {
    return value ? yes : no;
  }

  @Nullable Object whole(long value) {
    return hive.parse(String.valueOf(value), Primitive.BIGINT);
  }

  Expr literal(String text, ColumnType type) {
    return Expr.constant(type, hive.parse(text, type));
  }

  /** Converts text, or lists and maps of text, to a value of the model. */
  @Nullable Object parse(@Nullable Object text, ColumnType type) {
    List<@Nullable Object> items = new ArrayList<>();
    if (text instanceof List<?> list && type instanceof ColumnType.ArrayType array) {
      list.forEach(item -> items.add(parse(item, array.element())));
    } else if (text instanceof Map<?, ?> members && type instanceof ColumnType.StructType struct) {
      struct.fields().forEach(field -> items.add(parse(members.get(field.name()), field.type())));
    } else if (text instanceof Map<?, ?> members && type instanceof ColumnType.MapType map) {
      Map<@Nullable Object, @Nullable Object> entries = new LinkedHashMap<>();
      members.forEach(
          (key, value) -> entries.put(parse(key, map.key()), parse(value, map.value())));
      return entries;
    } else {
      return text == null ? null : hive.parse(text.toString(), type);
    }
    return items;
  }

  Expr cast(Expr value, ColumnType type) {
    ValueKind.ofUse(type.toString()).ifPresent(value::suggest);
    return new Expr(
        type,
        value.slots(),
        value.plain(),
        hive.cast(value.constant(), value.type(), type),
        row -> hive.cast(value.on(row), value.type(), type));
  }

  Optional<Prepared> prepare(String name, List<Expr> arguments) {
    return name.startsWith("current_") || (name.equals("unix_timestamp") && arguments.isEmpty())
        ? Optional.empty()
        : hive.prepare(
            name, arguments.stream().map(one -> new Argument(one.type(), one.constant())).toList());
  }

  /** The value of a call that cannot be {@linkplain #prepare prepared}. */
  Expr standIn(String name, List<Expr> arguments) {
    Expr time = literal(now, Primitive.TIMESTAMP);
    return switch (name) {
      case "current_timestamp" -> time;
      case "current_date" -> cast(time, Primitive.DATE);
      case "unix_timestamp" -> cast(time, Primitive.BIGINT);
      case "rand" -> literal("0.5", Primitive.DOUBLE);
      default ->
          arguments.isEmpty()
              ? literal(name, Primitive.STRING)
              : Expr.from(arguments, arguments.get(0).type(), arguments.get(0).body());
    };
  }

  /** Outside a job, a function may fail where Hive's would not, so most failures give NULL. */
  static @Nullable Object apply(
      Prepared function, List<? extends @Nullable Object> arguments, boolean mayFail) {
    try {
      return function.body().apply(arguments);
    } catch (IllegalArgumentException e) {
      if (mayFail) {
        throw e;
      }
      return null;
    }
  }

  /** Notes what a call says about its arguments, and returns its result with the right slots. */
  Expr learnFrom(String name, List<Expr> arguments, Expr result) {
    Expr first = arguments.get(0);
    String second = arguments.size() > 1 ? text(arguments.get(1)) : "";
    if (name.equals("get_json_object") && second.matches("\\$(\\.[^.\\[*]+|\\[\\d])+")) {
      Set<Slot> whole = first.plain().isEmpty() ? first.slots() : first.plain();
      for (String step : second.substring(2).replace("]", "").split("[.\\[]", -1)) {
        whole = result.inside(whole, step).plain();
      }
      return whole.isEmpty() ? result : new Expr(result.type(), whole, whole, null, result.body());
    } else if (name.equals("index") && !second.isEmpty()) {
      return result.inside(first.plain(), second);
    } else if (name.equals("split") && second.matches("\\\\?\\W+|\\[\\W]")) {
      first.plain().forEach(slot -> slot.splitAt(second.replaceAll("^\\[(.)]$|\\\\", "$1")));
      return result.oneOf(List.of(first));
    } else if (name.matches("trim|lower|upper|min|max|nullif")) {
      return result.oneOf(List.of(first));
    }
    if (result.type() == Primitive.BOOLEAN) {
      learnFromComparison(name, arguments);
    } else if (second.equals("yyyyMMdd") && name.endsWith("unix_timestamp")) {
      first.suggest(ValueKind.COMPACT_DATE);
    } else if (second.equals("1000") && name.matches("/|div")) {
      first.plain().stream()
          .filter(slot -> ValueKind.ofName(slot.name()) == ValueKind.TIME)
          .forEach(slot -> slot.suggest(ValueKind.EPOCH_MILLIS));
    }
    boolean takesTwoAlike = name.matches("[-+*/]|datediff|months_between");
    for (Expr argument : takesTwoAlike ? arguments : List.of(first)) {
      ValueKind.ofUse(name).ifPresent(argument::suggest);
    }
    if (name.matches("date_add|date_sub|add_months")) {
      arguments.get(1).suggest(ValueKind.WHOLE);
    }
    return result;
  }

  private void learnFromComparison(String name, List<Expr> arguments) {
    for (Expr argument : arguments.subList(name.equals("between") ? 1 : 0, arguments.size())) {
      Optional<ValueKind> kind = ValueKind.ofValue(text(argument));
      kind.ifPresent(found -> arguments.forEach(other -> other.suggest(found)));
      if (firstDate == null && kind.filter(one -> one.name().endsWith("DATE")).isPresent()) {
        firstDate = text(argument);
      }
    }
    if (name.equals("=") && arguments.stream().allMatch(side -> side.constant() == null)) {
      arguments.forEach(side -> side.mark(Trait.KEY));
    }
  }

  /** A call such as {@code explode(list)}. An unknown one gives one row, of its first argument. */
  Plan tableFunction(String name, List<Expr> arguments, int columns) {
    Expr first = arguments.get(0);
    arguments.forEach(argument -> argument.mark(Trait.SHAPES_ROWS));
    Prepared function = prepare(name, arguments).orElse(null);
    if (function == null || !(function.type() instanceof ColumnType.StructType struct)) {
      List<Expr> copies = Collections.nCopies(columns, first);
      return new Plan(
          copies.stream().map(copy -> new Field("", "col", copy)).toList(),
          row -> List.of(Expr.values(copies, row)));
    }
    List<Field> fields = new ArrayList<>();
    for (Column column : struct.fields()) {
      Expr value = Expr.from(arguments, column.type(), row -> null);
      if (name.equals("json_tuple")) {
        value = value.inside(first.slots(), text(arguments.get(fields.size() + 1)));
      } else if (name.endsWith("explode") && fields.size() == struct.fields().size() - 1) {
        value = value.inside(first.plain(), "0", "1");
      } else if (name.equals("inline")) {
        value = value.inside(value.inside(first.plain(), "0", "1").plain(), column.name());
      }
      fields.add(new Field("", column.name(), value));
    }
    return new Plan(
        fields,
        row -> {
          List<List<@Nullable Object>> rows = new ArrayList<>();
          if (apply(function, Expr.values(arguments, row), false) instanceof List<?> found) {
            found.forEach(values -> rows.add(new ArrayList<>((List<?>) values)));
          }
          return rows;
        });
  }

  private static String text(Expr value) {
    return value.constant() == null ? "" : value.constant().toString();
  }
}
