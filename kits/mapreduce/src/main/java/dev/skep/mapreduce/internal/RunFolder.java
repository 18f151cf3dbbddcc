package dev.skep.mapreduce.internal;

import dev.skep.hadoop.internal.Folders;
import dev.skep.hadoop.internal.LocalHadoop;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.JobConf;

/**
 * The temporary folder of one run: cache files, output files, and what tasks write to a cluster.
 */
final class RunFolder implements Closeable {
  private final Path root;

  RunFolder() throws IOException {
    root = Files.createTempDirectory("skep-mapreduce");
  }

  /** Returns a copy of a test's settings under which no path leads to a real cluster. */
  JobConf confine(Configuration settings) {
    var conf = new JobConf(settings);
    LocalHadoop.settings(root, root, false).forEach(conf::set);
    return conf;
  }

  Path newFolder() throws IOException {
    return Files.createTempDirectory(root, "");
  }

  @Override
  public void close() throws IOException {
    Folders.delete(root);
  }
}
