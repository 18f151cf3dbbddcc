package dev.skep.mapreduce.internal;

import dev.skep.mapreduce.internal.io.RawPairCursor;
import java.io.IOException;
import java.util.LinkedHashSet;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.io.RawComparator;
import org.apache.hadoop.mapred.Counters;
import org.apache.hadoop.mapred.FileOutputFormat;
import org.apache.hadoop.mapred.FileSplit;
import org.apache.hadoop.mapred.InputFormat;
import org.apache.hadoop.mapred.InputSplit;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.JobContextImpl;
import org.apache.hadoop.mapred.Mapper;
import org.apache.hadoop.mapred.OutputCollector;
import org.apache.hadoop.mapred.OutputCommitter;
import org.apache.hadoop.mapred.OutputFormat;
import org.apache.hadoop.mapred.Partitioner;
import org.apache.hadoop.mapred.Reducer;
import org.apache.hadoop.mapred.Reporter;
import org.apache.hadoop.mapred.Task.CombineValuesIterator;
import org.apache.hadoop.mapred.TaskAttemptContextImpl;
import org.apache.hadoop.mapred.lib.HashPartitioner;
import org.apache.hadoop.util.ReflectionUtils;
import org.jspecify.annotations.Nullable;

/** {@code org.apache.hadoop.mapred}. */
@SuppressWarnings("unchecked")
final class OldApi implements HadoopApi {

  @Override
  public Counters newCounters() {
    return new Counters();
  }

  @Override
  public ApiNames names() {
    return new ApiNames(
        Counters.class,
        InputFormat.class,
        OutputFormat.class,
        Partitioner.class,
        HashPartitioner.class,
        "mapred.mapper.class",
        "mapred.combiner.class",
        "mapred.partitioner.class");
  }

  @Override
  public void map(
      TaskAttempt task, Object instance, SplitReader in, OutputCollector<Object, Object> out)
      throws IOException {
    var reporter = reporter(task, new FileSplit(in.path(), 0, 0, new String[0]));
    try (var mapper = (Mapper<Object, Object, Object, Object>) instance) {
      while (in.nextKeyValue()) {
        mapper.map(in.getCurrentKey(), in.getCurrentValue(), out, reporter);
      }
    }
  }

  @Override
  public void reduce(
      TaskAttempt task,
      Object instance,
      RawPairCursor in,
      RawComparator<Object> grouping,
      OutputCollector<Object, Object> out)
      throws IOException {
    Reporter reporter = reporter(task, null);
    // The only public subclass of the iterator that Hadoop's reduce task uses.
    var values =
        new CombineValuesIterator<>(
            in,
            grouping,
            in.keyClass(),
            in.valueClass(),
            task.conf(),
            reporter,
            new Counters.Counter());
    try (var reducer = (Reducer<Object, Object, Object, Object>) instance) {
      while (values.more()) {
        reducer.reduce(values.getKey(), values, out, reporter);
        values.nextKey();
      }
    }
  }

  @Override
  public int partition(Object partitioner, Object key, Object value, int reducers) {
    return ((Partitioner<Object, Object>) partitioner).getPartition(key, value, reducers);
  }

  @Override
  public void captureSideOutputs(JobConf conf, Set<String> files) {
    Set<String> names = new LinkedHashSet<>();
    for (String file : files) {
      // The files of a multi named output are called name_part.
      String name = StringUtils.substringBefore(file, "_");
      names.add(name);
      conf.setBooleanIfUnset("mo.namedOutput." + name + ".multi", !name.equals(file));
    }
    for (String name : SideOutputs.declare(conf, "mo.namedOutputs", names)) {
      SideOutputs.redirect(conf, "mo.namedOutput." + name, SideOutputs.OldFormat.class.getName());
    }
  }

  @Override
  public OpenFiles openFiles(TaskAttempt task, Class<?> outputFormat) throws IOException {
    JobConf conf = task.conf();
    var format = (OutputFormat<Object, Object>) ReflectionUtils.newInstance(outputFormat, conf);
    String file = FileOutputFormat.getUniqueName(conf, "part");
    var writer = format.getRecordWriter(FileSystem.get(conf), conf, file, reporter(task, null));
    return new OpenFiles() {
      @Override
      public void write(Object key, Object value) throws IOException {
        writer.write(key, value);
      }

      @Override
      public void commit() throws IOException {
        writer.close(reporter(task, null));
        OutputCommitter committer = conf.getOutputCommitter();
        committer.commitTask(new TaskAttemptContextImpl(conf, task.id()));
        committer.commitJob(new JobContextImpl(conf, task.id().getJobID()));
      }
    };
  }

  @Override
  public void readFiles(TaskAttempt task, Class<?> inputFormat, PairList out) throws IOException {
    var format =
        (InputFormat<Object, Object>) ReflectionUtils.newInstance(inputFormat, task.conf());
    for (InputSplit split : format.getSplits(task.conf(), 1)) {
      try (var reader = format.getRecordReader(split, task.conf(), reporter(task, null))) {
        Object key = reader.createKey();
        Object value = reader.createValue();
        while (reader.next(key, value)) {
          out.collect(key, value);
        }
      }
    }
  }

  private static Reporter reporter(TaskAttempt task, @Nullable InputSplit split) {
    return new TaskReporter((Counters) task.counters(), split);
  }

  private record TaskReporter(Counters counters, @Nullable InputSplit split) implements Reporter {
    @Override
    public Counters.Counter getCounter(Enum<?> name) {
      return counters.findCounter(name);
    }

    @Override
    public Counters.Counter getCounter(String group, String name) {
      return counters.findCounter(group, name);
    }

    @Override
    public void incrCounter(Enum<?> name, long amount) {
      getCounter(name).increment(amount);
    }

    @Override
    public void incrCounter(String group, String name, long amount) {
      getCounter(group, name).increment(amount);
    }

    @Override
    public InputSplit getInputSplit() {
      if (split == null) {
        throw new UnsupportedOperationException("Only a mapper has an input split");
      }
      return split;
    }

    @Override
    public float getProgress() {
      return 0;
    }

    @Override
    public void progress() {}

    @Override
    public void setStatus(String status) {}
  }
}
