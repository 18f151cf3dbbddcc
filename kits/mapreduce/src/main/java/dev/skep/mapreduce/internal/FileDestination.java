package dev.skep.mapreduce.internal;

import dev.skep.mapreduce.types.Pair;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.jspecify.annotations.Nullable;

/** Writes a task's output through the test's output format, and reads it back at the end. */
final class FileDestination implements Destination {

  /** An output format, and the input format that reads its files. */
  record Formats(Class<?> output, Class<?> input) {}

  private final HadoopApi api;
  private final Formats formats;
  private final TaskAttempt writing;
  private final TaskAttempt reading;
  private final PairList readBack;
  private HadoopApi.@Nullable OpenFiles files;

  FileDestination(
      HadoopApi api, Formats formats, TaskAttempt task, JobConf readerConf, PairList readBack) {
    this.api = api;
    this.formats = formats;
    this.writing = task;
    this.reading = new TaskAttempt(readerConf, task.id(), task.counters());
    this.readBack = readBack;
  }

  @Override
  public void collect(Object key, Object value) throws IOException {
    try {
      // The format needs the classes of the key and the value, which only the first pair tells.
      if (files == null) {
        declare(MRJobConfig.OUTPUT_KEY_CLASS, key);
        declare(MRJobConfig.OUTPUT_VALUE_CLASS, value);
        files = api.openFiles(writing, formats.output);
      }
      files.write(key, value);
    } catch (InterruptedException e) {
      throw DriverRun.interrupted(e);
    }
  }

  @Override
  public List<Pair<Object, Object>> finish() throws IOException, InterruptedException {
    if (files != null) {
      files.commit();
      api.readFiles(reading, formats.input, readBack);
    }
    return readBack.finish();
  }

  private void declare(String setting, @Nullable Object example) {
    if (example != null) {
      writing.conf().setIfUnset(setting, example.getClass().getName());
    }
  }
}
