package dev.skep.table.internal.compare;

import static dev.skep.table.internal.compare.RowMatching.NONE;

import dev.skep.table.internal.compare.RowMatching.Point;
import java.util.BitSet;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.IntStream;

/** Pairs as many rows as possible among those whose numbers are close. */
final class CloseMatching {

  private final ValueEquality equality;
  private final List<Point> expected;
  private final List<Point> actual;

  // Both sides are sorted along one dimension, so each expected row's candidates form a range.
  private final int[] firstCandidate;
  private final int[] endOfCandidates;

  // The actual rows' numbers in a second dimension, in one array, rule out most candidates quickly.
  private final int sieveDimension;
  private final double[] sieve;

  CloseMatching(List<Point> points, ValueEquality equality) {
    List<Integer> widestFirst = dimensionsBySpread(points);
    int dimension = widestFirst.get(0);
    sieveDimension = widestFirst.get(Math.min(1, widestFirst.size() - 1));
    Comparator<Point> order = Comparator.comparingDouble(point -> point.numbers()[dimension]);
    this.equality = equality;
    expected = points.stream().filter(Point::expected).sorted(order).toList();
    actual = points.stream().filter(point -> !point.expected()).sorted(order).toList();
    firstCandidate = new int[expected.size()];
    endOfCandidates = new int[expected.size()];

    sieve = actual.stream().mapToDouble(point -> point.numbers()[sieveDimension]).toArray();
    findCandidates(dimension);
  }

  /** Sets, at each expected row's index, the index of its actual row. */
  void writeTo(int[] partners) {
    var matching = new MaximumMatching(expected.size(), actual.size(), this::nextFit);
    for (int e = 0; e < expected.size(); e++) {
      matching.takeFirstFit(e);
    }
    boolean grown = true;
    while (grown) {
      grown =
          matching.makeRoomFor(
              IntStream.range(0, expected.size()).filter(e -> matching.partnerOf(e) == NONE));
    }
    for (int e = 0; e < expected.size(); e++) {
      if (matching.partnerOf(e) != NONE) {
        partners[expected.get(e).row()] = actual.get(matching.partnerOf(e)).row();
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
    return equality.close(number, centre) ? 0 : Double.compare(number, centre);
  }

  private int nextFit(int e, int from, BitSet excluded) {
    double[] numbers = expected.get(e).numbers();
    for (int a = excluded.nextClearBit(Math.max(from, firstCandidate[e]));
        a < endOfCandidates[e];
        a = excluded.nextClearBit(a + 1)) {
      if (equality.close(numbers[sieveDimension], sieve[a])
          && equality.close(expected.get(e).parts(), actual.get(a).parts())) {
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
