package dev.skep.mapreduce.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.BiPredicate;
import org.junit.jupiter.api.Test;

class PairMatchingTest {
  @Test
  void matchesAllExactlyWhenTheSortedListsAgreeWithinTheTolerance() {
    var random = new Random(6);
    for (int round = 0; round < 3000; round++) {
      int size = 1 + random.nextInt(7);
      int tolerance = random.nextInt(3);
      List<Integer> expected = random.ints(size, 0, 7).boxed().toList();
      List<Integer> actual = random.ints(size, 0, 7).boxed().toList();
      BiPredicate<Integer, Integer> near = (a, b) -> Math.abs(a - b) <= tolerance;

      int[] partners = PairMatching.of(expected, actual, near, tolerance == 0, number -> number);

      List<Integer> left = expected.stream().sorted().toList();
      List<Integer> right = actual.stream().sorted().toList();
      boolean possible = true;
      List<Integer> taken = new ArrayList<>();
      for (int i = 0; i < size; i++) {
        possible &= near.test(left.get(i), right.get(i));
        if (partners[i] != PairMatching.NONE) {
          assertThat(near.test(expected.get(i), actual.get(partners[i]))).isTrue();
          taken.add(partners[i]);
        }
      }
      assertThat(taken).doesNotHaveDuplicates();
      assertThat(taken.size() == size).as("%s and %s", expected, actual).isEqualTo(possible);
    }
  }
}
