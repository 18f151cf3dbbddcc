package dev.skep.mapreduce.internal;

import dev.skep.mapreduce.types.Pair;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.mapred.FileOutputFormat;
import org.apache.hadoop.mapred.InputFormat;
import org.apache.hadoop.mapred.InputSplit;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.JobContextImpl;
import org.apache.hadoop.mapred.OutputCommitter;
import org.apache.hadoop.mapred.OutputFormat;
import org.apache.hadoop.mapred.RecordReader;
import org.apache.hadoop.mapred.RecordWriter;
import org.apache.hadoop.mapred.Reporter;
import org.apache.hadoop.mapred.TaskAttemptContextImpl;
import org.apache.hadoop.util.ReflectionUtils;

/** Writes and commits files through an output format of the older API, and reads them back. */
@SuppressWarnings("unchecked")
final class OldApiFiles implements Destination {
  private final TaskAttempt task;
  private final Reporter reporter;
  private final FileFormats formats;
  private final PairList readBack;
  private final RecordWriter<Object, Object> writer;

  OldApiFiles(TaskAttempt task, Reporter reporter, FileFormats formats, PairList readBack)
      throws IOException {
    this.task = task;
    this.reporter = reporter;
    this.formats = formats;
    this.readBack = readBack;
    JobConf conf = task.conf();
    OutputFormat<Object, Object> format =
        ReflectionUtils.newInstance(formats.output().asSubclass(OutputFormat.class), conf);
    String file = FileOutputFormat.getUniqueName(conf, "part");
    writer = format.getRecordWriter(FileSystem.get(conf), conf, file, reporter);
  }

  @Override
  public void collect(Object key, Object value) throws IOException {
    writer.write(key, value);
  }

  @Override
  public List<Pair<Object, Object>> finish() throws IOException {
    writer.close(reporter);
    OutputCommitter committer = task.conf().getOutputCommitter();
    committer.commitTask(new TaskAttemptContextImpl(task.conf(), task.id()));
    committer.commitJob(new JobContextImpl(task.conf(), task.id().getJobID()));

    var conf = new JobConf(formats.readerConf());
    InputFormat<Object, Object> format =
        ReflectionUtils.newInstance(formats.input().asSubclass(InputFormat.class), conf);
    for (InputSplit split : format.getSplits(conf, 1)) {
      try (RecordReader<Object, Object> reader = format.getRecordReader(split, conf, reporter)) {
        Object key = reader.createKey();
        Object value = reader.createValue();
        while (reader.next(key, value)) {
          readBack.collect(key, value);
        }
      }
    }
    return readBack.finish();
  }
}
