package dev.skep.mapreduce.internal;

import static java.util.stream.Collectors.joining;

import dev.skep.table.format.TextFormat;
import dev.skep.table.internal.compare.Difference;
import dev.skep.table.internal.compare.Expectation;
import dev.skep.table.internal.read.RowSource;
import dev.skep.table.internal.read.SourceLine;
import dev.skep.table.schema.Column;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.opentest4j.AssertionFailedError;

/** Reports a driver's failures in the form that table assertions use. */
public final class Diffs {
  private Diffs() {}

  /** Throws one error for all the differences, with both sides for an IDE to show. */
  public static void failOnAny(String heading, List<Difference> differences) {
    if (!differences.isEmpty()) {
      throw new AssertionFailedError(
          heading + join(differences, Difference::message),
          join(differences, Difference::expected),
          join(differences, Difference::actual));
    }
  }

  /** Describes two lists of named values that are known to differ. */
  static Difference describe(
      String title,
      String nameColumn,
      List<List<String>> expected,
      List<List<String>> actual,
      boolean ordered) {
    List<Column> columns = List.of(Column.of(nameColumn, "string"), Column.of("value", "string"));
    RowSource source =
        RowSource.maps(
            expected.stream().map(row -> cells(nameColumn, row)).toList(),
            row -> new SourceLine(title, row + 1),
            TextFormat.DEFAULT);
    return new Expectation(source, ordered, 0)
        .difference(title, columns, actual)
        .orElseGet(
            () ->
                new Difference(
                    title + ": the pairs look as expected, but a comparator or equals rejects them",
                    "",
                    ""));
  }

  private static Map<String, String> cells(String nameColumn, List<String> row) {
    Map<String, String> cells = new LinkedHashMap<>();
    cells.put(nameColumn, row.get(0));
    cells.put("value", row.get(1));
    return cells;
  }

  private static String join(List<Difference> differences, Function<Difference, String> part) {
    return differences.stream().map(part).collect(joining("\n"));
  }
}
