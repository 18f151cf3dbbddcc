package dev.skep.mapreduce.internal;

import java.util.List;
import org.apache.hadoop.io.RawComparator;
import org.apache.hadoop.util.ReflectionUtils;
import org.jspecify.annotations.Nullable;

/**
 * A job from its mappers' output onwards, as a test builds it up. What the test leaves null comes
 * from the configuration.
 */
public final class Shuffle {
  public @Nullable Object reducer;

  public @Nullable Object partitioner;
  public @Nullable RawComparator<?> sortComparator;
  public @Nullable RawComparator<?> groupingComparator;
  public @Nullable Integer reducers;
  private @Nullable Object combiner;
  private boolean combinerGiven;

  /** Returns the shuffle that the configuration describes, without a combiner. */
  public static Shuffle to(Object reducer) {
    var shuffle = new Shuffle();
    shuffle.reducer = reducer;
    shuffle.setCombiner(null);
    return shuffle;
  }

  /** Puts a combiner or, given null, none in the place of the configuration's. */
  public void setCombiner(@Nullable Object combiner) {
    this.combiner = combiner;
    combinerGiven = true;
  }

  public @Nullable Object givenCombiner() {
    return combiner;
  }

  /** Returns the test's combiner, or else a new one of the class that the configuration names. */
  @Nullable Object combiner(DriverRun run) {
    Class<?> named =
        combinerGiven ? null : run.conf.getClass(run.api.names().combinerSetting(), null);
    return named == null ? combiner : ReflectionUtils.newInstance(named, null);
  }

  /** Returns a number of reducers, or fails if a job with that many would not shuffle. */
  public static int requireReducers(int reducers) {
    if (reducers < 1) {
      throw new IllegalArgumentException(
          "A job with %d reducers never runs its reducer: test its mapper with a MapDriver"
              .formatted(reducers));
    }
    return reducers;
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
      throw new IllegalStateException("The driver has no reducer: call withReducer(reducer)");
    }
    return reducer;
  }
}
