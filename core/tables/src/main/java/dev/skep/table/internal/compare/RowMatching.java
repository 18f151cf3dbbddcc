package dev.skep.table.internal.compare;

import dev.skep.table.schema.Column;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Gives as many expected rows as possible an actual row of their own that is the same. */
final class RowMatching {

  static final int NONE = -1;

  /** A row, by its side and index, with its numbers that need only be close. */
  record Point(boolean expected, int row, ValueEquality.Parts parts) {
    double[] numbers() {
      return parts.numbers();
    }
  }

  private final ValueEquality equality;
  private final int[] partners;

  private RowMatching(ValueEquality equality, int expectedRows) {
    this.equality = equality;
    this.partners = none(expectedRows);
  }

  /** For each expected row, the index of its actual row or {@link #NONE}. */
  static int[] partners(ComparedRows sides, ValueEquality equality) {
    Map<RowKey, List<Point>> groups = new HashMap<>(2 * sides.actual().size());
    List<Column> columns = sides.columns();
    for (boolean expected : new boolean[] {true, false}) {
      int index = 0;
      for (List<?> row : expected ? sides.expected() : sides.actual()) {
        ValueEquality.Parts parts = equality.split(row, columns);
        groups
            .computeIfAbsent(parts.key(), key -> new ArrayList<>(2))
            .add(new Point(expected, index++, parts));
      }
    }
    RowMatching matching = new RowMatching(equality, sides.expected().size());
    groups.values().forEach(matching::matchGroup);
    return matching.partners;
  }

  static int[] none(int length) {
    int[] indexes = new int[length];
    Arrays.fill(indexes, NONE);
    return indexes;
  }

  private void matchGroup(List<Point> group) {
    int dimensions = group.get(0).numbers().length;
    if (dimensions == 0 || group.size() <= 2) {
      matchInTurn(group);
      return;
    }
    List<List<Point>> clusters = List.of(group);
    for (int dimension = 0; dimension < dimensions; dimension++) {
      clusters = cutAtGaps(clusters, dimension);
    }
    for (List<Point> cluster : clusters) {
      if (cluster.size() <= 2) {
        matchInTurn(cluster);
      } else {
        new CloseMatching(cluster, equality).writeTo(partners);
      }
    }
  }

  /** Pairs rows in their order. That is enough if they are all equal, or if there are only two. */
  private void matchInTurn(List<Point> group) {
    int next = 0;
    for (Point point : group) {
      while (next < group.size() && group.get(next).expected()) {
        next++;
      }
      if (point.expected() && next < group.size()) {
        Point actual = group.get(next++);
        if (equality.close(point.parts(), actual.parts())) {
          partners[point.row()] = actual.row();
        }
      }
    }
  }

  /** No pair spans a gap wider than the tolerance, so the rows on either side match separately. */
  private List<List<Point>> cutAtGaps(List<List<Point>> clusters, int dimension) {
    List<List<Point>> pieces = new ArrayList<>();
    for (List<Point> cluster : clusters) {
      if (cluster.size() <= 2) {
        pieces.add(cluster);
        continue;
      }
      cluster.sort(Comparator.comparingDouble(point -> point.numbers()[dimension]));
      int start = 0;
      for (int end = 1; end <= cluster.size(); end++) {
        if (end == cluster.size()
            || !equality.close(
                cluster.get(end - 1).numbers()[dimension], cluster.get(end).numbers()[dimension])) {
          pieces.add(new ArrayList<>(cluster.subList(start, end)));
          start = end;
        }
      }
    }
    return pieces;
  }
}
