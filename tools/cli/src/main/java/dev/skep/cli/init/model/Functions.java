package dev.skep.cli.init.model;

import static java.util.Collections.nCopies;

import dev.skep.cli.init.model.Value.Cell;
import dev.skep.internal.sql.BuiltInFunctions;
import dev.skep.internal.sql.BuiltInFunctions.Argument;
import dev.skep.internal.sql.BuiltInFunctions.Prepared;
import dev.skep.table.schema.Column;
import dev.skep.table.schema.ColumnType;
import dev.skep.table.schema.ColumnType.Primitive;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Calls Hive's own functions on the model's values. */
final class Functions {
  private final BuiltInFunctions hive;
  private final Value now;
  final Value yes;
  final Value no;

  /** Takes the text of {@code current_timestamp}. */
  Functions(BuiltInFunctions hive, String now) {
    this.hive = hive;
    this.now = literal(now, Primitive.TIMESTAMP);
    yes = literal(true, Primitive.BOOLEAN);
    no = literal(false, Primitive.BOOLEAN);
  }

  Value literal(Object text, ColumnType type) {
    return Value.constant(type, hive.parse(text.toString(), type));
  }

  /** Converts text, or lists and maps of text, to the value of a slot in a made-up row. */
  Value parse(@Nullable Object text, Slot slot, int row) {
    return new Value(slot.type(), content(text, slot.type()), Set.of(new Cell(slot, row)), true);
  }

  private @Nullable Object content(@Nullable Object text, ColumnType type) {
    if (text instanceof List<?> list && type instanceof ColumnType.ArrayType array) {
      return list.stream().map(item -> content(item, array.element())).toList();
    } else if (text instanceof Map<?, ?> members && type instanceof ColumnType.StructType struct) {
      return struct.fields().stream()
          .map(one -> content(members.get(one.name()), one.type()))
          .toList();
    } else if (text instanceof Map<?, ?> members && type instanceof ColumnType.MapType map) {
      Map<@Nullable Object, @Nullable Object> entries = new LinkedHashMap<>();
      members.forEach(
          (key, one) -> entries.put(content(key, map.key()), content(one, map.value())));
      return entries;
    }
    return text == null ? null : hive.parse(text.toString(), type);
  }

  Value cast(Value value, ColumnType type) {
    Object content = hive.cast(value.content(), value.type(), type);
    return new Value(type, content, value.cells(), value.isPlain());
  }

  /** A function that the model cannot call gives its first argument. */
  Value call(String name, List<Value> arguments) {
    if (arguments.isEmpty()) {
      return switch (name) {
        case "current_timestamp" -> now;
        case "current_date" -> cast(now, Primitive.DATE);
        case "unix_timestamp" -> cast(now, Primitive.BIGINT);
        default -> literal("0.5", Primitive.DOUBLE);
      };
    }
    boolean lacksType = arguments.stream().anyMatch(one -> one.type() == Primitive.VOID);
    return prepare(name, arguments)
        .map(function -> apply(name, function, contents(arguments)))
        .orElse(lacksType ? Value.NULL : arguments.get(0))
        .from(arguments);
  }

  /**
   * Takes the arguments of each row. The first list only gives their types if there are no rows.
   */
  Value aggregate(String name, List<Value> sample, List<List<Value>> rows) {
    List<Value> typed = new ArrayList<>();
    for (Value one : sample) {
      ColumnType type =
          rows.stream()
              .map(row -> row.get(typed.size()).type())
              .reduce(one.type(), BuiltInFunctions::commonType);
      // Only a later argument, such as a percentile, can be a constant that the function needs.
      typed.add(typed.isEmpty() ? Value.constant(type, null) : cast(one, type));
    }
    List<Value> all = new ArrayList<>();
    List<List<@Nullable Object>> contents = new ArrayList<>();
    for (List<Value> row : rows) {
      all.addAll(row);
      contents.add(
          contents(
              IntStream.range(0, row.size())
                  .mapToObj(i -> cast(row.get(i), typed.get(i).type()))
                  .toList()));
    }
    return prepare(name, typed).map(one -> apply(name, one, contents)).orElse(Value.NULL).from(all);
  }

  /** A call such as {@code explode(list)}. An unknown one gives one row, of its first argument. */
  Rows table(String name, List<Value> arguments, int columns, Run run) {
    Prepared function = prepare(name, arguments).orElse(null);
    if (function == null || !(function.type() instanceof ColumnType.StructType struct)) {
      boolean hasRow = run.isProbe() || arguments.get(0).content() != null;
      return new Rows(
          "", nCopies(columns, "col"), nCopies(hasRow ? 1 : 0, nCopies(columns, arguments.get(0))));
    }
    List<List<Value>> rows = new ArrayList<>();
    if (run instanceof Probe probe) {
      rows.add(probe.tableRow(name, arguments, struct.fields()));
    } else if (apply(name, function, contents(arguments)).content() instanceof List<?> found) {
      for (Object row : found) {
        Value whole = Value.constant(struct, row).from(arguments);
        rows.add(struct.fields().stream().map(one -> field(whole, one.name())).toList());
      }
    }
    return new Rows("", struct.fields().stream().map(Column::name).toList(), rows);
  }

  static Value field(Value struct, String name) {
    List<Column> all =
        struct.type() instanceof ColumnType.StructType type ? type.fields() : List.of();
    for (int i = 0; i < all.size(); i++) {
      if (all.get(i).name().equalsIgnoreCase(name)) {
        Object content = struct.content() instanceof List<?> values ? values.get(i) : null;
        return new Value(all.get(i).type(), content, struct.cells(), struct.isPlain());
      }
    }
    return struct;
  }

  private Optional<Prepared> prepare(String name, List<Value> arguments) {
    return hive.prepare(
        name,
        arguments.stream()
            .map(one -> new Argument(one.type(), one.cells().isEmpty() ? one.content() : null))
            .toList());
  }

  /** Outside a job, a function may fail where Hive's would not, so most failures give NULL. */
  private static Value apply(
      String name, Prepared function, List<? extends @Nullable Object> arguments) {
    try {
      return Value.constant(function.type(), function.body().apply(arguments));
    } catch (IllegalArgumentException e) {
      if (name.matches("assert_true.*|raise_error")) {
        throw e;
      }
      return Value.constant(function.type(), null);
    }
  }

  private static List<@Nullable Object> contents(List<Value> values) {
    return values.stream().<@Nullable Object>map(Value::content).toList();
  }
}
