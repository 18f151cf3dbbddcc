package dev.skep.cli.run;

import static java.util.stream.Collectors.joining;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import de.siegmar.fastcsv.writer.QuoteStrategies;
import dev.skep.table.Table;
import dev.skep.table.internal.value.ValueText;
import dev.skep.table.schema.ColumnType;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The ways to print a result. A fixture file reads each of them back. */
enum ResultFormat {
  TABLE,
  CSV,
  JSON;

  void print(Table result, PrintWriter out) {
    switch (this) {
      case TABLE -> out.println(result);
      case CSV -> csv(result, out);
      case JSON -> json(result, out);
    }
  }

  /** NULL is an empty cell, and the empty string is a pair of quotes. */
  private static void csv(Table result, PrintWriter out) {
    CsvWriter csv =
        CsvWriter.builder()
            .lineDelimiter(LineDelimiter.LF)
            .quoteStrategy(QuoteStrategies.EMPTY)
            .build(out);
    csv.writeRecord(result.columnNames());
    for (List<@Nullable Object> row : result.rows()) {
      List<@Nullable String> cells = new ArrayList<>();
      for (int i = 0; i < row.size(); i++) {
        cells.add(cell(row.get(i), result.columns().get(i).type()));
      }
      csv.writeRecord(cells);
    }
    try {
      csv.flush();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static @Nullable String cell(@Nullable Object value, ColumnType type) {
    if (value instanceof List || value instanceof Map) {
      return ValueText.json(value, type);
    }
    return value == null ? null : ValueText.plain(value);
  }

  /** An array with an object on each line. Unlike a cell's JSON it is strict: NaN is a string. */
  private static void json(Table result, PrintWriter out) {
    List<String> keys = new ArrayList<>();
    for (String name : result.columnNames()) {
      String key = name;
      for (int n = 2; keys.contains(key); n++) {
        key = name + "_" + n;
      }
      keys.add(key);
    }
    String separator = "";
    out.print('[');
    for (List<@Nullable Object> row : result.rows()) {
      Stream<String> members =
          IntStream.range(0, row.size()).mapToObj(i -> member(keys.get(i), row.get(i)));
      out.print(separator + members.collect(joining(",", "{", "}")));
      separator = ",\n ";
    }
    out.println(']');
  }

  private static String member(@Nullable Object key, @Nullable Object value) {
    return json(key == null ? "null" : ValueText.plain(key)) + ":" + json(value);
  }

  private static String json(@Nullable Object value) {
    if (value instanceof List<?> list) {
      return list.stream().map(ResultFormat::json).collect(joining(",", "[", "]"));
    } else if (value instanceof Map<?, ?> map) {
      return map.entrySet().stream()
          .map(entry -> member(entry.getKey(), entry.getValue()))
          .collect(joining(",", "{", "}"));
    }
    boolean hasNoNumeral = value instanceof Number number && !Double.isFinite(number.doubleValue());
    return ValueText.json(
        hasNoNumeral ? String.valueOf(value) : value, ColumnType.Primitive.STRING);
  }
}
