package dev.skep.table.internal.compare;

import static dev.skep.table.internal.compare.Matching.NONE;

import dev.skep.table.internal.compare.Matching.Point;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A maximum matching of rows whose numbers are close. Closeness is not transitive, so taking the
 * first row that fits can rob another of its only partner; augmenting paths undo such choices.
 */
final class CloseMatching {

  private final Likeness likeness;
  private final List<Point> expected;
  private final List<Point> actual;

  // Both sides are sorted along one dimension, so each expected row's candidates form a range.
  private final int[] firstCandidate;
  private final int[] endOfCandidates;

  private final int[] partnerOfExpected;
  private final int[] partnerOfActual;
  private final int[] reachedFrom;
  private final BitSet reached = new BitSet();

  CloseMatching(List<Point> points, Likeness likeness) {
    int dimension = widestDimension(points);
    Comparator<Point> order = Comparator.comparingDouble(point -> point.numbers()[dimension]);
    this.likeness = likeness;
    expected = points.stream().filter(Point::expected).sorted(order).toList();
    actual = points.stream().filter(point -> !point.expected()).sorted(order).toList();
    firstCandidate = new int[expected.size()];
    endOfCandidates = new int[expected.size()];
    partnerOfExpected = Matching.none(expected.size());
    partnerOfActual = Matching.none(actual.size());
    reachedFrom = new int[actual.size()];
    findCandidates(dimension);
  }

  /** Sets, at each expected row's index, the index of its actual row. */
  void writeTo(int[] partners) {
    takeFirstFits();
    for (int e = 0; e < expected.size(); e++) {
      if (partnerOfExpected[e] == NONE) {
        augment(e);
      }
    }
    for (int e = 0; e < expected.size(); e++) {
      if (partnerOfExpected[e] != NONE) {
        partners[expected.get(e).row()] = actual.get(partnerOfExpected[e]).row();
      }
    }
  }

  private void findCandidates(int dimension) {
    int first = 0;
    int end = 0;
    for (int e = 0; e < expected.size(); e++) {
      double number = expected.get(e).numbers()[dimension];
      while (first < actual.size() && side(actual.get(first).numbers()[dimension], number) < 0) {
        first++;
      }
      while (end < actual.size() && side(actual.get(end).numbers()[dimension], number) <= 0) {
        end++;
      }
      firstCandidate[e] = first;
      endOfCandidates[e] = end;
    }
  }

  private int side(double number, double centre) {
    return likeness.close(number, centre) ? 0 : Double.compare(number, centre);
  }

  private void takeFirstFits() {
    BitSet taken = new BitSet();
    for (int e = 0; e < expected.size(); e++) {
      int a = nextFit(e, firstCandidate[e], taken);
      if (a != NONE) {
        taken.set(a);
        partnerOfExpected[e] = a;
        partnerOfActual[a] = e;
      }
    }
  }

  /** Searches breadth first for a free row, by way of rows that could change partners. */
  private void augment(int start) {
    List<Integer> queue = new ArrayList<>(List.of(start));
    for (int i = 0; i < queue.size(); i++) {
      int e = queue.get(i);
      for (int a = nextFit(e, firstCandidate[e], reached); a != NONE; a = nextFit(e, a, reached)) {
        reachedFrom[a] = e;
        if (partnerOfActual[a] == NONE) {
          // What a failed search reaches leads nowhere ever after, so only success forgets.
          queue.stream().skip(1).forEach(seen -> reached.clear(partnerOfExpected[seen]));
          changePartners(a);
          return;
        }
        reached.set(a);
        queue.add(partnerOfActual[a]);
      }
    }
  }

  private void changePartners(int free) {
    int a = free;
    while (a != NONE) {
      int e = reachedFrom[a];
      int released = partnerOfExpected[e];
      partnerOfExpected[e] = a;
      partnerOfActual[a] = e;
      a = released;
    }
  }

  private int nextFit(int e, int from, BitSet excluded) {
    double[] numbers = expected.get(e).numbers();
    for (int a = excluded.nextClearBit(from);
        a < endOfCandidates[e];
        a = excluded.nextClearBit(a + 1)) {
      if (likeness.close(numbers, actual.get(a).numbers())) {
        return a;
      }
    }
    return NONE;
  }

  private static int widestDimension(List<Point> points) {
    return IntStream.range(0, points.get(0).numbers().length)
        .boxed()
        .max(Comparator.comparingDouble(dimension -> spread(points, dimension)))
        .orElseThrow();
  }

  private static double spread(List<Point> points, int dimension) {
    DoubleSummaryStatistics numbers =
        points.stream().mapToDouble(point -> point.numbers()[dimension]).summaryStatistics();
    return numbers.getMax() - numbers.getMin();
  }
}
