package dev.skep.mapreduce.internal;

import dev.skep.mapreduce.internal.io.RawPairCursor;
import java.io.IOException;
import java.util.Set;
import org.apache.hadoop.io.RawComparator;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.OutputCollector;
import org.apache.hadoop.mapreduce.counters.AbstractCounters;

/**
 * All that differs between Hadoop's two APIs. Mappers, reducers and partitioners pass as objects:
 * the drivers' signatures have checked their types.
 *
 * @param <C> the API's class of counters
 */
public sealed interface HadoopApi<C extends AbstractCounters<?, ?>> permits NewApi, OldApi {
  static HadoopApi<org.apache.hadoop.mapreduce.Counters> mapreduce() {
    return new NewApi();
  }

  static HadoopApi<org.apache.hadoop.mapred.Counters> mapred() {
    return new OldApi();
  }

  C newCounters();

  Class<?> inputFormatType();

  Class<?> outputFormatType();

  void map(TaskAttempt<C> task, Object mapper, SplitReader in, OutputCollector<Object, Object> out)
      throws IOException, InterruptedException;

  void reduce(
      TaskAttempt<C> task,
      Object reducer,
      RawPairCursor in,
      RawComparator<Object> grouping,
      OutputCollector<Object, Object> out)
      throws IOException, InterruptedException;

  /** Returns the partitioner that {@code conf} names. */
  Object partitioner(JobConf conf);

  int partition(Object partitioner, Object key, Object value, int reducers);

  /** Sends all that {@code MultipleOutputs} writes to {@link SideOutputs}, and declares names. */
  void captureSideOutputs(JobConf conf, Set<String> names);

  /** Starts writing, through an output format, to the folder that the task's settings name. */
  Destination files(TaskAttempt<C> task, FileFormats formats, PairList readBack)
      throws IOException, InterruptedException;
}
