package dev.skep.mapreduce.internal;

import dev.skep.mapreduce.internal.io.PairFormat;
import dev.skep.mapreduce.internal.io.RawPair;
import dev.skep.mapreduce.internal.io.RawPairCursor;
import dev.skep.mapreduce.internal.io.Serializations;
import dev.skep.mapreduce.types.Pair;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.hadoop.io.RawComparator;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.TaskType;
import org.jspecify.annotations.Nullable;

/** A job whose mappers have run. Its sort, combiner and reducers can run any number of times. */
public final class MappedJob {
  /** The ways in which a cluster may bring the same pairs to a reducer. */
  private enum Route {
    USUAL,
    WITHOUT_COMBINER,
    REPEATED_COMBINER,
    REVERSED_VALUES
  }

  private static final String COMBINER_CHANGES_RESULT =
      """
      The result changes when the combiner runs %s, and Hadoop may run it any number of times.
      Expected is the result %s.
      """;

  private final DriverRun run;
  private final List<MapOutput> mapOutputs;
  private final PairFormat format;
  private final int partitions;
  private final ReducerInstances reducers;
  private final @Nullable ReducerInstances combiners;
  private final KeyOrder order;
  private final RawComparator<Object> sort;
  private final RawComparator<Object> grouping;

  private MappedJob(
      DriverRun run,
      Shuffle shuffle,
      List<MapOutput> mapOutputs,
      PairFormat format,
      int partitions) {
    this.run = run;
    this.mapOutputs = mapOutputs;
    this.format = format;
    this.partitions = partitions;
    reducers = new ReducerInstances(Shuffle.requireReducer(shuffle.reducer));
    Object combiner = shuffle.combiner(run);
    combiners = combiner == null ? null : new ReducerInstances(combiner);
    order = new KeyOrder(run.conf, format.keyClass());
    sort = order.sort(shuffle.sortComparator);
    grouping = order.grouping(shuffle.groupingComparator, sort);
  }

  /** Runs one map task for each split. */
  public static MappedJob map(DriverRun run, List<Split> splits, Shuffle shuffle)
      throws IOException, InterruptedException {
    var partitioning = new Partitioning(run, shuffle);
    PairFormat format = declaredFormat(run);
    List<MapOutput> outputs = new ArrayList<>();
    for (Split split : splits) {
      var output = new MapOutput(format, partitioning);
      run.map(split, outputs.size(), output);
      outputs.add(output);
    }
    var job = new MappedJob(run, shuffle, outputs, format, partitioning.reducers());
    if (partitioning.isOnTrial()) {
      partitioning.requireWholeGroups(
          job.reducerInput(run, Route.WITHOUT_COMBINER, 0), job.grouping);
    }
    return job;
  }

  /**
   * Hadoop takes the classes of a job's output, or its own defaults, where a job names no others.
   */
  private static PairFormat declaredFormat(DriverRun run) {
    boolean whole = run.setup.describesWholeJob();
    return new PairFormat(
        new Serializations(run.conf),
        whole
            ? run.conf.getMapOutputKeyClass()
            : run.conf.getClass(MRJobConfig.MAP_OUTPUT_KEY_CLASS, null),
        whole
            ? run.conf.getMapOutputValueClass()
            : run.conf.getClass(MRJobConfig.MAP_OUTPUT_VALUE_CLASS, null));
  }

  /** Runs the rest of the job, and returns the output of each reducer. */
  public List<List<Pair<Object, Object>>> reduce() throws IOException, InterruptedException {
    return reduce(run, Route.USUAL);
  }

  /** Runs the rest of a job whose output is the input of another job. */
  public List<Pair<Object, Object>> reduceForNextJob() throws IOException, InterruptedException {
    var output = new PairList(run.conf);
    for (int partition = 0; partition < partitions; partition++) {
      reduce(run, Route.USUAL, partition, output);
    }
    return output.finish();
  }

  /** Fails unless the outputs are the same when the combiner, if any, runs on its own output. */
  public void checkRepeatedCombiner() throws IOException {
    if (combiners != null && repeatingChangesReducerInput()) {
      compare(
          Route.USUAL,
          Route.REPEATED_COMBINER,
          COMBINER_CHANGES_RESULT.formatted("several times", "when it runs once"));
    }
  }

  /** Fails unless the outputs are the same when the combiner runs zero, one or several times. */
  public void checkWithoutCombiner() throws IOException {
    if (combiners == null) {
      throw new IllegalStateException("There is no combiner to check: call withCombiner(combiner)");
    }
    compare(
        Route.WITHOUT_COMBINER,
        Route.USUAL,
        COMBINER_CHANGES_RESULT.formatted("once", "without the combiner"));
    checkRepeatedCombiner();
  }

