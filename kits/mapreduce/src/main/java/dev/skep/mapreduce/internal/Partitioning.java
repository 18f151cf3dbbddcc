package dev.skep.mapreduce.internal;

import dev.skep.mapreduce.internal.io.RawPair;
import java.io.IOException;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import org.apache.commons.lang3.reflect.MethodUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.RawComparator;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.util.ReflectionUtils;
import org.jspecify.annotations.Nullable;

/**
 * Divides a job's pairs among its reducers, with the test's partitioner or the configuration's.
 *
 * <p>Hadoop never asks the partitioner of a single reducer. But a job that names a partitioner and
 * no number of reducers is given that number when it is submitted. Such a job runs with one reducer
 * here, and its partitioner is tried on many, to see that the number does not change the result.
 */
final class Partitioning {
  /** A prime, and so large that keys with different hash codes seldom share a reducer. */
  private static final int TRIAL_REDUCERS = 997;

  private record Trial(String key, int partition) {}

  private final HadoopApi api;
  private final int reducers;
  private final boolean onTrial;
  private final Class<?> named;
  private final @Nullable Object partitioner;
  private final IdentityHashMap<RawPair, Trial> trials = new IdentityHashMap<>();

  Partitioning(DriverRun run, Shuffle shuffle) {
    api = run.api;
    reducers =
        shuffle.reducers != null
            ? shuffle.reducers
            : Shuffle.requireReducers(run.conf.getNumReduceTasks());
    run.conf.setNumReduceTasks(reducers);
    String setting = api.names().partitionerSetting();
    onTrial =
        shuffle.reducers == null
            && !statesReducers(run.setup.conf())
            && run.conf.get(setting) != null;
    named =
        shuffle.partitioner != null
            ? shuffle.partitioner.getClass()
            : run.conf.getClass(setting, api.names().hashPartitioner());
    if (onTrial) {
      partitioner = createForTrial(new JobConf(run.conf));
    } else if (reducers == 1) {
      partitioner = null;
    } else if (shuffle.partitioner != null) {
      partitioner = TaskAttempt.configure(shuffle.partitioner, run.conf);
    } else {
      partitioner = ReflectionUtils.newInstance(named, run.conf);
    }
  }

  int reducers() {
    return reducers;
  }

  /** Returns the number of the reducer that gets a pair, given as bytes and as objects. */
  int partition(RawPair pair, Object key, Object value) throws IOException {
    if (partitioner == null) {
      return 0;
    }
    if (named == api.names().hashPartitioner()) {
      requireHashCode(key.getClass());
    }
    if (!onTrial) {
      return ask(partitioner, key, value, reducers);
    }
    try {
      trials.put(pair, new Trial(key.toString(), ask(partitioner, key, value, TRIAL_REDUCERS)));
      return 0;
    } catch (IOException | RuntimeException e) {
      throw needsTheNumber("fails with " + e, e);
    }
  }

  boolean isOnTrial() {
    return onTrial;
  }

  /** Fails if the partitioner on trial has separated pairs that one reducer would take together. */
  void requireWholeGroups(List<RawPair> sorted, RawComparator<?> grouping) {
    for (int i = 1; i < sorted.size(); i++) {
      Trial previous = Objects.requireNonNull(trials.get(sorted.get(i - 1)));
      Trial next = Objects.requireNonNull(trials.get(sorted.get(i)));
      if (previous.partition != next.partition
          && sorted.get(i - 1).compareKey(sorted.get(i), grouping) == 0) {
        throw needsTheNumber(
            "separates the keys '%s' and '%s', which a single reducer takes as one group"
                .formatted(previous.key, next.key),
            null);
      }
    }
  }

  private int ask(Object partitioner, Object key, Object value, int among) throws IOException {
    int partition = api.partition(partitioner, key, value, among);
    if (partition < 0 || partition >= among) {
      throw new IOException(
          "Illegal partition for %s: %s returned %d, but the reducers are numbered 0 to %d"
              .formatted(key, named.getName(), partition, among - 1));
    }
    return partition;
  }

  private Object createForTrial(JobConf conf) {
    conf.setNumReduceTasks(TRIAL_REDUCERS);
    try {
      return ReflectionUtils.newInstance(named, conf);
    } catch (RuntimeException e) {
      throw needsTheNumber("fails with " + e, e);
    }
  }

  private IllegalStateException needsTheNumber(String finding, @Nullable Throwable cause) {
    return new IllegalStateException(
        """
        The result depends on the number of reducers, which the job does not state: with %d of \
        them, %s %s. Fix the partitioner, or call withNumReduceTasks(n) with the cluster's number.\
        """
            .formatted(TRIAL_REDUCERS, named.getName(), finding),
        cause);
  }

  /**
   * Refuses a key class without {@code hashCode()}. The run itself might not show that mistake,
   * because a mapper that reuses one key object always gives the same hash.
   */
  private static void requireHashCode(Class<?> keyClass) throws IOException {
    if (MethodUtils.getMatchingMethod(keyClass, "hashCode").getDeclaringClass() == Object.class) {
      throw new IOException(
          "%s has no hashCode(), so a cluster would send equal keys to different reducers"
              .formatted(keyClass.getName()));
    }
  }

  private static boolean statesReducers(Configuration conf) {
    String[] sources = conf.getPropertySources(MRJobConfig.NUM_REDUCES);
    return conf.getInt(MRJobConfig.NUM_REDUCES, 1) != 1
        || (sources != null && !List.of(sources).equals(List.of("mapred-default.xml")));
  }
}
