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

  /** Cells to compare in all, and the least number of rows to try for each missing one. */
  private static final int BUDGET = 2_000_000;

  private static final int MIN_TRIES = 4;

  /** The unexpected rows that have one value in one column. Equal cells share an instance. */
  private static final class Holders {
    final List<Integer> rows = new ArrayList<>(1);
    int firstFree;
  }

  private static final Holders NOBODY = new Holders();

  private record Candidate(int missing, int unexpected, int equalCells) {}

  private final Holders[][] missing;
  private final Holders[][] unexpected;
  private final BitSet taken = new BitSet();
  private final int width;
  private final int tries;

  private NearestRows(Sides unmatched) {
    width = unmatched.columns().size();
    missing = new Holders[unmatched.expected().size()][width];
    unexpected = new Holders[unmatched.actual().size()][width];
    tries = Math.max(MIN_TRIES, BUDGET / Math.max(1, missing.length * width));
    for (int column = 0; column < width; column++) {
      ColumnType type = unmatched.columns().get(column).type();
      Map<@Nullable Object, Holders> byValue = new HashMap<>(2 * unexpected.length);
      for (int row = 0; row < unexpected.length; row++) {
        Object key = Likeness.exactKey(unmatched.actual().get(row).get(column), type);
        unexpected[row][column] = byValue.computeIfAbsent(key, unused -> new Holders());
        unexpected[row][column].rows.add(row);
      }
      for (int row = 0; row < missing.length; row++) {
        Object key = Likeness.exactKey(unmatched.expected().get(row).get(column), type);
        missing[row][column] = byValue.getOrDefault(key, NOBODY);
      }
    }
  }

  /** For each missing row, the index of its unexpected row or {@link RowMatching#NONE}. */
  static int[] partners(Sides unmatched) {
    NearestRows rows = new NearestRows(unmatched);
    int[] partners = RowMatching.none(rows.missing.length);
    List<Candidate> nearestFirst =
        IntStream.range(0, partners.length)
            .mapToObj(rows::nearest)
            .filter(candidate -> candidate.unexpected() != NONE)
            .sorted(Comparator.comparingInt(Candidate::equalCells).reversed())
            .toList();
    for (Candidate first : nearestFirst) {
      Candidate pair = rows.taken.get(first.unexpected()) ? rows.nearest(first.missing()) : first;
      if (pair.unexpected() != NONE) {
        partners[pair.missing()] = pair.unexpected();
        rows.taken.set(pair.unexpected());
      }
    }
    return partners;
  }

  /** The nearest free row that shares half the cells, or a value that no other such row has. */
  private Candidate nearest(int row) {
    List<Holders> rarestFirst = new ArrayList<>(List.of(missing[row]));
    rarestFirst.sort(Comparator.comparingInt(holders -> holders.rows.size()));
    Candidate best = new Candidate(row, NONE, 0);
    int triesLeft = tries;
    for (Holders holders : rarestFirst) {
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

  private static int equalCells(Holders[] a, Holders[] b) {
    int equal = 0;
    for (int i = 0; i < a.length; i++) {
      equal += a[i] == b[i] ? 1 : 0;
    }
    return equal;
  }
}
