package dev.skep.yaml.internal.format;

import dev.skep.table.Table;
import dev.skep.table.internal.Names;
import dev.skep.table.internal.compare.Expectation;
import dev.skep.table.internal.compare.RowPairs;
import dev.skep.table.internal.value.Grid;
import dev.skep.table.internal.value.ValueText;
import dev.skep.table.schema.Column;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What must change in expected rows to make them the actual ones. */
final class RowChanges {
  /** The characters that YAML does not allow, apart from those that {@link ValueText} escapes. */
  private static final Pattern NOT_IN_YAML = Pattern.compile("[\\uFFFE\\uFFFF]");

  private final RowPairs pairs;
  private final Table actual;
  private final Map<Integer, List<Integer>> added = new HashMap<>();

  /** For each expected row whose place another takes, that other row. */
  private final Map<Integer, Integer> moved = new HashMap<>();

  RowChanges(Expectation expected, Table actual) {
    this.pairs = new RowPairs(expected, actual.columns(), actual.rows());
    this.actual = actual;
    TreeMap<Integer, Integer> kept = new TreeMap<>(Map.of(-1, -1));
    List<Integer> places =
        IntStream.range(0, count()).filter(row -> !isRemoved(row)).boxed().toList();
    List<Integer> rows = new ArrayList<>(places);
    if (expected.inOrder()) {
      rows.sort(Comparator.comparingInt(pairs::partnerOf));
    }
    for (int i = 0; i < rows.size(); i++) {
      kept.put(pairs.partnerOf(rows.get(i)), places.get(i));
      if (!rows.get(i).equals(places.get(i))) {
        moved.put(places.get(i), rows.get(i));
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

  boolean movesRows() {
    return !moved.isEmpty();
  }

  /** The expected row that will stand in the place of one that is not removed. */
  int rowInPlaceOf(int row) {
    return moved.getOrDefault(row, row);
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

  /** The new rows that go after the place of a row that is not removed or, for -1, before all. */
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

  /** A row's value as JSON, which is YAML too. */
  String json(List<?> values, int column) {
    return asData(ValueText.json(writable(values.get(column)), columns().get(column).type()));
  }

  /** A row's value as a cell of an inline table. */
  String cell(List<?> values, int column) {
    Object value = writable(values.get(column));
    String cell = ValueText.cell(value, columns().get(column).type());
    boolean isNested = value instanceof List || value instanceof Map;
    return !isNested && NOT_IN_YAML.matcher(cell).find()
        ? "e" + json(values, column)
        : asData(cell);
  }

  /** In YAML and in JSON, a key is always read as text. */
  private static @Nullable Object writable(@Nullable Object value) {
    if (value instanceof Map<?, ?> map) {
      if (map.keySet().stream().anyMatch(Objects::isNull)) {
        throw new IllegalArgumentException(
            "a map in its rows has a NULL key, which a test file cannot hold");
      }
      map.values().forEach(RowChanges::writable);
    } else if (value instanceof List<?> list) {
      list.forEach(RowChanges::writable);
    }
    return value;
  }

  /** Escapes what YAML does not allow, and refuses what the test would take for a variable. */
  private static String asData(String text) {
    if (text.matches("(?s).*\\$\\{\\p{L}[^}$ ]*}.*")) {
      throw new IllegalArgumentException("the value " + text + " would be read as a variable");
    }
    return NOT_IN_YAML
        .matcher(text)
        .replaceAll(found -> "\\\\u" + Integer.toHexString(found.group().charAt(0)));
  }
}
