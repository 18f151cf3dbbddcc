package dev.skep.coverage.rules;

import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Ways to count, in the rows of a probe, how often a rule was met. */
final class Counts {

  /** Is given the columns of one item, for each row. */
  interface Count {
    long in(List<List<@Nullable Object>> rows);
  }

  private Counts() {}

  /** The rows whose one column has this number. */
  static Count rowsWith(int value) {
    return rows -> rows.stream().filter(row -> Objects.equals(row.get(0), value)).count();
  }

  /**
   * The groups of several rows. A row's first column names the set of rows that is grouped, and is
   * NULL for a row in none. The other columns are its key.
   */
  static long groupsOfSeveralRows(List<List<@Nullable Object>> rows) {
    return repeated(rows.stream().filter(row -> row.get(0) != null));
  }

  /** The sets of rows that fall into several groups, with columns as above. */
  static long setsOfSeveralGroups(List<List<@Nullable Object>> rows) {
    return repeated(
        rows.stream().filter(row -> row.get(0) != null).distinct().map(row -> row.get(0)));
  }

  /**
   * The pairs of rows that match. A pair's columns are the identities of its left and right row,
   * each NULL if it has none, and 1 for a match.
   */
  static long matches(List<List<@Nullable Object>> pairs) {
    return matching(pairs).count();
  }

  static long unmatchedLeft(List<List<@Nullable Object>> pairs) {
    return unmatched(pairs, 0);
  }

  static long unmatchedRight(List<List<@Nullable Object>> pairs) {
    return unmatched(pairs, 1);
  }

  private static long unmatched(List<List<@Nullable Object>> pairs, int side) {
    Set<@Nullable Object> rows = new HashSet<>();
    pairs.forEach(pair -> rows.add(pair.get(side)));
    matching(pairs).forEach(pair -> rows.remove(pair.get(side)));
    rows.remove(null);
    return rows.size();
  }

  /** The rows on either side that match more than one. */
  static long severalMatches(List<List<@Nullable Object>> pairs) {
    return repeated(matching(pairs).map(pair -> pair.get(0)))
        + repeated(matching(pairs).map(pair -> pair.get(1)));
  }

  /** How many pairs the rows of the two sides make, whether or not they match. */
  static long pairs(List<List<@Nullable Object>> pairs) {
    return rows(pairs, 0, pair -> true) * rows(pairs, 1, pair -> true);
  }

  /**
   * How many of all {@link #pairs} have a NULL on either side of a comparison. The fourth and fifth
   * columns are 1 where the left or the right row has one.
   */
  static long pairsWithNull(List<List<@Nullable Object>> pairs) {
    return pairs(pairs)
        - rows(pairs, 0, pair -> !Objects.equals(pair.get(3), 1))
            * rows(pairs, 1, pair -> !Objects.equals(pair.get(4), 1));
  }

  /** The pairs that neither match nor have a NULL, with columns as above. */
  static long pairsThatDiffer(List<List<@Nullable Object>> pairs) {
    return pairs(pairs) - matches(pairs) - pairsWithNull(pairs);
  }

  private static long rows(
      List<List<@Nullable Object>> pairs, int side, Predicate<List<@Nullable Object>> test) {
    return pairs.stream()
        .filter(test)
        .map(pair -> pair.get(side))
        .filter(Objects::nonNull)
        .distinct()
        .count();
  }

  private static Stream<List<@Nullable Object>> matching(List<List<@Nullable Object>> pairs) {
    return pairs.stream().filter(pair -> Objects.equals(pair.get(2), 1));
  }

  private static long repeated(Stream<? extends @Nullable Object> values) {
    Set<@Nullable Object> seen = new HashSet<>();
    return values.filter(value -> !seen.add(value)).distinct().count();
  }
}
