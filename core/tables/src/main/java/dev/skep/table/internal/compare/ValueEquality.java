package dev.skep.table.internal.compare;

import dev.skep.table.internal.value.Spaces;
import dev.skep.table.internal.value.ValueText;
import dev.skep.table.schema.Column;
import dev.skep.table.schema.ColumnType;
import dev.skep.table.schema.ColumnType.ArrayType;
import dev.skep.table.schema.ColumnType.CharType;
import dev.skep.table.schema.ColumnType.DecimalType;
import dev.skep.table.schema.ColumnType.MapType;
import dev.skep.table.schema.ColumnType.Primitive;
import dev.skep.table.schema.ColumnType.StructType;
import dev.skep.table.schema.ColumnType.UnionType;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;

/**
 * Says when two values count as the same: as SQL's {@code <=>} would, with NaN equal to itself.
 *
 * @param tolerance how far apart floating-point and decimal numbers may be; 0 for not at all
 */
record ValueEquality(double tolerance) {

  /**
   * A row taken apart into what must be equal, and the numbers that need only be close.
   *
   * @param decimals those of the numbers that are decimals, which a double cannot hold exactly
   */
  @SuppressWarnings("ArrayRecordComponent") // Never compared or shared, and there are millions.
  record Parts(RowKey key, double[] numbers, List<BigDecimal> decimals) {}

  private static final double ROUNDING = 2 * Math.ulp(1.0);
  private static final Object SOME_NUMBER = new Object();
  private static final double[] NO_NUMBERS = {};

  Parts split(List<?> row, List<Column> columns) {
    DoubleStream.Builder doubles = tolerance > 0 ? DoubleStream.builder() : null;
    List<BigDecimal> decimals = doubles == null ? List.of() : new ArrayList<>();
    Consumer<Number> numbers =
        doubles == null
            ? null
            : number -> {
              doubles.add(number.doubleValue());
              if (number instanceof BigDecimal decimal) {
                decimals.add(decimal);
              }
            };
    @Nullable Object[] parts = new Object[columns.size()];
    for (int i = 0; i < parts.length; i++) {
      parts[i] = key(row.get(i), columns.get(i).type(), numbers);
    }
    return new Parts(
        new RowKey(parts), doubles == null ? NO_NUMBERS : doubles.build().toArray(), decimals);
  }

  boolean sameRow(List<?> a, List<?> b, List<Column> columns) {
    Parts first = split(a, columns);
    Parts second = split(b, columns);
    return first.key().equals(second.key()) && close(first, second);
  }

  boolean sameCell(@Nullable Object a, @Nullable Object b, Column column) {
    return sameRow(
        Collections.<@Nullable Object>singletonList(a),
        Collections.<@Nullable Object>singletonList(b),
        List.of(column));
  }

  /** Whether the numbers of two rows with equal keys are close. */
  boolean close(Parts a, Parts b) {
    for (int i = 0; i < a.numbers().length; i++) {
      if (!close(a.numbers()[i], b.numbers()[i])) {
        return false;
      }
    }
    for (int i = 0; i < a.decimals().size(); i++) {
      if (!close(a.decimals().get(i), b.decimals().get(i))) {
        return false;
      }
    }
    return true;
  }

  private boolean close(BigDecimal a, BigDecimal b) {
    return a.subtract(b).abs().compareTo(BigDecimal.valueOf(tolerance)) <= 0;
  }

  boolean close(double a, double b) {
    double gap = Math.abs(a - b);
    double noise = ROUNDING * Math.abs(a) + ROUNDING * Math.abs(b) + ROUNDING * tolerance;
    if (gap == 0 || Math.abs(gap - tolerance) > noise) {
      return gap <= tolerance;
    }
    // At the very limit, doubles are too inexact: 1.1 must be within 0.1 of 1.0, as it is in
    // decimals.
    return close(BigDecimal.valueOf(a), BigDecimal.valueOf(b));
  }

