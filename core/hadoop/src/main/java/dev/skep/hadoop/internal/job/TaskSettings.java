package dev.skep.hadoop.internal.job;

import java.nio.file.Path;
import java.util.List;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.Task;
import org.apache.hadoop.mapreduce.MRConfig;
import org.apache.hadoop.mapreduce.MRJobConfig;

/** Makes the configuration of each task of a job. Each gets a copy, because tasks change it. */
final class TaskSettings {
  private static final long MEGABYTE = 1024 * 1024;

  private final JobConf submitted;
  private final Path folder;
  private final CacheFiles cache;
  private final List<String> emptyKeys;

  TaskSettings(JobConf submitted, Path folder, CacheFiles cache) {
    this.submitted = submitted;
    this.folder = folder;
    this.cache = cache;
    this.emptyKeys = HadoopInternals.keysOfEmptyValues(submitted);
  }

  ClassLoader classLoader() {
    return cache.classLoader();
  }

  JobConf forCommitter() {
    JobConf conf = new JobConf(submitted);
    // An empty value does not survive the XML in which a cluster gets the configuration.
    emptyKeys.forEach(conf::unset);
    conf.setClassLoader(classLoader());
    cache.describeIn(conf);
    // Under this name Hive's tasks read a map join's hash tables from where they were written.
    conf.set(MRConfig.FRAMEWORK_NAME, MRConfig.LOCAL_FRAMEWORK_NAME);
    return conf;
  }

  JobConf forTask(Task task) {
    JobConf conf = forCommitter();
    conf.set(MRConfig.LOCAL_DIR, folder.resolve(task.toString()).toString());
    conf.set(MRConfig.SHUFFLE_CONSUMER_PLUGIN, LocalShuffle.class.getName());
    conf.set(MRConfig.RESOURCE_CALCULATOR_PROCESS_TREE, UnmeasuredProcess.class.getName());
    // This is also how long the reporter thread of a failed task lingers.
    conf.setLong(MRJobConfig.TASK_PROGRESS_REPORT_INTERVAL, 200);
    return conf;
  }

  /**
   * A map task allocates its whole sort buffer at once, so size it by the input, with room for
   * compressed files and for each record's index entry. A wrong guess only costs more spills.
   */
  JobConf forMap(Task task, long inputBytes) {
    JobConf conf = forTask(task);
    conf.set(MRJobConfig.MAP_OUTPUT_COLLECTOR_CLASS_ATTR, SortBuffer.class.getName());
    long limit =
        Math.min(
            conf.getInt(MRJobConfig.IO_SORT_MB, MRJobConfig.DEFAULT_IO_SORT_MB),
            Runtime.getRuntime().maxMemory() / 8 / MEGABYTE);
    long wanted = 1 + Math.max(0, inputBytes) / (MEGABYTE / 16);
    conf.setLong(MRJobConfig.IO_SORT_MB, Math.min(limit, wanted));
    return conf;
  }
}
