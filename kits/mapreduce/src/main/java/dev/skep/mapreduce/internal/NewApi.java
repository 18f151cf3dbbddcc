package dev.skep.mapreduce.internal;

import dev.skep.mapreduce.internal.io.RawPairCursor;
import java.io.IOException;
import java.util.Set;
import org.apache.hadoop.io.RawComparator;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.OutputCollector;
import org.apache.hadoop.mapreduce.Counter;
import org.apache.hadoop.mapreduce.Counters;
import org.apache.hadoop.mapreduce.InputFormat;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.OutputCommitter;
import org.apache.hadoop.mapreduce.OutputFormat;
import org.apache.hadoop.mapreduce.Partitioner;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.RecordWriter;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.StatusReporter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.counters.GenericCounter;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;
import org.apache.hadoop.mapreduce.lib.map.WrappedMapper;
import org.apache.hadoop.mapreduce.lib.output.NullOutputFormat;
import org.apache.hadoop.mapreduce.lib.partition.HashPartitioner;
import org.apache.hadoop.mapreduce.lib.reduce.WrappedReducer;
import org.apache.hadoop.mapreduce.task.MapContextImpl;
import org.apache.hadoop.mapreduce.task.ReduceContextImpl;
import org.apache.hadoop.mapreduce.task.TaskAttemptContextImpl;
import org.apache.hadoop.util.ReflectionUtils;

/** {@code org.apache.hadoop.mapreduce}, on the contexts that Hadoop's own tasks use. */
@SuppressWarnings("unchecked")
final class NewApi implements HadoopApi {
  private static final String NAMED_OUTPUTS = "mapreduce.multipleoutputs";
  private static final OutputCommitter NO_COMMITTER =
      new NullOutputFormat<>().getOutputCommitter(null);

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
        MRJobConfig.MAP_CLASS_ATTR,
        MRJobConfig.COMBINE_CLASS_ATTR,
        MRJobConfig.PARTITIONER_CLASS_ATTR);
  }

  @Override
  public void map(
      TaskAttempt task, Object mapper, SplitReader in, OutputCollector<Object, Object> out)
      throws IOException, InterruptedException {
    var split = new FileSplit(in.path(), 0, 0, new String[0]);
    var context =
        new MapContextImpl<>(
            task.conf(), task.id(), in, writer(out), NO_COMMITTER, reporter(task), split);
    ((Mapper<Object, Object, Object, Object>) mapper)
        .run(new WrappedMapper<>().getMapContext(context));
  }

  @Override
  public void reduce(
      TaskAttempt task,
      Object reducer,
      RawPairCursor in,
      RawComparator<Object> grouping,
      OutputCollector<Object, Object> out)
      throws IOException, InterruptedException {
    var context =
        new ReduceContextImpl<>(
            task.conf(),
            task.id(),
            in,
            new GenericCounter(),
            new GenericCounter(),
            writer(out),
            NO_COMMITTER,
            reporter(task),
            grouping,
            in.keyClass(),
            in.valueClass());
    ((Reducer<Object, Object, Object, Object>) reducer)
        .run(new WrappedReducer<>().getReducerContext(context));
  }

  @Override
  public int partition(Object partitioner, Object key, Object value, int reducers) {
    return ((Partitioner<Object, Object>) partitioner).getPartition(key, value, reducers);
  }

  @Override
  public void captureSideOutputs(JobConf conf, Set<String> names) {
    String format = SideOutputs.NewFormat.class.getName();
    conf.set(MRJobConfig.OUTPUT_FORMAT_CLASS_ATTR, format);
    for (String name : SideOutputs.declare(conf, NAMED_OUTPUTS, names)) {
      SideOutputs.redirect(conf, NAMED_OUTPUTS + ".namedOutput." + name, format);
    }
  }

  @Override
  public OpenFiles openFiles(TaskAttempt task, Class<?> outputFormat)
      throws IOException, InterruptedException {
    var context = new TaskAttemptContextImpl(task.conf(), task.id(), reporter(task));
    var format =
        (OutputFormat<Object, Object>) ReflectionUtils.newInstance(outputFormat, task.conf());
    OutputCommitter committer = format.getOutputCommitter(context);
    committer.setupJob(context);
    committer.setupTask(context);
    RecordWriter<Object, Object> writer = format.getRecordWriter(context);
    return new OpenFiles() {
      @Override
      public void write(Object key, Object value) throws IOException, InterruptedException {
        writer.write(key, value);
      }

      @Override
      public void commit() throws IOException, InterruptedException {
        writer.close(context);
        committer.commitTask(context);
        committer.commitJob(context);
      }
    };
  }

  @Override
  public void readFiles(TaskAttempt task, Class<?> inputFormat, PairList out)
      throws IOException, InterruptedException {
    var context = new TaskAttemptContextImpl(task.conf(), task.id());
    var format =
        (InputFormat<Object, Object>) ReflectionUtils.newInstance(inputFormat, task.conf());
    for (InputSplit split : format.getSplits(context)) {
      try (RecordReader<Object, Object> reader = format.createRecordReader(split, context)) {
        reader.initialize(split, context);
        while (reader.nextKeyValue()) {
          out.collect(reader.getCurrentKey(), reader.getCurrentValue());
        }
      }
    }
  }

  private static RecordWriter<Object, Object> writer(OutputCollector<Object, Object> out) {
    return writer(out, () -> {});
  }

  static RecordWriter<Object, Object> writer(
      OutputCollector<Object, Object> out, Runnable onClose) {
    return new RecordWriter<>() {
      @Override
      public void write(Object key, Object value) throws IOException {
        out.collect(key, value);
      }

      @Override
      public void close(TaskAttemptContext context) {
        onClose.run();
      }
    };
  }

  private static StatusReporter reporter(TaskAttempt task) {
    return new StatusReporter() {
      @Override
      public Counter getCounter(Enum<?> name) {
        return task.counters().findCounter(name);
      }

      @Override
      public Counter getCounter(String group, String name) {
        return task.counters().findCounter(group, name);
      }

      @Override
      public float getProgress() {
        return 0;
      }

      @Override
      public void progress() {}

      @Override
      public void setStatus(String status) {}
    };
  }
}