  /**
   * Sorts values so that lists which hold the same ones come out alike. Floating-point and decimal
   * numbers count last, and by their size, so that close ones come to stand in the same place.
   */
  static List<@Nullable Object> inOrder(List<@Nullable Object> values, ColumnType type) {
    @SuppressWarnings("ArrayRecordComponent") // Never compared as a whole.
    record Ranked(@Nullable Object value, int hash, double[] numbers, String text) {}
    List<Column> column = List.of(new Column("", type));
    List<Ranked> ranked = new ArrayList<>();
    for (Object value : values) {
      Parts parts =
          new ValueEquality(1).split(Collections.<@Nullable Object>singletonList(value), column);
      ranked.add(
          new Ranked(value, parts.key().hashCode(), parts.numbers(), ValueText.cell(value, type)));
    }
    ranked.sort(
        Comparator.comparingInt(Ranked::hash)
            .thenComparing(Ranked::numbers, Arrays::compare)
            .thenComparing(Ranked::text));
    List<@Nullable Object> sorted = new ArrayList<>();
    ranked.forEach(one -> sorted.add(one.value()));
    return sorted;
  }

  /** An object that equals the key of each value that is the same, with no tolerance. */
  static @Nullable Object exactKey(@Nullable Object value, ColumnType type) {
    return key(value, type, null);
  }

  /**
   * Returns the part of a value that must be equal. If {@code numbers} is given, finite
   * floating-point and decimal numbers are passed to it, and the key holds only a marker for each.
   */
  private static @Nullable Object key(
      @Nullable Object value, ColumnType type, @Nullable Consumer<Number> numbers) {
    if (value instanceof String text) {
      return type instanceof CharType ? Spaces.unpad(text) : text;
    } else if (value instanceof Number number) {
      return numberKey(number, type, numbers);
    } else if (value instanceof byte[] bytes) {
      return ByteBuffer.wrap(bytes);
    } else if (value instanceof List<?> list && type instanceof ArrayType array) {
      return new RowKey(list.stream().map(item -> key(item, array.element(), numbers)).toArray());
    } else if (value instanceof Map<?, ?> map) {
      return mapKey(map, type, numbers);
    }
    return value;
  }

  private static Object numberKey(
      Number number, ColumnType type, @Nullable Consumer<Number> numbers) {
    boolean floating = type == Primitive.FLOAT || type == Primitive.DOUBLE;
    if (floating && numbers != null && Double.isFinite(number.doubleValue())) {
      // The float 0.1 means 0.1, not the 0.10000000149 that widening makes of it.
      numbers.accept(
          number instanceof Float
              ? Double.parseDouble(ValueText.plain(number))
              : number.doubleValue());
      return SOME_NUMBER;
    }
    if (type instanceof DecimalType && numbers != null && Double.isFinite(number.doubleValue())) {
      numbers.accept(number);
      return SOME_NUMBER;
    }
    if (number instanceof BigDecimal decimal) {
      return decimal.stripTrailingZeros();
    }
    return floating && number.doubleValue() == 0 ? BigDecimal.ZERO : number;
  }

  private static RowKey mapKey(Map<?, ?> map, ColumnType type, @Nullable Consumer<Number> numbers) {
    List<@Nullable Object> parts = new ArrayList<>();
    if (type instanceof StructType struct) {
      struct.fields().forEach(f -> parts.add(key(map.get(f.name()), f.type(), numbers)));
    } else if (type instanceof UnionType union) {
      map.forEach(
          (tag, value) -> {
            parts.add(tag);
            parts.add(key(value, union.alternatives().get((Integer) tag), numbers));
          });
    } else if (type instanceof MapType entries) {
      for (Map.Entry<?, ?> entry : inOrder(map, entries.key())) {
        parts.add(exactKey(entry.getKey(), entries.key()));
        parts.add(key(entry.getValue(), entries.value(), numbers));
      }
    }
    return new RowKey(parts.toArray());
  }

  /** The entries in an order that is alike for all maps with the same keys. */
  private static List<Map.Entry<?, ?>> inOrder(Map<?, ?> map, ColumnType keyType) {
    List<Map.Entry<?, ?>> entries = new ArrayList<>(map.entrySet());
    entries.sort(
        Comparator.<Map.Entry<?, ?>>comparingInt(
                entry -> Objects.hashCode(exactKey(entry.getKey(), keyType)))
            .thenComparing(entry -> ValueText.cell(entry.getKey(), keyType)));
    return entries;
  }
}
