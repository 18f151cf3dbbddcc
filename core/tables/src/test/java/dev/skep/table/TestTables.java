package dev.skep.table;

import dev.skep.table.schema.ColumnType;
import dev.skep.table.schema.ColumnType.StructType;
import java.util.Arrays;

/** Makes tables for tests. */
final class TestTables {

  private TestTables() {}

  /** A table whose columns are written like a struct's fields. */
  static Table table(String columns, Object[]... rows) {
    StructType struct = (StructType) ColumnType.parse("struct<" + columns + ">");
    return Table.of(struct.fields(), Arrays.stream(rows).map(Arrays::asList).toList());
  }

  static Object[] row(Object... values) {
    return values;
  }
}