  /** Fails unless the outputs are the same when pairs with equal keys arrive in reverse. */
  public void checkValueOrder() throws IOException {
    compare(
        Route.USUAL,
        Route.REVERSED_VALUES,
        """
        The result changes with the order of a key's values, which Hadoop does not promise.
        Expected is the result in the order of the input.
        """);
  }

  private void compare(Route expected, Route actual, String heading) throws IOException {
    Diffs.failOnAny(
        heading,
        PairComparison.differences(run.setup, runAgain(expected), runAgain(actual), false));
  }

  /**
   * Whether repeating the combiner changes any byte that the reducers get. With most combiners it
   * does not, and then no reducer needs to run again.
   */
  private boolean repeatingChangesReducerInput() throws IOException {
    var changes = new AtomicBoolean();
    run.runAgain(
        extraRun -> {
          for (int partition = 0; partition < partitions && !changes.get(); partition++) {
            changes.set(
                !RawPair.sameBytes(
                    reducerInput(extraRun, Route.USUAL, partition),
                    reducerInput(extraRun, Route.REPEATED_COMBINER, partition)));
          }
          return List.of();
        });
    return changes.get();
  }

  private Outputs runAgain(Route route) throws IOException {
    return run.runAgain(
        extraRun -> reduce(extraRun, route).stream().flatMap(List::stream).toList());
  }

  private List<List<Pair<Object, Object>>> reduce(DriverRun in, Route route)
      throws IOException, InterruptedException {
    List<List<Pair<Object, Object>>> outputs = new ArrayList<>();
    for (int partition = 0; partition < partitions; partition++) {
      Destination out = in.destination(TaskType.REDUCE, partition);
      reduce(in, route, partition, out);
      outputs.add(out.finish());
    }
    return outputs;
  }

  private void reduce(DriverRun in, Route route, int partition, Destination out)
      throws IOException, InterruptedException {
    var input = new RawPairCursor(reducerInput(in, route, partition), format);
    in.reduce(TaskType.REDUCE, partition, reducers.next(), input, grouping, out);
  }

  /** Combines the output of each map task by itself, as Hadoop does, and merges the results. */
  private List<RawPair> reducerInput(DriverRun in, Route route, int partition)
      throws IOException, InterruptedException {
    List<RawPair> merged = new ArrayList<>();
    for (MapOutput output : route == Route.REVERSED_VALUES ? reversed(mapOutputs) : mapOutputs) {
      List<RawPair> mapped = output.partition(partition);
      merged.addAll(
          switch (route) {
            case USUAL -> combine(in, mapped);
            case WITHOUT_COMBINER -> mapped;
            case REPEATED_COMBINER -> combineInSpills(in, mapped);
            case REVERSED_VALUES -> combine(in, reversed(mapped));
          });
    }
    return sorted(merged);
  }

  /**
   * Combines two spills and then their merge. Each key's last value spills apart from the rest: a
   * combiner that averages is then wrong, and one that adds doubles still adds in the same order.
   */
  private List<RawPair> combineInSpills(DriverRun in, List<RawPair> pairs)
      throws IOException, InterruptedException {
    RawComparator<Object> sameKey = order.combinerGrouping(sort);
    List<RawPair> sorted = sorted(pairs);
    List<RawPair> others = new ArrayList<>();
    List<RawPair> lasts = new ArrayList<>();
    for (int i = 0; i < sorted.size(); i++) {
      boolean last =
          i + 1 == sorted.size() || sorted.get(i).compareKey(sorted.get(i + 1), sameKey) != 0;
      (last ? lasts : others).add(sorted.get(i));
    }
    List<RawPair> merged = new ArrayList<>(combine(in, others));
    merged.addAll(combine(in, lasts));
    return combine(in, merged);
  }

  private List<RawPair> combine(DriverRun in, List<RawPair> pairs)
      throws IOException, InterruptedException {
    if (combiners == null || pairs.isEmpty()) {
      return pairs;
    }
    List<RawPair> combined = new ArrayList<>();
    in.reduce(
        TaskType.MAP,
        0,
        combiners.next(),
        new RawPairCursor(sorted(pairs), format),
        order.combinerGrouping(sort),
        (key, value) -> {
          RawPair pair = format.write(key, value);
          if (!combined.isEmpty() && combined.get(combined.size() - 1).compareKey(pair, sort) > 0) {
            throw new IOException(
                """
                The combiner wrote the key '%s' out of order. Hadoop does not sort a combiner's \
                output, so a combiner must write the keys that it is given.\
                """
                    .formatted(key));
          }
          combined.add(pair);
        });
    return combined;
  }

  private List<RawPair> sorted(List<RawPair> pairs) {
    return pairs.stream().sorted((left, right) -> left.compareKey(right, sort)).toList();
  }

  private static <T> List<T> reversed(List<T> items) {
    List<T> reversed = new ArrayList<>(items);
    Collections.reverse(reversed);
    return reversed;
  }
}
