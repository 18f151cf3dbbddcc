package dev.skep.cli.run;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.core.util.MinimalPrettyPrinter;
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
import org.jspecify.annotations.Nullable;

/** The ways to print a result. A fixture file reads each of them back. */
enum ResultFormat {
  TABLE,
  CSV,
  JSON;

  void print(Table result, PrintWriter out) {
    try {
      switch (this) {
        case TABLE -> out.println(result);
        case CSV -> csv(result, out);
        case JSON -> json(result, out);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** NULL is an empty cell, and the empty string is a pair of quotes. */
  private static void csv(Table result, PrintWriter out) throws IOException {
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
    csv.flush();
  }

  private static @Nullable String cell(@Nullable Object value, ColumnType type) {
    if (value instanceof List || value instanceof Map) {
      return ValueText.json(value, type);
    }
    return value == null ? null : ValueText.plain(value);
  }

  /** An array with an object on each line. Unlike a cell's JSON it is strict: NaN is a string. */
  private static void json(Table result, PrintWriter out) throws IOException {
    List<String> keys = new ArrayList<>();
    for (String name : result.columnNames()) {
      String key = name;
      for (int n = 2; keys.contains(key); n++) {
        key = name + "_" + n;
      }
      keys.add(key);
    }
    JsonFactory factory =
        JsonFactory.builder().disable(StreamWriteFeature.AUTO_CLOSE_TARGET).build();
    try (JsonGenerator json = factory.createGenerator(out)) {
      json.setPrettyPrinter(new MinimalPrettyPrinter(",\n "));
      out.print('[');
      for (List<@Nullable Object> row : result.rows()) {
        json.writeStartObject();
        for (int i = 0; i < row.size(); i++) {
          json.writeFieldName(keys.get(i));
          write(row.get(i), json);
        }
        json.writeEndObject();
      }
    }
    out.println(']');
  }

  private static void write(@Nullable Object value, JsonGenerator json) throws IOException {
    if (value instanceof List<?> list) {
      json.writeStartArray();
      for (Object item : list) {
        write(item, json);
      }
      json.writeEndArray();
    } else if (value instanceof Map<?, ?> map) {
      json.writeStartObject();
      for (Map.Entry<?, ?> entry : map.entrySet()) {
        json.writeFieldName(entry.getKey() == null ? "null" : ValueText.plain(entry.getKey()));
        write(entry.getValue(), json);
      }
      json.writeEndObject();
    } else if (value == null || value instanceof Boolean) {
      json.writeObject(value);
    } else if (value instanceof Number number && Double.isFinite(number.doubleValue())) {
      json.writeNumber(ValueText.plain(number));
    } else {
      json.writeString(ValueText.plain(value));
    }
  }
}
