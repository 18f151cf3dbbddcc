package dev.skep.table.internal.hive;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.skep.table.Table;
import dev.skep.table.schema.Column;
import dev.skep.table.schema.ColumnType;
import dev.skep.table.schema.ColumnType.Primitive;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Makes a {@link Table} of HiveServer2's row sets. */
public final class RowSets {

  private RowSets() {}

  /**
   * The columns of a result.
   *
   * @param names such as {@code t.id}, which becomes {@code id} unless another column would too
   * @param types in Hive's syntax, with all their parameters
   * @param dotted the query's identifiers that hold a dot, in lower case; those dots qualify
   *     nothing
   */
  public static List<Column> columns(List<String> names, List<String> types, Set<String> dotted) {
    List<String> bare = names.stream().map(name -> unqualified(name, dotted)).toList();
    Set<String> seen = new HashSet<>();
    Set<String> repeated = new HashSet<>();
    for (String name : bare) {
      if (!seen.add(name)) {
        repeated.add(name);
      }
    }
    List<Column> columns = new ArrayList<>();
    for (int i = 0; i < names.size(); i++) {
      boolean unique = !repeated.contains(bare.get(i));
      columns.add(Column.of(unique ? bare.get(i) : names.get(i), types.get(i)));
    }
    return columns;
  }

  /**
   * Decodes rows that have decimals, dates, timestamps and nested values as text, and floats as
   * doubles.
   *
   * @throws IllegalArgumentException if a text could stand for more than one value
   */
  public static Table decode(List<Column> columns, List<@Nullable Object[]> rows) {
    List<List<?>> decoded = new ArrayList<>(rows.size());
    for (@Nullable Object[] row : rows) {
      @Nullable Object[] values = new Object[columns.size()];
      for (int i = 0; i < values.length; i++) {
        values[i] = decode(row[i], columns.get(i));
      }
      decoded.add(Arrays.asList(values));
    }
    return Table.of(columns, decoded);
  }

  /** Decodes what row sets carry in a form of their own. {@link Table#of} converts the rest. */
  private static @Nullable Object decode(@Nullable Object value, Column column) {
    ColumnType type = column.type();
    if (type == Primitive.FLOAT && value instanceof Double number) {
      return number.floatValue();
    } else if (!(value instanceof String text)) {
      return value;
    } else if (type == Primitive.BINARY) {
      return text.getBytes(UTF_8);
    } else if (type instanceof ColumnType.DecimalType) {
      return new BigDecimal(text);
    } else {
      return HiveJson.isNested(type) ? new HiveJson(text, column).read() : text;
    }
  }

  private static String unqualified(String name, Set<String> dotted) {
    if (dotted.contains(name.toLowerCase(Locale.ROOT))) {
      return name;
    }
    int dot =
        dotted.stream()
            .filter(alias -> name.regionMatches(true, 0, alias + ".", 0, alias.length() + 1))
            .mapToInt(String::length)
            .max()
            .orElse(name.indexOf('.'));
    return name.substring(dot + 1);
  }
}
