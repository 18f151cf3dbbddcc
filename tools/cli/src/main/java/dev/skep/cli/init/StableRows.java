package dev.skep.cli.init;

import static java.util.Objects.requireNonNull;

import dev.skep.cli.init.rows.TestText.Expected;
import dev.skep.table.Table;
import dev.skep.table.internal.value.ValueText;
import dev.skep.table.schema.Column;
import dev.skep.table.schema.ColumnType;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The part of an output that is the same in several runs, and would be on any machine. */
final class StableRows {
  private final String output;
  private final Table table;
  private final List<Integer> columns = new ArrayList<>();
  private final List<String> anyOrderIn = new ArrayList<>();
  private final List<Table> others;

  /** Takes the wanted columns. If the output lacks one of these names, all are wanted. */
  StableRows(String output, List<String> wanted, List<RecordedRun> runs, Consumer<String> notes) {
    this.output = output;
    table = requireNonNull(runs.get(0).outputs.get(output));
    Table none = Table.of(table.columns(), List.of());
    others = runs.stream().map(run -> run.outputs.getOrDefault(output, none)).toList();
    List<String> names = table.columnNames();
    for (int i = 0; i < names.size(); i++) {
      if (wanted.contains(names.get(i)) || !names.containsAll(wanted)) {
        String name = (output.isEmpty() ? "" : output + ".") + names.get(i);
        add(i, runs.get(0))
            .ifPresent(why -> notes.accept("Left out %s, which %s.".formatted(name, why)));
      }
    }
  }

  /** Adds a column, or says why it cannot. */
  private Optional<String> add(int index, RecordedRun run) {
    Column column = table.columns().get(index);
    String user = '"' + System.getProperty("user.name") + '"';
    if (Collections.frequency(table.columnNames(), column.name()) > 1) {
      return Optional.of("is the name of several columns");
    } else if (lines(table, List.of(index))
        .anyMatch(value -> value.contains(run.folder) || value.equals(user))) {
      return Optional.of("would differ on another machine");
    }
    columns.add(index);
    // Some plans happen to sort what they collect, which Hive does not promise.
    boolean collects =
        run.functions.stream().anyMatch(name -> name.startsWith("collect_"))
            && !run.functions.contains("sort_array");
    if (column.type() instanceof ColumnType.ArrayType
        && (collects || !others.stream().allMatch(this::agreesWith))) {
      anyOrderIn.add(column.name());
    }
    if (others.stream().allMatch(this::agreesWith)) {
      return Optional.empty();
    }
    columns.remove(columns.size() - 1);
    anyOrderIn.remove(column.name());
    return Optional.of("varies with the order of rows, or from run to run");
  }

  /** Whether another run's output has the same rows, in the stable columns. */
  boolean agreesWith(Table other) {
    return lines(other, columns).sorted().toList().equals(lines(table, columns).sorted().toList());
  }

  boolean hasValue() {
    return table.rows().stream()
        .anyMatch(row -> columns.stream().anyMatch(i -> row.get(i) != null));
  }

  /**
   * Nothing if no column is stable. The order counts only if it may, and is the same in all runs.
   */
  Optional<Expected> expected(boolean mayBeOrdered) {
    List<String> order = lines(table, columns).toList();
    boolean isOrdered =
        mayBeOrdered
            && table.isOrdered()
            && order.size() > 1
            && others.stream().allMatch(other -> lines(other, columns).toList().equals(order));
    String[] names = columns.stream().map(table.columnNames()::get).toArray(String[]::new);
    return columns.isEmpty()
        ? Optional.empty()
        : Optional.of(new Expected(output, table.select(names), isOrdered, anyOrderIn));
  }

  private Stream<String> lines(Table rows, List<Integer> shown) {
    return rows.rows().stream()
        .map(
            row ->
                String.join(
                    ",",
                    shown.stream().map(i -> text(row.get(i), table.columns().get(i))).toList()));
  }

  private String text(@Nullable Object value, Column column) {
    if (value instanceof List<?> items && anyOrderIn.contains(column.name())) {
      ColumnType element = ((ColumnType.ArrayType) column.type()).element();
      return items.stream().map(item -> ValueText.json(item, element)).sorted().toList().toString();
    }
    // The test's tolerance covers the rounding that another order of sums brings.
    return value instanceof Double number && Double.isFinite(number)
        ? BigDecimal.valueOf(number).round(new MathContext(12)).stripTrailingZeros().toString()
        : ValueText.json(value, column.type());
  }
}
