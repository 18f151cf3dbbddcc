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
 * the drivers have checked their types.
 */
public sealed interface HadoopApi permits NewApi, OldApi {
  static HadoopApi mapreduce() {
    return new NewApi();
  }

  static HadoopApi mapred() {
    return new OldApi();
  }

  AbstractCounters<?, ?> newCounters();

  ApiNames names();

  void map(TaskAttempt task, Object mapper, SplitReader in, OutputCollector<Object, Object> out)
      throws IOException, InterruptedException;

  void reduce(
      TaskAttempt task,
      Object reducer,
      RawPairCursor in,
      RawComparator<Object> grouping,
      OutputCollector<Object, Object> out)
      throws IOException, InterruptedException;

  int partition(Object partitioner, Object key, Object value, int reducers);

  /** Sends all that {@code MultipleOutputs} writes to {@link SideOutputs}, and declares names. */
  void captureSideOutputs(JobConf conf, Set<String> names);

  /** Starts writing, through an output format, to the folder that the task's settings name. */
  OpenFiles openFiles(TaskAttempt task, Class<?> outputFormat)
      throws IOException, InterruptedException;

  /** Reads, through an input format, the files that the task's settings name. */
  void readFiles(TaskAttempt task, Class<?> inputFormat, PairList out)
      throws IOException, InterruptedException;

  /** The files that an output format is writing for one task. */
  interface OpenFiles {
    void write(Object key, Object value) throws IOException, InterruptedException;

    /** Closes the files, and moves them to where the job's output belongs. */
    void commit() throws IOException, InterruptedException;
  }
}
