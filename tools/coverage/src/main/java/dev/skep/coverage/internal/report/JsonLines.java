package dev.skep.coverage.internal.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Files of records, one a line, through which JVMs hand each other what they have found. */
public final class JsonLines {
  private static final ObjectMapper JSON = new ObjectMapper();

  private JsonLines() {}

  public static void append(Path file, List<? extends Record> records) {
    try {
      StringBuilder lines = new StringBuilder();
      for (Record one : records) {
        lines.append(JSON.writeValueAsString(one)).append('\n');
      }
      Files.write(file, lines.toString().getBytes(UTF_8), CREATE, APPEND);
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot write " + file, e);
    }
  }

  /** Leaves out a last line that another JVM is still writing. */
  public static <T extends Record> List<T> read(Path file, Class<T> type) {
    try {
      String[] lines = new String(Files.readAllBytes(file), UTF_8).split("\n", -1);
      List<T> records = new ArrayList<>();
      for (int i = 0; i < lines.length - 1; i++) {
        records.add(JSON.readValue(lines[i], type));
      }
      return records;
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot read " + file, e);
    }
  }
}
