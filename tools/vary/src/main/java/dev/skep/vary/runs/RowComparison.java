package dev.skep.vary.runs;

import dev.skep.table.internal.compare.Difference;
import dev.skep.table.internal.compare.Expectation;
import dev.skep.table.internal.value.ValueText;
import dev.skep.table.schema.Column;
import dev.skep.table.schema.ColumnType;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Compares the rows of two runs, of which the first stand for the expected ones. */
record RowComparison(SeenRows expected, SeenRows actual) {

  /** Whether two observations have the same rows. A table that could not be read has none. */
  static boolean isSame(Observation first, Observation second) {
    if (first.rows() == null || second.rows() == null) {
      return second.rows() == null || second.rows().values().isEmpty();
    }
    return new RowComparison(first.rows(), second.rows()).difference("").isEmpty();
  }

  /** Words the differences in the names and types of the columns. */
  List<String> changedColumns(String name) {
    List<Column> before = expected.columns();
    List<Column> after = actual.columns();
    return IntStream.range(0, before.size() == after.size() ? after.size() : 0)
        .filter(i -> !after.get(i).equals(before.get(i)))
        .mapToObj(
            i ->
                "%s: column %s is %s (expected %s)"
                    .formatted(name, i + 1, after.get(i), before.get(i)))
        .toList();
  }

  /** Words the difference in the rows, if there is one. */
  Optional<String> difference(String name) {
    List<Column> all = actual.columns();
    if (expected.names().size() != all.size()) {
      return Optional.of(
          "%s: the columns are %s (expected %s)".formatted(name, all, expected.columns()));
    }
    List<Column> columns =
        IntStream.range(0, all.size())
            .mapToObj(
                i ->
                    sameType(i)
                        ? all.get(i)
                        : new Column(all.get(i).name(), ColumnType.Primitive.STRING))
            .toList();
    boolean inOrder = expected.ordered() && actual.ordered();
    return Expectation.difference(name, columns, cells(expected), cells(actual), inOrder, 0)
        .map(Difference::message);
  }

  private List<List<?>> cells(SeenRows rows) {
    List<Column> columns = rows.columns();
    List<List<?>> cells = new ArrayList<>();
    for (List<?> row : rows.values()) {
      List<@Nullable Object> picked = new ArrayList<>();
      for (int i = 0; i < columns.size(); i++) {
        picked.add(sameType(i) ? row.get(i) : text(row.get(i), columns.get(i)));
      }
      cells.add(picked);
    }
    return cells;
  }

  private boolean sameType(int column) {
    return expected.types().get(column).equals(actual.types().get(column));
  }

  /** Values of different types are compared as they would be printed, with a decimal's zeros. */
  static @Nullable String text(@Nullable Object value, Column column) {
    if (value == null) {
      return null;
    }
    return value instanceof String text ? text : ValueText.cell(value, column.type());
  }
}
