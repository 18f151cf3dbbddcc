package dev.skep.table.internal.compare;

import static dev.skep.table.internal.compare.RowMatching.NONE;

import dev.skep.table.internal.compare.RowMatching.Point;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Comparator;
import java.util.Deque;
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

  // The actual rows' numbers in a second dimension, in one array, rule out most candidates quickly.
  private final int sieveDimension;
  private final double[] sieve;

  private final int[] partnerOfExpected;
  private final int[] partnerOfActual;
  private final int[] reachedFrom;

  CloseMatching(List<Point> points, Likeness likeness) {
    List<Integer> widestFirst = dimensionsBySpread(points);
    int dimension = widestFirst.get(0);
    sieveDimension = widestFirst.get(Math.min(1, widestFirst.size() - 1));
    Comparator<Point> order = Comparator.comparingDouble(point -> point.numbers()[dimension]);
    this.likeness = likeness;
    expected = points.stream().filter(Point::expected).sorted(order).toList();
    actual = points.stream().filter(point -> !point.expected()).sorted(order).toList();
    firstCandidate = new int[expected.size()];
    endOfCandidates = new int[expected.size()];
    partnerOfExpected = RowMatching.none(expected.size());
    partnerOfActual = RowMatching.none(actual.size());
    reachedFrom = new int[actual.size()];
    sieve = actual.stream().mapToDouble(point -> point.numbers()[sieveDimension]).toArray();
    findCandidates(dimension);
  }

  /** Sets, at each expected row's index, the index of its actual row. */
  void writeTo(int[] partners) {
    takeFirstFits();
    boolean grown = true;
    while (grown) {
      grown = augment();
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

  /**
   * Searches breadth first, from all expected rows without a partner at once, for free rows that
   * can be had if others change partners. Returns whether it found any.
   */
  private boolean augment() {
    record Step(int from, int origin) {}
    Deque<Step> queue = new ArrayDeque<>();
    IntStream.range(0, expected.size())
        .filter(e -> partnerOfExpected[e] == NONE)
        .forEach(e -> queue.add(new Step(e, e)));
    BitSet reached = new BitSet();
    boolean found = false;
    for (Step step = queue.poll(); step != null; step = queue.poll()) {
      int a = firstCandidate[step.from()];
      while (partnerOfExpected[step.origin()] == NONE
          && (a = nextFit(step.from(), a, reached)) != NONE) {
        reached.set(a);
        reachedFrom[a] = step.from();
        if (partnerOfActual[a] == NONE) {
          changePartners(a);
          found = true;
        } else {
          queue.add(new Step(partnerOfActual[a], step.origin()));
        }
      }
    }
    return found;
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
      if (likeness.close(numbers[sieveDimension], sieve[a])
          && likeness.close(expected.get(e).parts(), actual.get(a).parts())) {
        return a;
      }
    }
    return NONE;
  }

  private static List<Integer> dimensionsBySpread(List<Point> points) {
    double[] spreads =
        IntStream.range(0, points.get(0).numbers().length)
            .mapToDouble(i -> spread(points, i))
            .toArray();
    return IntStream.range(0, spreads.length)
        .boxed()
        .sorted(Comparator.comparingDouble(dimension -> -spreads[dimension]))
        .toList();
  }

  private static double spread(List<Point> points, int dimension) {
    DoubleSummaryStatistics numbers =
        points.stream().mapToDouble(point -> point.numbers()[dimension]).summaryStatistics();
    return numbers.getMax() - numbers.getMin();
  }
}
