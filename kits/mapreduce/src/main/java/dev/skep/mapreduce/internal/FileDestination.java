package dev.skep.mapreduce.internal;

import dev.skep.mapreduce.types.Pair;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.jspecify.annotations.Nullable;

/** Opens an output format at the first pair, which tells the key and value classes it needs. */
final class FileDestination implements Destination {
  /** Opens the files. */
  interface Opener {
    Destination open() throws IOException, InterruptedException;
  }

  private final JobConf conf;
  private final Opener opener;
  private @Nullable Destination files;

  FileDestination(JobConf conf, Opener opener) {
    this.conf = conf;
    this.opener = opener;
  }

  @Override
  public void collect(Object key, Object value) throws IOException {
    if (files == null) {
      declare(MRJobConfig.OUTPUT_KEY_CLASS, key);
      declare(MRJobConfig.OUTPUT_VALUE_CLASS, value);
      try {
        files = opener.open();
      } catch (InterruptedException e) {
        throw DriverRun.interrupted(e);
      }
    }
    files.collect(key, value);
  }

  @Override
  public List<Pair<Object, Object>> finish() throws IOException, InterruptedException {
    return files == null ? List.of() : files.finish();
  }

  private void declare(String setting, @Nullable Object example) {
    if (example != null) {
      conf.setIfUnset(setting, example.getClass().getName());
    }
  }
}
