package dev.skep.table.internal.compare;

import static dev.skep.table.internal.compare.RowMatching.NONE;

import dev.skep.table.internal.read.TypedRow;
import dev.skep.table.schema.Column;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Pairs expected rows with the actual rows that they match, or that they have most likely become.
 */
public final class RowPairs {
  private final List<TypedRow> expected = new ArrayList<>();
  private final List<Integer> named;
  private final Sides sides;
  private final Likeness likeness;
  private final int[] partners;

  /** Pairs by position if the order counts, and the rows that match are not in the same order. */
  public RowPairs(Expectation expectation, List<Column> columns, List<? extends List<?>> rows) {
    named = expectation.source().readExpected(columns, expected::add);
    likeness = new Likeness(expectation.tolerance());
    sides =
        SortedArrays.in(
            new Sides(
                named.stream().map(columns::get).toList(),
                project(expected.stream().map(TypedRow::values).toList()),
                project(rows)),
            expected.isEmpty() ? List.of() : expectation.anyOrderIn(),
            "the rows");
    partners = RowMatching.partners(sides, likeness);
    pairNearest();
    int[] paired = Arrays.stream(partners).filter(row -> row != NONE).toArray();
    if (expectation.inOrder() && !Arrays.equals(paired, Arrays.stream(paired).sorted().toArray())) {
      Arrays.setAll(partners, row -> row < rows.size() ? row : NONE);
    }
  }

  public List<TypedRow> expected() {
    return Collections.unmodifiableList(expected);
  }

  /** The indexes of the columns that the expected rows name. */
  public List<Integer> namedColumns() {
    return named;
  }

  /** The index of the actual row for an expected one, or -1 if that row is missing. */
  public int partnerOf(int expectedRow) {
    return partners[expectedRow];
  }

  /** Whether an expected row and its partner differ in a column. */
  public boolean differs(int expectedRow, int column) {
    int index = named.indexOf(column);
    return index >= 0
        && !likeness.sameCell(
            sides.expected().get(expectedRow).get(index),
            sides.actual().get(partners[expectedRow]).get(index),
            sides.columns().get(index));
  }

  /** The indexes of the actual rows that are the partner of no expected one. */
  public List<Integer> unexpected() {
    BitSet taken = new BitSet();
    Arrays.stream(partners).filter(row -> row != NONE).forEach(taken::set);
    return IntStream.range(0, sides.actual().size())
        .filter(row -> !taken.get(row))
        .boxed()
        .toList();
  }

  private void pairNearest() {
    List<Integer> missing =
        IntStream.range(0, partners.length).filter(row -> partners[row] == NONE).boxed().toList();
    List<Integer> unexpected = unexpected();
    int[] nearest =
        missing.size() == 1 && unexpected.size() == 1
            ? new int[] {0}
            : NearestRows.partners(
                new Sides(
                    sides.columns(),
                    missing.stream().<List<?>>map(sides.expected()::get).toList(),
                    unexpected.stream().<List<?>>map(sides.actual()::get).toList()));
    for (int i = 0; i < nearest.length; i++) {
      partners[missing.get(i)] = nearest[i] == NONE ? NONE : unexpected.get(nearest[i]);
    }
  }

  private List<List<?>> project(List<? extends List<?>> rows) {
    return rows.stream().<List<?>>map(row -> named.stream().map(row::get).toList()).toList();
  }
}
