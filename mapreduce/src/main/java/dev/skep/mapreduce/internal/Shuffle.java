package dev.skep.mapreduce.internal;

import java.util.List;
import org.apache.hadoop.io.RawComparator;
import org.jspecify.annotations.Nullable;

/** A job from its mappers' output onwards, as a test builds it up. */
public final class Shuffle {
  public @Nullable Object reducer;
  public @Nullable Object combiner;
  public @Nullable Object partitioner;
  public @Nullable RawComparator<?> sortComparator;
  public @Nullable RawComparator<?> groupingComparator;
  public int reducers = 1;

  /** Returns the plainest shuffle: to one reducer, in the keys' own order. */
  public static Shuffle to(Object reducer) {
    var shuffle = new Shuffle();
    shuffle.reducer = reducer;
    return shuffle;
  }

  /** Returns the input of one call to a reducer, or fails if it is empty. */
  public static <T> List<T> requireValues(List<T> pairs) {
    if (pairs.isEmpty()) {
      throw new IllegalArgumentException("Hadoop never calls a reducer without values: give one");
    }
    return pairs;
  }

  /** Returns the reducer, or fails if there is none. */
  public static Object requireReducer(@Nullable Object reducer) {
    if (reducer == null) {
      throw new IllegalStateException("No Reducer class was provided: call withReducer(reducer)");
    }
    return reducer;
  }
}
