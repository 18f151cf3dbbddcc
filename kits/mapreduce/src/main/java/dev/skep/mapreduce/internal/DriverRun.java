package dev.skep.mapreduce.internal;

import dev.skep.mapreduce.internal.io.PairFormat;
import dev.skep.mapreduce.internal.io.RawPair;
import dev.skep.mapreduce.internal.io.RawPairCursor;
import dev.skep.mapreduce.internal.io.Serializations;
import dev.skep.mapreduce.types.Pair;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.RawComparator;
import org.apache.hadoop.mapred.FileInputFormat;
import org.apache.hadoop.mapred.FileOutputFormat;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.OutputCollector;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.TaskType;
import org.apache.hadoop.mapreduce.counters.AbstractCounters;

/** One run of a test: it starts tasks, on the calling thread, and owns what they leave behind. */
public final class DriverRun {
  /** The tasks of a run. They return its main output. */
  public interface Tasks {
    List<Pair<Object, Object>> runIn(DriverRun run) throws IOException, InterruptedException;
  }

  final HadoopApi api;
  final JobConf conf;
  final DriverSetup setup;
  private final AbstractCounters<?, ?> counters;
  private final RunFolder folder;

  private DriverRun(
      DriverSetup setup, JobConf conf, AbstractCounters<?, ?> counters, RunFolder folder) {
    this.api = setup.api;
    this.setup = setup;
    this.conf = conf;
    this.counters = counters;
    this.folder = folder;
  }

  /** Runs tasks and cleans up after them. What a task throws passes through unwrapped. */
  public static Outputs execute(DriverSetup setup, Tasks tasks) throws IOException {
    return execute(setup, setup.counters(), tasks);
  }

  private static Outputs execute(DriverSetup setup, AbstractCounters<?, ?> counters, Tasks tasks)
      throws IOException {
    try (var folder = new RunFolder();
        var side = SideOutputs.open()) {
      JobConf conf = folder.confine(setup.conf());
      side.attachTo(conf);
      new CacheLocalizer(conf, folder).localize();
      setup.api.captureSideOutputs(conf, setup.describesWholeJob() ? Set.of() : setup.namedOutputs);
      return new Outputs(tasks.runIn(new DriverRun(setup, conf, counters, folder)), side.finish());
    } catch (InterruptedException e) {
      throw interrupted(e);
    } catch (IllegalArgumentException e) {
      if (!setup.describesWholeJob()) {
        SideOutputs.failIfUndeclared(e);
      }
      throw e;
    }
  }

  /** Runs tasks whose counters and side outputs do not count towards this run. */
  Outputs runAgain(Tasks tasks) throws IOException {
    return execute(
        setup,
        api.newCounters(),
        extraRun -> {
          extraRun.conf.setNumReduceTasks(conf.getNumReduceTasks());
          return tasks.runIn(extraRun);
        });
  }

  /** Runs a job that has a mapper alone. */
  public List<Pair<Object, Object>> map(Split split) throws IOException, InterruptedException {
    Destination out = destination(TaskType.MAP, 0);
    map(split, 0, out);
    return out.finish();
  }

  void map(Split split, int number, OutputCollector<Object, Object> out)
      throws IOException, InterruptedException {
    TaskAttempt task = TaskAttempt.of(conf, TaskType.MAP, number, counters);
    task.conf().set(MRJobConfig.MAP_INPUT_FILE, split.path().toString());
    Object mapper = TaskAttempt.configure(split.mapper(), task.conf());
    api.map(task, mapper, new SplitReader(split, new Serializations(conf)), out);
  }

  /** Calls a reducer once for each group, in the order given, whatever the keys are. */
  public List<Pair<Object, Object>> reduce(Object reducer, List<List<Pair<Object, Object>>> groups)
      throws IOException, InterruptedException {
    var format = new PairFormat(new Serializations(conf), null, null);
    List<RawPair> pairs = new ArrayList<>();
    var groupStarts = new BitSet();
    for (List<Pair<Object, Object>> group : groups) {
      groupStarts.set(pairs.size());
      for (Pair<Object, Object> pair : group) {
        pairs.add(format.write(pair.getFirst(), pair.getSecond()));
      }
    }
    var in = new RawPairCursor(pairs, format);
    Destination out = destination(TaskType.REDUCE, 0);
    reduce(TaskType.REDUCE, 0, reducer, in, new GivenGroups(in, groupStarts), out);
    return out.finish();
  }

  void reduce(
      TaskType type,
      int number,
      Object reducer,
      RawPairCursor in,
      RawComparator<Object> grouping,
      OutputCollector<Object, Object> out)
      throws IOException, InterruptedException {
    TaskAttempt task = TaskAttempt.of(conf, type, number, counters);
    api.reduce(task, TaskAttempt.configure(reducer, task.conf()), in, grouping, out);
  }

  /** Returns the place for a task's part of the output that the test checks. */
  Destination destination(TaskType type, int number) throws IOException {
    Configuration outputConf = setup.outputConf() == null ? conf : setup.outputConf();
    var pairs = new PairList(outputConf);
    if (setup.outputFormat == null && setup.inputFormat == null) {
      return pairs;
    }
    if (setup.outputFormat == null || setup.inputFormat == null) {
      throw new IllegalStateException(
          "An output format needs an input format to read its files back:"
              + " call withOutputFormat(outputFormat, inputFormat)");
    }
    var files = new Path(folder.newFolder().resolve("output").toUri());
    TaskAttempt task = TaskAttempt.of(conf, type, number, counters);
    FileOutputFormat.setOutputPath(task.conf(), files);
    JobConf readerConf = folder.confine(outputConf);
    FileInputFormat.setInputPaths(readerConf, files);
    readerConf.setBoolean(FileInputFormat.INPUT_DIR_RECURSIVE, true);
    var formats = new FileDestination.Formats(setup.outputFormat, setup.inputFormat);
    return new FileDestination(api, formats, task, readerConf, pairs);
  }

  static InterruptedIOException interrupted(InterruptedException cause) {
    Thread.currentThread().interrupt();
    var failure = new InterruptedIOException("The task was interrupted");
    failure.initCause(cause);
    return failure;
  }

  /**
   * Groups pairs as the test gave them, whatever their keys are. Hadoop compares two keys just
   * after it has moved to the second, so the cursor's position shows whether a new group starts.
   */
  private record GivenGroups(RawPairCursor in, BitSet starts) implements RawComparator<Object> {
    @Override
    public int compare(byte[] b1, int s1, int l1, byte[] b2, int s2, int l2) {
      return compare(b1, b2);
    }

    @Override
    public int compare(Object unusedPrevious, Object unusedNext) {
      return starts.get(in.position()) ? -1 : 0;
    }
  }
}
