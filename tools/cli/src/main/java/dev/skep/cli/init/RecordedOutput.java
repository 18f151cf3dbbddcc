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
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a script gave in several runs on the same rows, as far as it would anywhere again. */
final class RecordedOutput {

  /**
   * One check of a test.
   *
   * @param subject its {@code table} or {@code query}, or nothing for the script's result
   * @param hasFloats whether its last digits may differ on another machine
   */
  record Recorded(
      Map<String, String> subject, List<Map<String, @Nullable Object>> rows, boolean hasFloats) {}

  private static final Pattern VARIABLE = Pattern.compile("\\$\\{([^}$ ]+)}");

  private final List<Recorded> checks = new ArrayList<>();
  private final List<String> notes = new ArrayList<>();
  private final Set<String> variableNames = new TreeSet<>();
  private final String folder;

  /**
   * Compares the runs.
   *
   * @throws UsageException if they have nothing in common
   */
  RecordedOutput(Rehearsal first, List<Rehearsal> others) {
    folder = first.folder().toUri().getPath();
    first
        .outputs()
        .forEach(
            (name, table) -> {
              Table none = Table.of(table.columns(), List.of());
              add(
                  name,
                  table,
                  others.stream().map(run -> run.outputs().getOrDefault(name, none)).toList());
            });
    if (checks.isEmpty()) {
      throw new UsageException(
          "The script leaves no rows that stay the same from run to run, so there is nothing to expect.");
    }
  }

  List<Recorded> checks() {
    return checks;
  }

  List<String> notes() {
    return notes;
  }

  /** The names in values that look like variables, which a test must be told are text. */
  Set<String> variableNames() {
    return variableNames;
  }

  private void add(String name, Table first, List<Table> others) {
    boolean isResult = name.equals(Rehearsal.RESULT);
    List<Column> columns = first.columns();
    List<Integer> stable = new ArrayList<>();
    for (int i = 0; i < columns.size(); i++) {
      List<Integer> more = Stream.concat(stable.stream(), Stream.of(i)).toList();
      List<String> rows = asText(first, more);
      List<String> values = asText(first, List.of(i));
      String column = (isResult ? "" : name + ".") + columns.get(i).name();
      if (!others.stream().allMatch(other -> asText(other, more).equals(rows))) {
        notes.add("Left out %s, which differs from run to run.".formatted(column));
      } else if (values.stream().anyMatch(this::isOfThisMachine)) {
        notes.add("Left out %s, which would differ on another machine.".formatted(column));
      } else {
        stable.add(i);
        values.stream()
            .flatMap(value -> VARIABLE.matcher(value).results())
            .forEach(variable -> variableNames.add(variable.group(1)));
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

  /** Such as the value of {@code INPUT__FILE__NAME} or {@code current_user()}. */
  private boolean isOfThisMachine(String json) {
    return json.contains(folder) || json.equals('"' + System.getProperty("user.name") + '"');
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
