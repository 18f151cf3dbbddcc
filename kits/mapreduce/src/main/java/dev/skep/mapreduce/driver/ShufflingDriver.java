package dev.skep.mapreduce.driver;

import dev.skep.mapreduce.internal.DriverRun;
import dev.skep.mapreduce.internal.HadoopApi;
import dev.skep.mapreduce.internal.MappedJob;
import dev.skep.mapreduce.internal.Shuffle;
import dev.skep.mapreduce.internal.Split;
import dev.skep.mapreduce.types.Pair;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import org.apache.hadoop.io.RawComparator;
import org.apache.hadoop.mapreduce.Partitioner;
import org.jspecify.annotations.Nullable;

/**
 * A driver that partitions, sorts, combines and reduces the output of mappers.
 *
 * @param <R> the reducer
 * @param <C> the combiner
 */
public abstract class ShufflingDriver<
        K1, V1, K3, V3, R, C, T extends ShufflingDriver<K1, V1, K3, V3, R, C, T>>
    extends MappingDriver<K1, V1, K3, V3, T> {
  final Shuffle shuffle = new Shuffle();
  private boolean checkCombiner;
  private boolean checkValueOrder;
  private List<List<Pair<Object, Object>>> partitions = List.of();

  protected ShufflingDriver(HadoopApi api) {
    super(api);
  }

  /** Returns the map tasks, or fails if one lacks its mapper or its input. */
  List<Split> splits() {
    return List.of(split.requireInput());
  }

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

  /**
   * Sets the combiner, in place of the configuration's. Null means none. It runs once over the
   * output of each mapper, and the run fails if running it several times gives other outputs.
   */
  public T withCombiner(@Nullable C combiner) {
    shuffle.setCombiner(combiner);
    return self();
  }

  public void setCombiner(@Nullable C combiner) {
    withCombiner(combiner);
  }

  @SuppressWarnings("unchecked")
  public @Nullable C getCombiner() {
    return (C) shuffle.givenCombiner();
  }

  /**
   * Makes a run fail unless its outputs are also the same, in any order, when the combiner does not
   * run at all. The extra runs leave the counters alone.
   */
  public T withCombinerCheck() {
    checkCombiner = true;
    return self();
  }

  /**
   * Makes a run fail unless its outputs are the same, in any order, when the values of each key
   * arrive in reverse. The extra runs leave the counters alone.
   */
  public T withValueOrderCheck() {
    checkValueOrder = true;
    return self();
  }

  /** Sets the order of keys, in place of the configuration's or the key class's own. */
  public T withKeyOrderComparator(RawComparator<?> comparator) {
    shuffle.sortComparator = comparator;
    return self();
  }

  public void setKeyOrderComparator(RawComparator<?> comparator) {
    withKeyOrderComparator(comparator);
  }

  @SuppressWarnings("unchecked")
  public <K2> @Nullable RawComparator<K2> getKeyOrderComparator() {
    return (RawComparator<K2>) shuffle.sortComparator;
  }

  /** Gives neighbouring keys that the comparator finds equal to a single call of the reducer. */
  public T withKeyGroupingComparator(RawComparator<?> comparator) {
    shuffle.groupingComparator = comparator;
    return self();
  }

  public void setKeyGroupingComparator(RawComparator<?> comparator) {
    withKeyGroupingComparator(comparator);
  }

  @SuppressWarnings("unchecked")
  public <K2> @Nullable RawComparator<K2> getKeyGroupingComparator() {
    return (RawComparator<K2>) shuffle.groupingComparator;
  }

  /**
   * Sets the number of reducers, in place of the configuration's. The output is that of reducer 0,
   * then of reducer 1, and so on.
   */
  public T withNumReduceTasks(int reducers) {
    shuffle.reducers = Shuffle.requireReducers(reducers);
    return self();
  }

  /**
   * Sets the partitioner and the number of reducers, in place of the configuration's.
   *
   * @throws IllegalArgumentException if this is a driver for the older API
   */
  public T withPartitioner(Partitioner<?, ?> partitioner, int reducers) {
    return partitionWith(partitioner, reducers);
  }

  /** The same for a driver of the older API. */
  public T withPartitioner(org.apache.hadoop.mapred.Partitioner<?, ?> partitioner, int reducers) {
    return partitionWith(partitioner, reducers);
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
    return run -> {
      MappedJob job = MappedJob.map(run, splits, shuffle);
      partitions = job.reduce();
      if (checkCombiner) {
        job.checkWithoutCombiner();
      } else {
        job.checkRepeatedCombiner();
      }
      if (checkValueOrder) {
        job.checkValueOrder();
      }
      return partitions.stream().flatMap(List::stream).toList();
    };
  }

  private T partitionWith(Object partitioner, int reducers) {
    shuffle.partitioner = setup.requirePartitioner(partitioner);
    return withNumReduceTasks(reducers);
  }
}
