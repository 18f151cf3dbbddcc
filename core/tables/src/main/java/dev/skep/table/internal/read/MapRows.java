package dev.skep.table.internal.read;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import dev.skep.table.internal.value.Json;
import dev.skep.table.internal.value.Spaces;
import dev.skep.table.internal.value.ValueText;
import java.io.IOException;
import java.io.Reader;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Makes rows of maps from column names to values, such as JSON's objects. */
final class MapRows {

  private final TargetColumns target;
  private List<String> names = List.of();
  private int[] layout = {};

  MapRows(TargetColumns target) {
    this.target = target;
  }

  void readAll(List<? extends Map<String, ?>> rows, IntFunction<SourceLine> places) {
    int index = 0;
    for (Map<String, ?> row : rows) {
      add(row, places.apply(index++));
    }
  }

  void readJson(Input input, Reader text) throws IOException {
    try (JsonParser parser = Json.parser(text)) {
      try {
        if (parser.nextToken() == null) {
          throw input.place(1).error("the file is empty; for no rows, write []");
        }
        do {
          if (parser.isExpectedStartArrayToken()) {
            while (parser.nextToken() != JsonToken.END_ARRAY) {
              readRow(input, parser);
            }
          } else {
            readRow(input, parser);
          }
        } while (parser.nextToken() != null);
      } catch (JsonProcessingException e) {
        throw input
            .place(parser.currentLocation().getLineNr())
            .error("cannot read this JSON: " + Json.reason(e));
      }
    }
  }

  private void readRow(Input input, JsonParser parser) throws IOException {
    SourceLine place = input.place(parser.currentTokenLocation().getLineNr());
    Object value = Json.read(parser);
    if (!(value instanceof Map<?, ?> row)) {
      throw place.error(
          "a row is a JSON object such as {\"id\": 1}, not " + ValueText.brief(value));
    }
    add(row, place);
  }

  private void add(Map<?, ?> row, SourceLine place) {
    List<String> keys = row.keySet().stream().map(String::valueOf).toList();
    // Most rows name the same columns as the one before.
    if (!keys.equals(names)) {
      layout = target.layout(keys, place);
      names = keys;
    }
    @Nullable Object[] cells = row.values().toArray();
    for (int i = 0; i < cells.length; i++) {
      boolean blank = cells[i] instanceof String text && Spaces.trim(text).isEmpty();
      if (blank && layout[i] != TargetColumns.NONE && !target.holdsText(layout[i])) {
        cells[i] = null;
      }
    }
    target.add(place, layout, cells);
  }
}
