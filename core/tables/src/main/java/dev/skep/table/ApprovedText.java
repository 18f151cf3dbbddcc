package dev.skep.table;

import dev.skep.table.internal.value.Grid;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A table as an approved file holds it: names, types, a rule, and the rows in order. Users keep
 * these files, so neither layout nor order may change.
 */
final class ApprovedText {

  private record Printed(List<?> values, List<String> cells) {}

  private ApprovedText() {}

  static String of(Table table) {
    List<List<String>> grid = new ArrayList<>();
    grid.add(Grid.header(table.columns()));
    grid.add(table.columns().stream().map(column -> column.type().toString()).toList());
    grid.add(table.columns().stream().map(column -> "---").toList());
    table.rows().stream()
        .map(row -> new Printed(row, Grid.cells(table.columns(), row)))
        .sorted(ApprovedText::compare)
        .forEachOrdered(row -> grid.add(row.cells()));
    return String.join("\n", Grid.align(grid)) + "\n";
  }

  /** Column by column: NULL first, then numbers by size, then all else by its printed text. */
  private static int compare(Printed a, Printed b) {
    int order = 0;
    for (int i = 0; order == 0 && i < a.cells().size(); i++) {
      order = compareValues(a.values().get(i), b.values().get(i));
      order = order != 0 ? order : a.cells().get(i).compareTo(b.cells().get(i));
    }
    return order;
  }

  private static int compareValues(@Nullable Object a, @Nullable Object b) {
    if (a == null || b == null) {
      return Boolean.compare(a != null, b != null);
    }
    return a instanceof Number x && b instanceof Number y
        ? Double.compare(x.doubleValue(), y.doubleValue())
        : 0;
  }
}
