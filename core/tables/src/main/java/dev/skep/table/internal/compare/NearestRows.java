package dev.skep.table.internal.compare;

import static dev.skep.table.internal.compare.RowMatching.NONE;

import dev.skep.table.schema.ColumnType;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Pairs each missing row with the unexpected row that it most likely became. This shapes only the
 * message, never the verdict, so among many rows it gives up the best pair for speed.
 */
final class NearestRows {

  /** How many cells are compared in all, unless that leaves a row fewer than MIN_TRIES tries. */
  private static final int BUDGET = 2_000_000;

  private static final int MIN_TRIES = 4;

  /** The unexpected rows that have one value in one column. Equal cells share an instance. */
  private static final class RowsWithValue {
    final List<Integer> rows = new ArrayList<>(1);
    int firstFree;
  }

  private static final RowsWithValue NO_ROWS = new RowsWithValue();

  private record Candidate(int missing, int unexpected, int equalCells) {}

  private final RowsWithValue[][] missing;
  private final RowsWithValue[][] unexpected;
  private final BitSet taken = new BitSet();
  private final int width;
  private final int tries;

  private NearestRows(ComparedRows sides, int[] missingRows, int[] unexpectedRows) {
    width = sides.columns().size();
    missing = new RowsWithValue[missingRows.length][width];
    unexpected = new RowsWithValue[unexpectedRows.length][width];
    tries = Math.max(MIN_TRIES, BUDGET / Math.max(1, missing.length * width));
    for (int column = 0; column < width; column++) {
      ColumnType type = sides.columns().get(column).type();
      Map<@Nullable Object, RowsWithValue> byValue = new HashMap<>(2 * unexpected.length);
      for (int row = 0; row < unexpected.length; row++) {
        Object key =
            ValueEquality.exactKey(sides.actual().get(unexpectedRows[row]).get(column), type);
        unexpected[row][column] = byValue.computeIfAbsent(key, unused -> new RowsWithValue());
        unexpected[row][column].rows.add(row);
      }
      for (int row = 0; row < missing.length; row++) {
        Object key =
            ValueEquality.exactKey(sides.expected().get(missingRows[row]).get(column), type);
        missing[row][column] = byValue.getOrDefault(key, NO_ROWS);
      }
    }
  }

  /**
   * Returns the partners of the rows that match, and of the rows that are near an unexpected one.
   *
   * @param pairsLoneRows whether a lone missing row gets a lone unexpected one, however unlike it
   */
  static int[] addTo(int[] matched, ComparedRows sides, boolean pairsLoneRows) {
    int[] partners = matched.clone();
    int[] missing = IntStream.range(0, matched.length).filter(i -> matched[i] == NONE).toArray();
    int[] unexpected = sides.unpaired(matched);
    if (pairsLoneRows && missing.length == 1 && unexpected.length == 1) {
      partners[missing[0]] = unexpected[0];
      return partners;
    }
    NearestRows rows = new NearestRows(sides, missing, unexpected);
    List<Candidate> nearestFirst =
        IntStream.range(0, missing.length)
            .mapToObj(rows::nearest)
            .filter(candidate -> candidate.unexpected() != NONE)
            .sorted(Comparator.comparingInt(Candidate::equalCells).reversed())
            .toList();
    for (Candidate first : nearestFirst) {
      Candidate pair = rows.taken.get(first.unexpected()) ? rows.nearest(first.missing()) : first;
      if (pair.unexpected() != NONE) {
        partners[missing[pair.missing()]] = unexpected[pair.unexpected()];
        rows.taken.set(pair.unexpected());
      }
    }
    return partners;
  }

  /** The nearest free row that shares half the cells, or a value that no other such row has. */
  private Candidate nearest(int row) {
    List<RowsWithValue> rarestFirst = new ArrayList<>(List.of(missing[row]));
    rarestFirst.sort(Comparator.comparingInt(holders -> holders.rows.size()));
    Candidate best = new Candidate(row, NONE, 0);
    int triesLeft = tries;
    for (RowsWithValue holders : rarestFirst) {
      List<Integer> others = holders.rows;
      while (holders.firstFree < others.size() && taken.get(others.get(holders.firstFree))) {
        holders.firstFree++;
      }
      for (int i = holders.firstFree; i < others.size() && triesLeft > 0; i++, triesLeft--) {
        int other = others.get(i);
        int equal = taken.get(other) ? 0 : equalCells(missing[row], unexpected[other]);
        if (equal > best.equalCells() && (2 * equal >= width || others.size() == 1)) {
          best = new Candidate(row, other, equal);
        }
      }
    }
    return best;
  }

  private static int equalCells(RowsWithValue[] a, RowsWithValue[] b) {
    int equal = 0;
    for (int i = 0; i < a.length; i++) {
      equal += a[i] == b[i] ? 1 : 0;
    }
    return equal;
  }
}
