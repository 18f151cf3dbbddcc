package dev.skep.internal.engine.result;

import dev.skep.internal.engine.result.RowCapture.CopiedRow;
import dev.skep.internal.sandbox.ResultRows;
import dev.skep.table.Table;
import dev.skep.table.internal.value.ConvertedRows;
import dev.skep.table.schema.Column;
import dev.skep.table.schema.ColumnType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.apache.hadoop.hive.serde2.objectinspector.StructField;
import org.jspecify.annotations.Nullable;

/** The rows that {@link RowCapture} has copied. */
public final class CapturedRows implements ResultRows {

  private final List<?> rows;
  private final List<String> types;
  private @Nullable List<@Nullable Object[]> rowSet;

  /** Takes what Hive's driver has fetched, and the types of the columns in Hive's syntax. */
  public CapturedRows(List<?> rows, List<String> types) {
    this.rows = rows;
    this.types = types;
  }

  @Override
  public synchronized List<@Nullable Object[]> asRowSet() {
    if (rowSet == null) {
      List<ColumnType> parsed = types.stream().map(CapturedRows::decimalOrText).toList();
      rowSet = rows.stream().map(row -> text((CopiedRow) row, parsed)).toList();
    }
    return rowSet;
  }

  /** Only a decimal's type changes its text, and Hive has types that Skep cannot parse. */
  private static ColumnType decimalOrText(String type) {
    return type.startsWith("decimal") ? ColumnType.parse(type) : ColumnType.Primitive.STRING;
  }

  private static @Nullable Object[] text(CopiedRow row, List<ColumnType> types) {
    @Nullable Object[] cells = new Object[types.size()];
    for (int i = 0; i < cells.length; i++) {
      cells[i] =
          RowSetText.of(
              row.cells()[i], row.fields().get(i).getFieldObjectInspector(), types.get(i));
    }
    return cells;
  }

  @Override
  public Table asTable(List<Column> columns) {
    List<List<@Nullable Object>> typed = new ArrayList<>(rows.size());
    for (Object row : rows) {
      @Nullable Object[] values = new Object[columns.size()];
      for (int i = 0; i < values.length; i++) {
        values[i] = HiveValues.typed(((CopiedRow) row).cells()[i], columns.get(i).type());
      }
      typed.add(Collections.unmodifiableList(Arrays.asList(values)));
    }
    return Table.of(columns, haveDeclaredTypes() ? new ConvertedRows(typed) : typed);
  }

  /** Hive's planner may declare another type than its operators produce. */
  private boolean haveDeclaredTypes() {
    return rows.isEmpty()
        || ((CopiedRow) rows.get(0))
            .fields().stream()
                .map((StructField field) -> field.getFieldObjectInspector().getTypeName())
                .toList()
                .equals(types);
  }
}
