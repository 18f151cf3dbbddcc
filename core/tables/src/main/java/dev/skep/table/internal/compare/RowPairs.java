package dev.skep.table.internal.compare;

import dev.skep.table.internal.read.TypedRow;
import dev.skep.table.schema.Column;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/**
 * Pairs expected rows with the actual rows that they match, or that they have most likely become.
 */
public final class RowPairs {
  private final List<TypedRow> expected = new ArrayList<>();
  private final List<Integer> named;
  private final ComparedRows sides;
  private final ValueEquality equality;
  private final int[] partners;

  /** Pairs the rows by their values, even if their order counts. */
  public RowPairs(Expectation expectation, List<Column> columns, List<? extends List<?>> rows) {
    named = expectation.source().readExpected(columns, expected::add);
    equality = new ValueEquality(expectation.tolerance());
    sides =
        SortedArrays.in(
            ComparedRows.of(columns, named, expected, rows),
            expected.isEmpty() ? List.of() : expectation.anyOrderIn(),
            "the rows");
    partners = NearestRows.addTo(RowMatching.partners(sides, equality), sides, true);
  }

  public List<TypedRow> expected() {
    return Collections.unmodifiableList(expected);
  }

  /** The index of the actual row for an expected one, or -1 if that row is missing. */
  public int partnerOf(int expectedRow) {
    return partners[expectedRow];
  }

  /** Whether an expected row and its partner differ in a column. */
  public boolean differs(int expectedRow, int column) {
    int index = named.indexOf(column);
    return index >= 0
        && !equality.sameCell(
            sides.expected().get(expectedRow).get(index),
            sides.actual().get(partners[expectedRow]).get(index),
            sides.columns().get(index));
  }

  /** The indexes of the actual rows that are the partner of no expected one. */
  public List<Integer> unexpected() {
    return Arrays.stream(sides.unpaired(partners)).boxed().toList();
  }
}
