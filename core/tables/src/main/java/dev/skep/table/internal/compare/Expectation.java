package dev.skep.table.internal.compare;

import static dev.skep.table.internal.compare.RowMatching.NONE;

import dev.skep.table.internal.compare.RowChange.Kind;
import dev.skep.table.internal.read.RowSource;
import dev.skep.table.schema.Column;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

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
    List<List<?>> expected = new ArrayList<>();
    List<Integer> named = source.readExpected(columns, row -> expected.add(row.values()));
    Sides written =
        new Sides(
            named.stream().map(columns::get).toList(),
            project(expected, named),
            project(rows, named));
    Sides sides = SortedArrays.in(written, anyOrderIn, name);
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
    Sides sides = new Sides(columns, expected, actual);
    Likeness likeness = new Likeness(tolerance);
    int firstOutOfPlace = firstOutOfPlace(sides, likeness);
    if (firstOutOfPlace == NONE) {
      return Optional.empty();
    }
    List<RowChange> changes = changes(sides, RowMatching.partners(sides, likeness));
    Report report = new Report(name, sides.columns(), likeness);
    if (changes.stream().anyMatch(change -> change.kind() != Kind.MATCHES)) {
      return Optional.of(report.ofRows(changes));
    }
    return inOrder ? Optional.of(report.ofOrder(sides, firstOutOfPlace)) : Optional.empty();
  }

  private static int firstOutOfPlace(Sides sides, Likeness likeness) {
    int common = Math.min(sides.expected().size(), sides.actual().size());
    for (int i = 0; i < common; i++) {
      if (!likeness.sameRow(sides.expected().get(i), sides.actual().get(i), sides.columns())) {
        return i;
      }
    }
    return sides.expected().size() == sides.actual().size() ? NONE : common;
  }

  private static List<RowChange> changes(Sides sides, int[] partners) {
    List<RowChange> changes = new ArrayList<>();
    List<List<?>> missing = new ArrayList<>();
    for (int i = 0; i < partners.length; i++) {
      if (partners[i] == NONE) {
        missing.add(sides.expected().get(i));
      } else {
        changes.add(RowChange.of(Kind.MATCHES, sides.actual().get(partners[i])));
      }
    }
    List<List<?>> unexpected = without(sides.actual(), partners);
    // With one row on each side there is no doubt which became which, however unlike they are.
    int[] nearest =
        changes.isEmpty() && missing.size() == 1 && unexpected.size() == 1
            ? new int[] {0}
            : NearestRows.partners(new Sides(sides.columns(), missing, unexpected));
    for (int i = 0; i < nearest.length; i++) {
      changes.add(
          nearest[i] == NONE
              ? RowChange.of(Kind.MISSING, missing.get(i))
              : new RowChange(Kind.DIFFERS, missing.get(i), unexpected.get(nearest[i])));
    }
    without(unexpected, nearest).forEach(row -> changes.add(RowChange.of(Kind.UNEXPECTED, row)));
    return changes;
  }

  private static List<List<?>> without(List<List<?>> rows, int[] indexes) {
    BitSet gone = new BitSet();
    Arrays.stream(indexes).filter(index -> index != NONE).forEach(gone::set);
    return IntStream.range(0, rows.size())
        .filter(index -> !gone.get(index))
        .<List<?>>mapToObj(rows::get)
        .toList();
  }

  private static List<List<?>> project(List<? extends List<?>> rows, List<Integer> columns) {
    List<List<?>> projected = new ArrayList<>(rows.size());
    for (List<?> row : rows) {
      projected.add(row.size() == columns.size() ? row : columns.stream().map(row::get).toList());
    }
    return projected;
  }
}
