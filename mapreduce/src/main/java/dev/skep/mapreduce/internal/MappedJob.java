package dev.skep.mapreduce.internal;

import dev.skep.mapreduce.internal.io.PairFormat;
import dev.skep.mapreduce.internal.io.RawPair;
import dev.skep.mapreduce.internal.io.RawPairCursor;
import dev.skep.mapreduce.internal.io.Serializations;
import dev.skep.mapreduce.types.Pair;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.io.RawComparator;
import org.apache.hadoop.mapreduce.TaskType;
import org.jspecify.annotations.Nullable;

/** A job whose mappers have run. Its sort, combiner and reducers can run any number of times. */
public final class MappedJob {
  /** How often the combiner runs. Hadoop makes no promise about it. */
  private enum Combining {
    NEVER,
    ONCE,
    REPEATEDLY
  }

  private final DriverRun<?> run;
  private final MapOutput mapOutput;
  private final PairFormat format;
  private final int partitions;
  private final Instances reducers;
  private final @Nullable Instances combiners;
  private final KeyOrder order;
  private final RawComparator<Object> sort;
  private final RawComparator<Object> grouping;

  private MappedJob(DriverRun<?> run, Shuffle shuffle, MapOutput mapOutput, PairFormat format) {
    this.run = run;
    this.mapOutput = mapOutput;
    this.format = format;
    partitions = shuffle.reducers;
    reducers = new Instances(Shuffle.requireReducer(shuffle.reducer));
    combiners = shuffle.combiner == null ? null : new Instances(shuffle.combiner);
    order = new KeyOrder(run.conf, format.keyClass());
    sort = order.sort(shuffle.sortComparator);
    grouping = order.grouping(shuffle.groupingComparator, sort);
  }

  /** Runs one map task for each split. */
  public static MappedJob map(DriverRun<?> run, List<Split> splits, Shuffle shuffle)
      throws IOException, InterruptedException {
    run.conf.setNumReduceTasks(shuffle.reducers);
    var format = new PairFormat(new Serializations(run.conf));
    var output = new MapOutput(run.api, format, partitioner(run, shuffle), shuffle.reducers);
    for (int task = 0; task < splits.size(); task++) {
      run.map(splits.get(task), task, output);
    }
    return new MappedJob(run, shuffle, output, format);
  }

  private static Object partitioner(DriverRun<?> run, Shuffle shuffle) {
    if (shuffle.reducers == 1) {
      return new Object(); // Hadoop neither creates nor asks the partitioner of a single reducer.
    }
    return shuffle.partitioner == null
        ? run.api.partitioner(run.conf)
        : TaskAttempt.configure(shuffle.partitioner, run.conf);
  }

  /** Runs the rest of the job, and returns the output of each reducer. */
  public List<List<Pair<Object, Object>>> reduce() throws IOException, InterruptedException {
    return reduce(run, Combining.ONCE);
  }

  /** Runs the rest of a job with one reducer, whose output is the input of another job. */
  public List<Pair<Object, Object>> reduceForNextJob() throws IOException, InterruptedException {
    return reduce(run, Combining.ONCE, 0, new PairList(run.conf));
  }

  /** Fails unless the job's outputs are the same however often the combiner runs. */
  public void checkCombiner(OutputComparison comparison) throws IOException {
    Outputs never = rehearse(Combining.NEVER);
    for (Combining combining : List.of(Combining.ONCE, Combining.REPEATEDLY)) {
      String often = combining == Combining.ONCE ? "once" : "several times";
      Diffs.failOnAny(
          """
          The result changes when the combiner runs %s, and Hadoop may run it any number of times.
          Expected is the result without the combiner.
          """
              .formatted(often),
          comparison.differences(never, rehearse(combining), false));
    }
  }

  private Outputs rehearse(Combining combining) throws IOException {
    return run.rehearse(
        rehearsal -> {
          rehearsal.conf.setNumReduceTasks(partitions);
          return reduce(rehearsal, combining).stream().flatMap(List::stream).toList();
        });
  }

  private List<List<Pair<Object, Object>>> reduce(DriverRun<?> in, Combining combining)
      throws IOException, InterruptedException {
    List<List<Pair<Object, Object>>> outputs = new ArrayList<>();
    for (int partition = 0; partition < partitions; partition++) {
      outputs.add(reduce(in, combining, partition, in.destination(TaskType.REDUCE, partition)));
    }
    return outputs;
  }

  private List<Pair<Object, Object>> reduce(
      DriverRun<?> in, Combining combining, int partition, Destination out)
      throws IOException, InterruptedException {
    List<RawPair> mapped = mapOutput.partition(partition);
    List<RawPair> combined =
        switch (combining) {
          case NEVER -> mapped;
          case ONCE -> combine(in, mapped);
          case REPEATEDLY -> combineInSpills(in, mapped);
        };
    var input = new RawPairCursor(sorted(combined), format);
    in.reduce(TaskType.REDUCE, partition, reducers.next(), input, grouping, out);
    return out.finish();
  }

  /**
   * Combines two spills and then their merge. Each key's first value spills apart from the rest,
   * because a combiner that averages is right on parts of equal size.
   */
  private List<RawPair> combineInSpills(DriverRun<?> in, List<RawPair> pairs)
      throws IOException, InterruptedException {
    RawComparator<Object> sameKey = order.combinerGrouping(sort);
    List<RawPair> firsts = new ArrayList<>();
    List<RawPair> others = new ArrayList<>();
    RawPair previous = null;
    for (RawPair pair : sorted(pairs)) {
      (previous == null || previous.compareKey(pair, sameKey) != 0 ? firsts : others).add(pair);
      previous = pair;
    }
    List<RawPair> merged = new ArrayList<>(combine(in, firsts));
    merged.addAll(combine(in, others));
    return combine(in, merged);
  }

  private List<RawPair> combine(DriverRun<?> in, List<RawPair> pairs)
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
        (key, value) -> combined.add(format.write(key, value)));
    return combined;
  }

  private List<RawPair> sorted(List<RawPair> pairs) {
    return pairs.stream().sorted((left, right) -> left.compareKey(right, sort)).toList();
  }
}
