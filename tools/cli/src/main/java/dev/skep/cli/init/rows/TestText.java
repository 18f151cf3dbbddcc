package dev.skep.cli.init.rows;

import dev.skep.table.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.yaml.snakeyaml.DumperOptions;
import org.yaml.snakeyaml.Yaml;

/** Prints a test as an item of a YAML file's {@code tests}, with aligned inline tables. */
public final class TestText {

  /**
   * One check.
   *
   * @param table empty for the result of the script's last query
   * @param anyOrderIn the columns in whose arrays the order does not count
   */
  public record Expected(String table, Table rows, boolean isOrdered, List<String> anyOrderIn) {
    public Expected(String table, Table rows) {
      this(table, rows, false, List.of());
    }
  }

  private TestText() {}

  /** Takes an empty {@code run} if the file names the script for all its tests. */
  public static String test(
      String name, Map<String, Table> given, String run, List<Expected> expected) {
    StringBuilder text = new StringBuilder("  - name: " + scalar(name) + "\n");
    text.append(given.isEmpty() ? "" : "    given:\n");
    given.forEach((table, rows) -> text.append((scalar(table) + ":" + rows(rows)).indent(6)));
    text.append(run.isEmpty() ? "" : "    run: " + scalar(run) + "\n").append("    expect:\n");
    for (Expected check : expected) {
      List<String> lines = new ArrayList<>();
      if (!check.table.isEmpty()) {
        lines.add("table: " + scalar(check.table));
      }
      if (check.isOrdered) {
        lines.add("ordered: true");
      }
      if (!check.anyOrderIn.isEmpty()) {
        lines.add("anyOrderIn: " + check.anyOrderIn.stream().map(TestText::scalar).toList());
      }
      if (hasLongFractions(check.rows)) {
        lines.add("tolerance: 0.000001");
      }
      lines.add("rows:" + rows(check.rows));
      text.append("      - ").append(String.join("\n", lines).indent(8).substring(8));
    }
    return text.toString();
  }

  /** Their last digits may differ on another machine, or with another order of rows. */
  private static boolean hasLongFractions(Table table) {
    return table.rows().stream()
        .flatMap(List::stream)
        .anyMatch(
            value ->
                (value instanceof Double || value instanceof Float)
                    && value.toString().matches(".*\\.\\d{5}.*"));
  }

  private static String rows(Table table) {
    return table.rows().isEmpty() ? " []" : " |\n" + table.toString().indent(2);
  }

  /** A text on one line, in quotes if YAML would otherwise read something else. */
  public static String scalar(String text) {
    DumperOptions layout = new DumperOptions();
    layout.setSplitLines(false);
    if (!text.matches("[^\\p{C}\\p{Zl}\\p{Zp}]*")) {
      layout.setDefaultScalarStyle(DumperOptions.ScalarStyle.DOUBLE_QUOTED);
    }
    return new Yaml(layout).dump(text).strip();
  }
}
