package dev.skep.yaml.internal.format;

import dev.skep.table.Table;
import dev.skep.table.internal.Names;
import dev.skep.table.internal.compare.Expectation;
import dev.skep.table.internal.compare.RowPairs;
import dev.skep.table.internal.value.Grid;
import dev.skep.table.schema.Column;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** What must change in expected rows to make them the actual ones. */
final class RowChanges {
  private final RowPairs pairs;
  private final Table actual;
  private final Map<Integer, List<Integer>> added = new HashMap<>();

  RowChanges(Expectation expected, Table actual) {
    this.pairs = new RowPairs(expected, actual.columns(), actual.rows());
    this.actual = actual;
    TreeMap<Integer, Integer> kept = new TreeMap<>(Map.of(-1, -1));
    for (int row = 0; row < count(); row++) {
      if (!isRemoved(row)) {
        kept.put(pairs.partnerOf(row), row);
      }
    }
    int last = Collections.max(kept.values());
    List<Integer> unexpected = new ArrayList<>(pairs.unexpected());
    if (!expected.inOrder()) {
      // The file should not depend on the order in which Hive happened to return the rows.
      unexpected.sort(
          Comparator.comparing(
              row -> Grid.cells(actual.columns(), actual.rows().get(row)).toString()));
    }
    for (int row : unexpected) {
      int after = expected.inOrder() ? kept.floorEntry(row).getValue() : last;
      added.computeIfAbsent(after, any -> new ArrayList<>()).add(row);
    }
  }

  /** How many rows are expected. */
  int count() {
    return pairs.expected().size();
  }

  long lineOf(int row) {
    return pairs.expected().get(row).place().line();
  }

  boolean isRemoved(int row) {
    return pairs.partnerOf(row) < 0;
  }

  boolean leavesNoRow() {
    return actual.rows().isEmpty();
  }

  boolean differs(int row, int column) {
    return pairs.differs(row, column);
  }

  /** The values that an expected row should have, in all of the table's columns. */
  List<?> valuesFor(int row) {
    return actual.rows().get(pairs.partnerOf(row));
  }

  /** The new rows that go after an expected row that stays or, for -1, before all. */
  List<List<?>> addedAfter(int row) {
    return added.getOrDefault(row, List.of()).stream().<List<?>>map(actual.rows()::get).toList();
  }

  List<Column> columns() {
    return actual.columns();
  }

  /** The index of the column that a key or a header's cell names, or -1. */
  int columnNamed(String name) {
    int index = Names.indexOf(name, actual.columnNames());
    return index >= 0
        ? index
        : Names.indexOf(name.substring(name.indexOf('.') + 1), actual.columnNames());
  }

  /** Refuses a value that the test would take for a variable. */
  static String asData(String text) {
    if (text.matches("(?s).*\\$\\{\\p{L}[^}$ ]*}.*")) {
      throw new IllegalArgumentException("the value " + text + " would be read as a variable");
    }
    return text;
  }
}
