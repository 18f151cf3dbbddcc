package dev.skep.mapreduce.driver;

import dev.skep.mapreduce.internal.HadoopApi;
import dev.skep.mapreduce.internal.MappedJob;
import dev.skep.mapreduce.internal.DriverRun;
import dev.skep.mapreduce.internal.Shuffle;
import dev.skep.mapreduce.internal.Split;
import dev.skep.mapreduce.types.Pair;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import org.apache.hadoop.io.RawComparator;
import org.apache.hadoop.mapreduce.counters.AbstractCounters;
import org.jspecify.annotations.Nullable;

/**
 * A driver that partitions, sorts, combines and reduces the output of mappers.
 *
 * @param <K2> the key of the mappers' output
 * @param <R> the reducer
 * @param <B> the combiner
 * @param <P> the partitioner
 */
public abstract class ShufflingDriver<
        K1,
        V1,
        K2,
        K3,
        V3,
        R,
        B,
        P,
        C extends AbstractCounters<?, ?>,
        T extends ShufflingDriver<K1, V1, K2, K3, V3, R, B, P, C, T>>
    extends MappingDriver<K1, V1, K3, V3, C, T> {
  final Shuffle shuffle = new Shuffle();
  private boolean checkCombiner;
  private List<List<Pair<Object, Object>>> partitions = List.of();

  ShufflingDriver(HadoopApi<C> api) {
    super(api);
  }

  /** Returns the map tasks, or fails if one lacks its mapper or its input. */
  abstract List<Split> splits();

  public T withReducer(R reducer) {
    shuffle.reducer = Objects.requireNonNull(reducer, "reducer");
    return self();
  }

  public void setReducer(R reducer) {
    withReducer(reducer);
  }

  @SuppressWarnings("unchecked")
  public @Nullable R getReducer() {
    return (R) shuffle.reducer;
  }

  /** Runs a combiner once over all the input of each reducer. Null means none. */
  public T withCombiner(@Nullable B combiner) {
    shuffle.combiner = combiner;
    return self();
  }

  public void setCombiner(@Nullable B combiner) {
    withCombiner(combiner);
  }

  @SuppressWarnings("unchecked")
  public @Nullable B getCombiner() {
    return (B) shuffle.combiner;
  }

  /**
   * Makes a run fail unless its outputs are the same, in any order, when the combiner runs zero,
   * one or several times. A combiner that sums passes; one that counts or averages does not. The
   * extra runs leave the counters alone.
   */
  public T withCombinerCheck() {
    checkCombiner = true;
    return self();
  }

  /** Sets the order of keys, in place of the configuration's or the key class's own. */
  public T withKeyOrderComparator(RawComparator<? super K2> comparator) {
    shuffle.sortComparator = comparator;
    return self();
  }

  public void setKeyOrderComparator(RawComparator<? super K2> comparator) {
    withKeyOrderComparator(comparator);
  }

  @SuppressWarnings("unchecked")
  public @Nullable RawComparator<K2> getKeyOrderComparator() {
    return (RawComparator<K2>) shuffle.sortComparator;
  }

  /** Gives neighbouring keys that the comparator finds equal to a single call of the reducer. */
  public T withKeyGroupingComparator(RawComparator<? super K2> comparator) {
    shuffle.groupingComparator = comparator;
    return self();
  }

  public void setKeyGroupingComparator(RawComparator<? super K2> comparator) {
    withKeyGroupingComparator(comparator);
  }

  @SuppressWarnings("unchecked")
  public @Nullable RawComparator<K2> getKeyGroupingComparator() {
    return (RawComparator<K2>) shuffle.groupingComparator;
  }

  /**
   * Runs several reducers, with the configuration's partitioner, which by default hashes the key.
   * The output is that of reducer 0, then of reducer 1, and so on.
   */
  public T withNumReduceTasks(int reducers) {
    if (reducers < 1) {
      throw new IllegalArgumentException(
          "A job cannot have %d reducers here: test one without any through MapDriver"
              .formatted(reducers));
    }
    shuffle.reducers = reducers;
    return self();
  }

  /** Like {@link #withNumReduceTasks}, with the given partitioner. */
  public T withPartitioner(P partitioner, int reducers) {
    shuffle.partitioner = Objects.requireNonNull(partitioner, "partitioner");
    return withNumReduceTasks(reducers);
  }

  /** Like {@link #run()}, but returns one list for each reducer. */
  public List<List<Pair<K3, V3>>> runPartitioned() throws IOException {
    run();
    return partitions.stream().map(TestDriver::<K3, V3>typed).toList();
  }

  @Override
  DriverRun.Tasks tasks() {
    List<Split> splits = splits();
    Shuffle.requireReducer(shuffle.reducer);
    if (checkCombiner && shuffle.combiner == null) {
      throw new IllegalStateException("There is no combiner to check: call withCombiner(combiner)");
    }
    return run -> {
      MappedJob job = MappedJob.map(run, splits, shuffle);
      partitions = job.reduce();
      if (checkCombiner) {
        job.checkCombiner(comparison);
      }
      return partitions.stream().flatMap(List::stream).toList();
    };
  }
}
