package dev.skep.vary.runs;

import dev.skep.table.Table;
import dev.skep.table.schema.Column;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A table, in classes that can be sent to another JVM.
 *
 * @param ordered whether Hive promises the order of the rows
 */
public record SeenRows(
    List<String> names, List<String> types, List<List<?>> values, boolean ordered)
    implements Serializable {

  /** Copies a table. */
  public static SeenRows of(Table table, boolean ordered) {
    return new SeenRows(
        table.columnNames(),
        table.columns().stream().map(column -> column.type().toString()).toList(),
        new ArrayList<>(table.rows()),
        ordered);
  }

  public List<Column> columns() {
    return IntStream.range(0, names.size())
        .mapToObj(i -> Column.of(names.get(i), types.get(i)))
        .toList();
  }

  public Table table() {
    return Table.of(columns(), values);
  }

  /** Other rows in the same columns. */
  public SeenRows with(List<List<?>> otherValues, boolean inOrder) {
    return new SeenRows(names, types, otherValues, inOrder);
  }
}
