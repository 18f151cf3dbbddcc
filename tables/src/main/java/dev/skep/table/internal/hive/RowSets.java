package dev.skep.table.internal.hive;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.skep.table.Table;
import dev.skep.table.schema.Column;
import dev.skep.table.schema.ColumnType;
import dev.skep.table.schema.ColumnType.Primitive;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Makes a {@link Table} of HiveServer2's row sets. */
public final class RowSets {

  private static final Pattern QUALIFIED = Pattern.compile("[^.]+\\.(.+)");

  private RowSets() {}

  /**
   * Decodes a result.
   *
   * @param names such as {@code t.id}, which becomes {@code id} unless another column would too
   * @param types in Hive's syntax, with all their parameters
   * @param rows with decimals, dates, timestamps and nested values as text, and floats as doubles
   */
  public static Table decode(
      List<String> names, List<String> types, List<@Nullable Object[]> rows) {
    List<String> bare = names.stream().map(RowSets::unqualified).toList();
    List<Column> columns = new ArrayList<>();
    for (int i = 0; i < names.size(); i++) {
      boolean unique = Collections.frequency(bare, bare.get(i)) == 1;
      columns.add(Column.of(unique ? bare.get(i) : names.get(i), types.get(i)));
    }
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

  /** Undoes what is particular to row sets; the table converts the rest. */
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

  private static String unqualified(String name) {
    Matcher qualified = QUALIFIED.matcher(name);
    return qualified.matches() ? qualified.group(1) : name;
  }
}
