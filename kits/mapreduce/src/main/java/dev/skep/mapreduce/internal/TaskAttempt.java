package dev.skep.mapreduce.internal;

import org.apache.hadoop.conf.Configurable;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.JobConfigurable;
import org.apache.hadoop.mapred.TaskAttemptID;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.TaskType;
import org.apache.hadoop.mapreduce.counters.AbstractCounters;

/** One map or reduce task. As on a cluster, it has a copy of the job's settings to itself. */
record TaskAttempt(JobConf conf, TaskAttemptID id, AbstractCounters<?, ?> counters) {

  static TaskAttempt of(JobConf job, TaskType type, int number, AbstractCounters<?, ?> counters) {
    var id = new TaskAttemptID("", 0, type, number, 0);
    var conf = new JobConf(job);
    conf.set(MRJobConfig.TASK_ATTEMPT_ID, id.toString());
    conf.set(MRJobConfig.TASK_ID, id.getTaskID().toString());
    conf.setInt(MRJobConfig.TASK_PARTITION, number);
    conf.setBoolean(MRJobConfig.TASK_ISMAP, type == TaskType.MAP);
    return new TaskAttempt(conf, id, counters);
  }

  /** Does for an object that the test created what Hadoop does for those that it creates. */
  static <T> T configure(T object, JobConf conf) {
    if (object instanceof Configurable configurable) {
      configurable.setConf(conf);
    }
    if (object instanceof JobConfigurable configurable) {
      configurable.configure(conf);
    }
    return object;
  }
}
