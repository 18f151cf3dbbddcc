package dev.skep.table.internal.compare;

import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;
import java.util.stream.IntStream;

/**
 * Gives expected items an actual item of their own, each by its index. Being close is not
 * transitive, so an item that takes the first partner that fits may take another item's only one.
 * {@link #makeRoomFor} undoes such choices.
 */
public final class MaximumMatching {

  public static final int NONE = RowMatching.NONE;

  /** Tells which actual items fit an expected one. */
  public interface Candidates {
    /** The first index from {@code from} on that fits and is not excluded, or {@link #NONE}. */
    int nextFit(int expected, int from, BitSet excluded);
  }

  private final Candidates candidates;
  private final int[] partnerOfExpected;
  private final int[] partnerOfActual;
  private final int[] reachedFrom;
  private final BitSet taken = new BitSet();

  public MaximumMatching(int expectedCount, int actualCount, Candidates candidates) {
    this.candidates = candidates;
    partnerOfExpected = RowMatching.none(expectedCount);
    partnerOfActual = RowMatching.none(actualCount);
    reachedFrom = new int[actualCount];
  }

  /** The index of an expected item's partner, or {@link #NONE}. */
  public int partnerOf(int expected) {
    return partnerOfExpected[expected];
  }

  public void join(int expected, int actual) {
    partnerOfExpected[expected] = actual;
    partnerOfActual[actual] = expected;
    taken.set(actual);
  }

  /** Gives an item the first free partner that fits, and returns whether there was one. */
  public boolean takeFirstFit(int expected) {
    int actual = candidates.nextFit(expected, 0, taken);
    if (actual != NONE) {
      join(expected, actual);
    }
    return actual != NONE;
  }

  /**
   * Searches breadth first, from all these items at once, for partners that they can have if other
   * items change theirs. Returns whether it found any.
   */
  public boolean makeRoomFor(IntStream withoutPartner) {
    if (taken.nextClearBit(0) == partnerOfActual.length) {
      return false;
    }
    record Step(int from, int origin) {}
    Deque<Step> queue = new ArrayDeque<>();
    withoutPartner.forEach(expected -> queue.add(new Step(expected, expected)));
    BitSet reached = new BitSet();
    boolean found = false;
    for (Step step = queue.poll(); step != null; step = queue.poll()) {
      int actual = 0;
      while (partnerOfExpected[step.origin()] == NONE
          && (actual = candidates.nextFit(step.from(), actual, reached)) != NONE) {
        reached.set(actual);
        reachedFrom[actual] = step.from();
        if (partnerOfActual[actual] == NONE) {
          changePartners(actual);
          found = true;
        } else {
          queue.add(new Step(partnerOfActual[actual], step.origin()));
        }
      }
    }
    return found;
  }

  private void changePartners(int free) {
    for (int actual = free; actual != NONE; ) {
      int released = partnerOfExpected[reachedFrom[actual]];
      join(reachedFrom[actual], actual);
      actual = released;
    }
  }
}
