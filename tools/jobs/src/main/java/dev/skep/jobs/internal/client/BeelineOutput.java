package dev.skep.jobs.internal.client;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.apache.commons.lang3.StringUtils.center;
import static org.apache.commons.lang3.StringUtils.rightPad;

import dev.skep.internal.sandbox.Result;
import dev.skep.internal.sql.HiveStatement;
import java.io.PrintStream;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Prints rows in Beeline's formats.
 *
 * @param preferences Beeline's options, by their names in lower case
 */
record BeelineOutput(Map<String, String> preferences, PrintStream out) {

  /** Beeline pads no column beyond this, and lets longer values stick out. */
  private static final int MAX_COLUMN_WIDTH = 50;

  void print(Result result) {
    if (result.names().isEmpty()
        || (result.statement() instanceof HiveStatement.Command command && !command.printsRows())) {
      return;
    }
    List<String> names = result.names();
    List<List<String>> rows =
        result.rows().stream()
            .map(
                row ->
                    IntStream.range(0, row.length)
                        .mapToObj(i -> text(row[i], result.types().get(i)))
                        .toList())
            .toList();
    String format = preferences.getOrDefault("outputformat", "table").toLowerCase(Locale.ROOT);
    switch (format) {
      case "table" -> table(names, rows);
      case "vertical" -> vertical(names, rows);
      case "csv2" -> separated(names, rows, ",", "");
      case "tsv2" -> separated(names, rows, "\t", "");
      case "dsv" ->
          separated(names, rows, preference("delimiterForDSV", "|", "(?s).+").substring(0, 1), "");
      case "csv" -> separated(names, rows, ",", "'");
      case "tsv" -> separated(names, rows, "\t", "'");
      default ->
          throw new JobRefusedException(
              "Skep does not print Beeline's format " + format,
              "It prints table, vertical, csv2, tsv2, dsv, csv and tsv.");
    }
  }

  private String preference(String name, String usual, String form) {
    String value = preferences.getOrDefault(name.toLowerCase(Locale.ROOT), usual);
    if (!value.matches(form)) {
      throw new JobRefusedException(
          "beeline cannot use '%s' for %s".formatted(value, name),
          "Give it a value such as '%s'.".formatted(usual));
    }
    return value;
  }

  private String text(@Nullable Object value, String type) {
    if (value == null) {
      return Boolean.parseBoolean(preferences.get("nullemptystring")) ? "" : "NULL";
    }
    String text = value instanceof byte[] bytes ? new String(bytes, UTF_8) : value.toString();
    // The JDBC driver's Timestamp always prints a fraction.
    return type.equals("timestamp") && !text.contains(".") ? text + ".0" : text;
  }

  private boolean showsHeader() {
    return Boolean.parseBoolean(preferences.getOrDefault("showheader", "true"));
  }

  private void separated(
      List<String> names, List<List<String>> rows, String separator, String quote) {
    Stream.concat(showsHeader() ? Stream.of(names) : Stream.empty(), rows.stream())
        .forEach(row -> out.println(quote + String.join(quote + separator + quote, row) + quote));
  }

  private void vertical(List<String> names, List<List<String>> rows) {
    int width = names.stream().mapToInt(String::length).max().orElse(0) + 2;
    for (List<String> row : rows) {
      for (int i = 0; i < row.size(); i++) {
        out.println(rightPad(names.get(i), width) + row.get(i));
      }
      out.println();
    }
  }

  private void table(List<String> names, List<List<String>> rows) {
    int[] widths = new int[names.size()];
    for (int i = 0; i < widths.length; i++) {
      int column = i;
      int longest =
          Stream.concat(Stream.of(names), rows.stream())
              .mapToInt(row -> row.get(column).length())
              .max()
              .orElse(0);
      widths[i] = Math.min(longest + 1, MAX_COLUMN_WIDTH);
    }
    String rule = "+-" + cells(widths, "-+-", i -> "-".repeat(widths[i])) + "-+";
    String header = "| " + cells(widths, " | ", i -> center(names.get(i), widths[i])) + " |";
    int interval = Integer.parseInt(preference("headerInterval", "100", "-?\\d{1,9}"));
    out.println(showsHeader() ? String.join("\n", rule, header, rule) : rule);
    for (int index = 0; index < rows.size(); index++) {
      if (showsHeader() && index > 0 && interval > 0 && index % interval == 0) {
        out.println(String.join("\n", rule, header, rule));
      }
      List<String> row = rows.get(index);
      out.println("| " + cells(widths, " | ", i -> rightPad(row.get(i), widths[i])) + " |");
    }
    out.println(rule);
  }

  private static String cells(int[] widths, String separator, IntFunction<String> cell) {
    return IntStream.range(0, widths.length).mapToObj(cell).collect(joining(separator));
  }
}
