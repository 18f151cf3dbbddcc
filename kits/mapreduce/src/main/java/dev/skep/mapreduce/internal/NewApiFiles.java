package dev.skep.mapreduce.internal;

import dev.skep.mapreduce.types.Pair;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.mapreduce.InputFormat;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.OutputCommitter;
import org.apache.hadoop.mapreduce.OutputFormat;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.RecordWriter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.task.TaskAttemptContextImpl;
import org.apache.hadoop.util.ReflectionUtils;

/** Writes and commits files through an output format of the newer API, and reads them back. */
@SuppressWarnings("unchecked")
final class NewApiFiles implements Destination {
  private final TaskAttemptContext context;
  private final FileFormats formats;
  private final PairList readBack;
  private final OutputCommitter committer;
  private final RecordWriter<Object, Object> writer;

  NewApiFiles(TaskAttemptContext context, FileFormats formats, PairList readBack)
      throws IOException, InterruptedException {
    this.context = context;
    this.formats = formats;
    this.readBack = readBack;
    OutputFormat<Object, Object> format =
        ReflectionUtils.newInstance(
            formats.output().asSubclass(OutputFormat.class), context.getConfiguration());
    committer = format.getOutputCommitter(context);
    committer.setupJob(context);
    committer.setupTask(context);
    writer = format.getRecordWriter(context);
  }

  @Override
  public void collect(Object key, Object value) throws IOException {
    try {
      writer.write(key, value);
    } catch (InterruptedException e) {
      throw DriverRun.interrupted(e);
    }
  }

  @Override
  public List<Pair<Object, Object>> finish() throws IOException, InterruptedException {
    writer.close(context);
    committer.commitTask(context);
    committer.commitJob(context);

    var reading = new TaskAttemptContextImpl(formats.readerConf(), context.getTaskAttemptID());
    InputFormat<Object, Object> format =
        ReflectionUtils.newInstance(
            formats.input().asSubclass(InputFormat.class), formats.readerConf());
    for (InputSplit split : format.getSplits(reading)) {
      try (RecordReader<Object, Object> reader = format.createRecordReader(split, reading)) {
        reader.initialize(split, reading);
        while (reader.nextKeyValue()) {
          readBack.collect(reader.getCurrentKey(), reader.getCurrentValue());
        }
      }
    }
    return readBack.finish();
  }
}
