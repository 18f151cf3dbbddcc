package dev.skep.mapreduce.internal;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Function;

/**
 * Gives as many expected items as possible an actual item of their own. A test's comparator may be
 * a tolerance, so the first partner that fits is not always the one to keep.
 */
final class PairMatching<T> {
  static final int NONE = -1;

  /**
   * Each hopeless search costs a pass over all items, and the first has already failed the test.
   */
  private static final int MOST_FAILED_SEARCHES = 100;

  private final List<T> expected;
  private final List<T> actual;
  private final BiPredicate<T, T> fits;
  private final int[] partnerOfExpected;
  private final int[] partnerOfActual;
  private final Set<Integer> free = new LinkedHashSet<>();

  private PairMatching(List<T> expected, List<T> actual, BiPredicate<T, T> fits) {
    this.expected = expected;
    this.actual = actual;
    this.fits = fits;
    partnerOfExpected = new int[expected.size()];
    partnerOfActual = new int[actual.size()];
    Arrays.fill(partnerOfExpected, NONE);
    Arrays.fill(partnerOfActual, NONE);
  }

  /**
   * Returns, for each expected item, the index of its actual partner or {@link #NONE}.
   *
   * @param exact whether {@code fits} is an equivalence, under which moving on never helps
   * @param fingerprint equal for items that are likely to fit, which saves nearly all searching
   */
  static <T> int[] of(
      List<T> expected,
      List<T> actual,
      BiPredicate<T, T> fits,
      boolean exact,
      Function<T, Object> fingerprint) {
    var matching = new PairMatching<>(expected, actual, fits);
    matching.joinByFingerprint(fingerprint);
    int failed = 0;
    for (int e = 0; e < expected.size() && failed < MOST_FAILED_SEARCHES; e++) {
      if (matching.partnerOfExpected[e] == NONE && !matching.search(e, exact)) {
        failed++;
      }
    }
    return matching.partnerOfExpected;
  }

  private void joinByFingerprint(Function<T, Object> fingerprint) {
    Map<Object, Deque<Integer>> byFingerprint = new HashMap<>();
    for (int a = 0; a < actual.size(); a++) {
      free.add(a);
      byFingerprint
          .computeIfAbsent(fingerprint.apply(actual.get(a)), unused -> new ArrayDeque<>(1))
          .add(a);
    }
    for (int e = 0; e < expected.size(); e++) {
      Deque<Integer> candidates = byFingerprint.get(fingerprint.apply(expected.get(e)));
      if (candidates != null && !candidates.isEmpty() && fits(e, candidates.getFirst())) {
        join(e, candidates.removeFirst());
      }
    }
  }

  /** Looks, breadth first, for a chain of partners that can each move on to make room. */
  private boolean search(int start, boolean exact) {
    Map<Integer, Integer> wantedBy = new HashMap<>();
    Deque<Integer> queue = new ArrayDeque<>(List.of(start));
    while (!queue.isEmpty() && !free.isEmpty()) {
      int e = queue.removeFirst();
      for (int a : free) {
        if (fits(e, a)) {
          moveOn(e, a, wantedBy);
          return true;
        }
      }
      for (int a = 0; !exact && a < actual.size(); a++) {
        if (partnerOfActual[a] != NONE && !wantedBy.containsKey(a) && fits(e, a)) {
          wantedBy.put(a, e);
          queue.add(partnerOfActual[a]);
        }
      }
    }
    return false;
  }

  private void moveOn(int last, int vacancy, Map<Integer, Integer> wantedBy) {
    int e = last;
    int a = vacancy;
    while (e != NONE) {
      int vacated = partnerOfExpected[e];
      join(e, a);
      a = vacated;
      e = wantedBy.getOrDefault(vacated, NONE);
    }
  }

  private boolean fits(int e, int a) {
    return fits.test(expected.get(e), actual.get(a));
  }

  private void join(int e, int a) {
    partnerOfExpected[e] = a;
    partnerOfActual[a] = e;
    free.remove(a);
  }
}
