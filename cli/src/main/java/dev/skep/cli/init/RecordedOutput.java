package dev.skep.cli.init;

import static java.util.stream.Collectors.joining;

import dev.skep.cli.options.UsageException;
import dev.skep.table.Table;
import dev.skep.table.internal.value.ValueText;
import dev.skep.table.schema.Column;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a script gave in two runs on the same rows, as far as that was the same. */
final class RecordedOutput {

  /**
   * One check of a test.
   *
   * @param subject its {@code table} or {@code query}, or nothing for the script's result
   * @param hasFloats whether its last digits may differ on another machine
   */
  record Recorded(
      Map<String, String> subject, List<Map<String, @Nullable Object>> rows, boolean hasFloats) {}

  private final List<Recorded> checks = new ArrayList<>();
  private final List<String> notes = new ArrayList<>();

  /**
   * Compares the runs.
   *
   * @throws UsageException if they have nothing in common
   */
  RecordedOutput(Map<String, Table> first, Map<String, Table> second) {
    first.forEach(
        (name, table) ->
            add(name, table, second.getOrDefault(name, Table.of(table.columns(), List.of()))));
    if (checks.isEmpty()) {
      throw new UsageException(
          "The script gives other rows each time, so there is nothing to expect.");
    }
  }

  List<Recorded> checks() {
    return checks;
  }

  List<String> notes() {
    return notes;
  }

  private void add(String name, Table first, Table second) {
    boolean isResult = name.equals(Rehearsal.RESULT);
    List<Column> columns = first.columns();
    List<Integer> stable = new ArrayList<>();
    for (int i = 0; i < columns.size(); i++) {
      List<Integer> more = Stream.concat(stable.stream(), Stream.of(i)).toList();
      if (asText(first, more).equals(asText(second, more))) {
        stable.add(i);
      } else {
        notes.add(
            "Left out %s%s, which differs from run to run."
                .formatted(isResult ? "" : name + ".", columns.get(i).name()));
      }
    }
    if (stable.isEmpty()) {
      return;
    }
    List<Map<String, @Nullable Object>> rows = new ArrayList<>();
    for (List<@Nullable Object> row : first.rows()) {
      Map<String, @Nullable Object> values = new LinkedHashMap<>();
      stable.forEach(i -> values.put(columns.get(i).name(), row.get(i)));
      rows.add(values);
    }
    boolean hasFloats =
        stable.stream().anyMatch(i -> columns.get(i).type().toString().matches("(?i)float|double"));
    checks.add(
        new Recorded(
            isResult ? Map.of() : Map.of("table", name), rows, hasFloats && !rows.isEmpty()));
  }

  private static List<String> asText(Table table, List<Integer> columns) {
    return table.rows().stream()
        .map(
            row ->
                columns.stream()
                    .map(i -> ValueText.json(row.get(i), table.columns().get(i).type()))
                    .collect(joining(",")))
        .sorted()
        .toList();
  }
}
