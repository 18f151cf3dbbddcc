package dev.skep.mapreduce.internal;

import dev.skep.table.internal.compare.MaximumMatching;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * Gives as many expected pairs as possible an actual pair of their own, by any test of likeness.
 */
final class PairMatching {

  static final int NONE = MaximumMatching.NONE;

  /** Each failed search costs a pass over all items, and the first has already failed the test. */
  private static final int MOST_FAILED_SEARCHES = 100;

  private PairMatching() {}

  /**
   * Returns, for each expected item, the index of its actual partner or {@link #NONE}.
   *
   * @param exact whether {@code fits} is an equivalence, under which changing partners never helps
   * @param fingerprint equal for items that are likely to fit, which saves nearly all searching
   */
  static <T> int[] of(
      List<T> expected,
      List<T> actual,
      BiPredicate<T, T> fits,
      boolean exact,
      Function<T, Object> fingerprint) {
    MaximumMatching.Candidates candidates =
        (e, from, excluded) -> {
          int a = excluded.nextClearBit(from);
          while (a < actual.size() && !fits.test(expected.get(e), actual.get(a))) {
            a = excluded.nextClearBit(a + 1);
          }
          return a < actual.size() ? a : NONE;
        };
    var matching = new MaximumMatching(expected.size(), actual.size(), candidates);
    Map<Object, Deque<Integer>> byFingerprint = new HashMap<>();
    for (int a = 0; a < actual.size(); a++) {
      byFingerprint
          .computeIfAbsent(fingerprint.apply(actual.get(a)), unused -> new ArrayDeque<>(1))
          .add(a);
    }
    for (int e = 0; e < expected.size(); e++) {
      Deque<Integer> alike = byFingerprint.get(fingerprint.apply(expected.get(e)));
      if (alike != null
          && !alike.isEmpty()
          && fits.test(expected.get(e), actual.get(alike.getFirst()))) {
        matching.join(e, alike.removeFirst());
      }
    }
    int failed = 0;
    for (int e = 0; e < expected.size() && failed < MOST_FAILED_SEARCHES; e++) {
      if (matching.partnerOf(e) == NONE
          && !matching.takeFirstFit(e)
          && (exact || !matching.makeRoomFor(IntStream.of(e)))) {
        failed++;
      }
    }
    return IntStream.range(0, expected.size()).map(matching::partnerOf).toArray();
  }
}
