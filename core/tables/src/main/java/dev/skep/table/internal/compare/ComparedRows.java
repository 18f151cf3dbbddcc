package dev.skep.table.internal.compare;

import dev.skep.table.internal.read.TypedRow;
import dev.skep.table.schema.Column;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** The rows to compare, each with one value for each of the columns. */
record ComparedRows(List<Column> columns, List<List<?>> expected, List<List<?>> actual) {

  /** Keeps only the columns at these indexes, which are in ascending order. */
  static ComparedRows of(
      List<Column> columns,
      List<Integer> named,
      List<TypedRow> expected,
      List<? extends List<?>> actual) {
    List<List<?>> values = new ArrayList<>(expected.size());
    for (TypedRow row : expected) {
      values.add(row.values());
    }
    return new ComparedRows(
        named.stream().map(columns::get).toList(), project(values, named), project(actual, named));
  }

  /** The indexes of the actual rows that are the partner of no expected row. */
  int[] unpaired(int[] partners) {
    BitSet free = new BitSet();
    free.set(0, actual.size());
    for (int partner : partners) {
      if (partner != RowMatching.NONE) {
        free.clear(partner);
      }
    }
    return free.stream().toArray();
  }

  private static List<List<?>> project(List<? extends List<?>> rows, List<Integer> columns) {
    List<List<?>> projected = new ArrayList<>(rows.size());
    for (List<?> row : rows) {
      projected.add(row.size() == columns.size() ? row : columns.stream().map(row::get).toList());
    }
    return projected;
  }
}
