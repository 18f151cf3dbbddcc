package dev.skep.mapreduce.internal;

import static java.util.stream.Collectors.joining;

import dev.skep.table.internal.compare.Difference;
import dev.skep.table.internal.compare.Expectation;
import dev.skep.table.schema.Column;
import java.util.List;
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
    return Expectation.difference(
            title, columns, List.copyOf(expected), List.copyOf(actual), ordered, 0)
        .orElseGet(
            () ->
                new Difference(
                    title + ": the pairs look as expected, but a comparator or equals rejects them",
                    "",
                    ""));
  }

  private static String join(List<Difference> differences, Function<Difference, String> part) {
    return differences.stream().map(part).collect(joining("\n"));
  }
}
