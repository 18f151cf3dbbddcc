package dev.skep.table.internal.compare;

import static dev.skep.table.internal.compare.RowMatching.NONE;

import dev.skep.table.internal.compare.RowChange.Kind;
import dev.skep.table.internal.read.RowSource;
import dev.skep.table.internal.read.TypedRow;
import dev.skep.table.schema.Column;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * The rows that a table should have, in the columns that their source names.
 *
 * @param inOrder whether their order counts; duplicates always do
 * @param tolerance how far apart floating-point and decimal numbers may be; 0 for not at all
 * @param anyOrderIn the columns in whose arrays the order does not count
 */
public record Expectation(
    RowSource source, boolean inOrder, double tolerance, List<String> anyOrderIn) {

  public Expectation(RowSource source, boolean inOrder, double tolerance) {
    this(source, inOrder, tolerance, List.of());
  }

  public Expectation {
    requireTolerance(tolerance);
  }

  /** Refuses a tolerance that is negative or not a finite number. */
  public static void requireTolerance(double tolerance) {
    if (tolerance < 0 || !Double.isFinite(tolerance)) {
      throw new IllegalArgumentException(
          "A tolerance must be a finite number, 0 or more, not " + tolerance);
    }
  }

  /**
   * Compares a table's rows with the expected ones.
   *
   * @param name starts the message
   * @return nothing if they are the same
   * @throws IllegalArgumentException if the expected rows cannot be read for these columns
   */
  public Optional<Difference> difference(
      String name, List<Column> columns, List<? extends List<?>> rows) {
    List<TypedRow> expected = new ArrayList<>();
    List<Integer> named = source.readExpected(columns, expected::add);
    ComparedRows sides =
        SortedArrays.in(ComparedRows.of(columns, named, expected, rows), anyOrderIn, name);
    return difference(name, sides.columns(), sides.expected(), sides.actual(), inOrder, tolerance);
  }

  /** Compares two lists of rows, each of which has a value of its type for each column. */
  public static Optional<Difference> difference(
      String name,
      List<Column> columns,
      List<List<?>> expected,
      List<List<?>> actual,
      boolean inOrder,
      double tolerance) {
    ComparedRows sides = new ComparedRows(columns, expected, actual);
    ValueEquality equality = new ValueEquality(tolerance);
    int firstOutOfPlace = firstOutOfPlace(sides, equality);
    if (firstOutOfPlace == NONE) {
      return Optional.empty();
    }
    int[] matched = RowMatching.partners(sides, equality);
    boolean allMatch = expected.size() == actual.size() && sides.unpaired(matched).length == 0;
    if (allMatch && !inOrder) {
      return Optional.empty();
    }
    DifferenceReport report = new DifferenceReport(name, columns, equality);
    return Optional.of(
        allMatch ? report.ofOrder(sides, firstOutOfPlace) : report.ofRows(changes(sides, matched)));
  }

  private static int firstOutOfPlace(ComparedRows sides, ValueEquality equality) {
    int common = Math.min(sides.expected().size(), sides.actual().size());
    for (int i = 0; i < common; i++) {
      if (!equality.sameRow(sides.expected().get(i), sides.actual().get(i), sides.columns())) {
        return i;
      }
    }
    return sides.expected().size() == sides.actual().size() ? NONE : common;
  }

  private static List<RowChange> changes(ComparedRows sides, int[] matched) {
    // With one row on each side there is no doubt which became which, however unlike they are.
    int[] paired = NearestRows.addTo(matched, sides, matched.length == 1);
    List<RowChange> changes = new ArrayList<>();
    for (int i = 0; i < paired.length; i++) {
      List<?> expected = sides.expected().get(i);
      if (paired[i] == NONE) {
        changes.add(RowChange.of(Kind.MISSING, expected));
      } else {
        Kind kind = matched[i] == NONE ? Kind.DIFFERS : Kind.MATCHES;
        changes.add(new RowChange(kind, expected, sides.actual().get(paired[i])));
      }
    }
    for (int row : sides.unpaired(paired)) {
      changes.add(RowChange.of(Kind.UNEXPECTED, sides.actual().get(row)));
    }
    return changes;
  }
}
