package dev.skep.cli.diff;

import dev.skep.table.internal.compare.Difference;
import dev.skep.table.internal.compare.Expectation;
import dev.skep.table.internal.value.ValueText;
import dev.skep.table.schema.Column;
import dev.skep.table.schema.ColumnType;
import dev.skep.yaml.internal.run.Observation.SeenRows;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Compares the rows of two runs, of which the first stand for the expected ones. */
record RowComparison(SeenRows expected, SeenRows actual) {

  /**
   * Words the difference, if there is one.
   *
   * @param isTable whether the columns' names and types count, as they do not for a result
   * @param leftOut the indexes of columns whose values do not count
   */
  Optional<String> difference(String name, boolean isTable, Set<Integer> leftOut) {
    List<Column> before = expected.columns();
    List<Column> after = actual.columns();
    if (before.size() != after.size()) {
      return Optional.of("%s: the columns are %s (expected %s)".formatted(name, after, before));
    }
    List<String> lines = new ArrayList<>();
    for (int i = 0; isTable && i < after.size(); i++) {
      if (!after.get(i).equals(before.get(i))) {
        lines.add(
            "%s: column %s is %s (expected %s)"
                .formatted(name, i + 1, after.get(i), before.get(i)));
      }
    }
    List<Integer> compared =
        IntStream.range(0, after.size()).boxed().filter(i -> !leftOut.contains(i)).toList();
    if (!compared.isEmpty()) {
      inColumns(name, compared).map(Difference::message).ifPresent(lines::add);
    }
    return lines.isEmpty() ? Optional.empty() : Optional.of(String.join("\n", lines));
  }

  /** The indexes of the columns that differ, each taken by itself. */
  List<Integer> differingColumns() {
    return IntStream.range(0, Math.min(expected.names().size(), actual.names().size()))
        .boxed()
        .filter(i -> inColumns("", List.of(i)).isPresent())
        .toList();
  }

  private Optional<Difference> inColumns(String name, List<Integer> indexes) {
    List<Column> all = actual.columns();
    List<Column> columns =
        indexes.stream()
            .map(
                i ->
                    sameType(i)
                        ? all.get(i)
                        : new Column(all.get(i).name(), ColumnType.Primitive.STRING))
            .toList();
    return Expectation.difference(
        name, columns, cells(expected, indexes), cells(actual, indexes), actual.ordered(), 0);
  }

  private List<List<?>> cells(SeenRows rows, List<Integer> indexes) {
    List<Column> columns = rows.columns();
    List<List<?>> cells = new ArrayList<>();
    for (List<?> row : rows.values()) {
      List<@Nullable Object> picked = new ArrayList<>();
      indexes.forEach(i -> picked.add(sameType(i) ? row.get(i) : text(row.get(i), columns.get(i))));
      cells.add(picked);
    }
    return cells;
  }

  private boolean sameType(int column) {
    return expected.types().get(column).equals(actual.types().get(column));
  }

  /** Values of different types are compared as they would be printed, with a decimal's zeros. */
  private static @Nullable String text(@Nullable Object value, Column column) {
    if (value == null) {
      return null;
    }
    return value instanceof String text ? text : ValueText.cell(value, column.type());
  }
}
