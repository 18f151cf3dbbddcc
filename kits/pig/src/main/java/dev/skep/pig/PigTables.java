package dev.skep.pig;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.skep.pig.internal.engine.ScriptServer.Relation;
import dev.skep.table.Table;
import dev.skep.table.schema.Column;
import dev.skep.table.schema.ColumnType;
import dev.skep.table.schema.ColumnType.Primitive;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.apache.pig.data.DataBag;
import org.apache.pig.data.DataByteArray;
import org.apache.pig.data.DataType;
import org.apache.pig.data.Tuple;
import org.apache.pig.impl.logicalLayer.schema.Schema;
import org.apache.pig.impl.logicalLayer.schema.Schema.FieldSchema;
import org.joda.time.DateTime;
import org.jspecify.annotations.Nullable;

/** Turns Pig's tuples into a typed table. Where the schema is silent, the values give the type. */
final class PigTables {
  private static final int MAX_DIGITS = 38;

  private PigTables() {}

  static Table of(Relation relation) {
    List<Column> columns = columns(relation.schema(), relation.tuples());
    return Table.of(
            columns, relation.tuples().stream().map(tuple -> values(tuple, columns)).toList())
        .named(relation.alias());
  }

  /** The names of the first fields: {@code name} for {@code users::name} where Pig allows that. */
  static List<String> names(@Nullable Schema schema, int width) {
    List<String> full = new ArrayList<>();
    for (int i = 0; i < width; i++) {
      FieldSchema field = field(schema, i);
      full.add(field == null || field.alias == null ? "$" + i : field.alias);
    }
    List<String> brief = full.stream().map(name -> name.replaceFirst(".*::", "")).toList();
    for (int i = 0; i < width; i++) {
      if (Collections.frequency(brief, brief.get(i)) == 1) {
        full.set(i, brief.get(i));
      }
    }
    return full;
  }

  private static List<Column> columns(@Nullable Schema schema, List<Tuple> tuples) {
    int width =
        Math.max(
            schema == null ? 0 : schema.size(),
            tuples.stream().mapToInt(Tuple::size).max().orElse(0));
    List<Column> columns = new ArrayList<>();
    for (String name : names(schema, width)) {
      int index = columns.size();
      Stream<?> values =
          tuples.stream()
              .filter(tuple -> index < tuple.size())
              .map(tuple -> tuple.getAll().get(index));
      columns.add(new Column(name, type(field(schema, index), values)));
    }
    return columns;
  }

  private static ColumnType type(@Nullable FieldSchema field, Stream<?> nullable) {
    List<?> values = nullable.filter(Objects::nonNull).toList();
    List<Byte> found = values.stream().map(DataType::findType).distinct().toList();
    byte declared = field == null ? DataType.BYTEARRAY : field.type;
    Schema inner = field == null ? null : field.schema;
    return switch (found.isEmpty()
        ? declared
        : found.size() == 1 ? found.get(0) : DataType.CHARARRAY) {
      case DataType.BOOLEAN -> Primitive.BOOLEAN;
      case DataType.INTEGER -> Primitive.INT;
      case DataType.LONG -> Primitive.BIGINT;
      case DataType.FLOAT -> Primitive.FLOAT;
      case DataType.DOUBLE -> Primitive.DOUBLE;
      case DataType.DATETIME -> Primitive.TIMESTAMP_WITH_LOCAL_TIME_ZONE;
      case DataType.BIGINTEGER -> new ColumnType.DecimalType(MAX_DIGITS, 0);
      case DataType.BIGDECIMAL -> {
        int scale = all(BigDecimal.class, values).mapToInt(BigDecimal::scale).reduce(0, Math::max);
        yield new ColumnType.DecimalType(MAX_DIGITS, Math.min(scale, MAX_DIGITS));
      }
      case DataType.BYTEARRAY ->
          all(DataByteArray.class, values).allMatch(PigTables::isText)
              ? Primitive.STRING
              : Primitive.BINARY;
      case DataType.TUPLE ->
          new ColumnType.StructType(columns(inner, all(Tuple.class, values).toList()));
      case DataType.BAG -> {
        FieldSchema element = field(inner, 0);
        Schema tuple = element != null && element.type == DataType.TUPLE ? element.schema : inner;
        yield new ColumnType.ArrayType(
            new ColumnType.StructType(
                columns(tuple, all(DataBag.class, values).flatMap(PigTables::tuples).toList())));
      }
      case DataType.MAP ->
          new ColumnType.MapType(
              Primitive.STRING,
              type(
                  field(inner, 0),
                  values.stream().flatMap(map -> ((Map<?, ?>) map).values().stream())));
      default -> Primitive.STRING;
    };
  }

  private static List<@Nullable Object> values(Tuple tuple, List<Column> columns) {
    List<Object> fields = tuple.getAll();
    List<@Nullable Object> values = new ArrayList<>();
    for (int i = 0; i < columns.size(); i++) {
      values.add(i < fields.size() ? value(fields.get(i), columns.get(i).type()) : null);
    }
    return values;
  }

  /** Leaves it to the table to make a map of a struct's values, and a decimal of a BigInteger. */
  private static @Nullable Object value(@Nullable Object value, ColumnType type) {
    if (value == null) {
      return null;
    } else if (type == Primitive.STRING) {
      return value.toString();
    } else if (value instanceof DataByteArray bytes) {
      return bytes.get();
    } else if (value instanceof DateTime time) {
      return Instant.ofEpochMilli(time.getMillis());

    } else if (type instanceof ColumnType.StructType struct) {
      return values((Tuple) value, struct.fields());
    } else if (type instanceof ColumnType.ArrayType array) {
      return tuples((DataBag) value).map(tuple -> value(tuple, array.element())).toList();
    } else if (type instanceof ColumnType.MapType map) {
      Map<Object, @Nullable Object> entries = new LinkedHashMap<>();
      ((Map<?, ?>) value).forEach((key, entry) -> entries.put(key, value(entry, map.value())));
      return entries;
    }
    return value;
  }

  private static boolean isText(DataByteArray bytes) {
    return Arrays.equals(bytes.get(), new String(bytes.get(), UTF_8).getBytes(UTF_8));
  }

  private static @Nullable FieldSchema field(@Nullable Schema schema, int index) {
    return schema == null || index >= schema.size() ? null : schema.getFields().get(index);
  }

  private static <T> Stream<T> all(Class<T> type, List<?> values) {
    return values.stream().map(type::cast);
  }

  private static Stream<Tuple> tuples(DataBag bag) {
    return StreamSupport.stream(bag.spliterator(), false);
  }
}
