package dev.skep.hadoop.internal.job;

import dev.skep.hadoop.internal.LocalHadoop;
import java.io.IOException;
import java.util.Arrays;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.Counters;
import org.apache.hadoop.mapreduce.JobID;
import org.apache.hadoop.mapreduce.JobStatus;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.TaskCompletionEvent;
import org.apache.hadoop.mapreduce.TaskReport;
import org.apache.hadoop.mapreduce.TaskType;
import org.apache.hadoop.security.Credentials;
import org.apache.hadoop.security.authorize.AccessControlList;
import org.jspecify.annotations.Nullable;

/**
 * What a {@code Job} talks to in place of a cluster. Hadoop makes one for each job, with the job's
 * own configuration, so the record of a job goes when the job does.
 *
 * <p>Hadoop's submitter asks for a job id, copies jars, writes splits, asks for the queue's
 * administrators, writes the configuration as XML, and submits. The two questions are our chances
 * to take away the work that follows each.
 */
final class InProcessClient extends ClientWithoutCluster {
  private static final AtomicInteger JOBS = new AtomicInteger();

  /** Hadoop does not copy a job jar whose scheme is that of some other file system. */
  private static final String UNCOPIED_JAR = "skep:/job.jar";

  private final Configuration conf;
  private @Nullable String jar;
  private @Nullable Runnable showSettings;
  private volatile @Nullable JobRecord record;

  InProcessClient(Configuration conf) {
    this.conf = conf;
    // As Hadoop's local runner does: the default of 2 would cut each small file in two.
    conf.setInt(MRJobConfig.NUM_MAPS, 1);
  }

  @Override
  public JobID getNewJobID() {
    jar = conf.get(MRJobConfig.JAR);
    if (jar != null) {
      conf.set(MRJobConfig.JAR, UNCOPIED_JAR);
    }
    CacheFiles.dropHivesOwn(conf);
    return new JobID("local" + ProcessHandle.current().pid(), JOBS.incrementAndGet());
  }

  @Override
  public AccessControlList getQueueAdmins(String queue) {
    if (jar != null) {
      conf.set(MRJobConfig.JAR, jar);
    }
    showSettings = HadoopInternals.hideSettings(conf);
    return new AccessControlList(" ");
  }

  /** Returns when the job has ended, because Hive and Pig sleep while they wait for one. */
  @Override
  public JobStatus submitJob(JobID id, String submitFolder, Credentials credentials)
      throws IOException, InterruptedException {
    Objects.requireNonNull(showSettings, "Hadoop submitted a job in an unknown order").run();
    JobConf job = (JobConf) conf;
    job.setCredentials(credentials);
    JobRecord ended = new JobRun(id, job, new Path(submitFolder)).run();
    record = ended;
    return ended.status();
  }

  @Override
  public @Nullable JobStatus getJobStatus(JobID id) {
    return find(id).map(JobRecord::status).findAny().orElse(null);
  }

  @Override
  public JobStatus[] getAllJobs() {
    return Stream.ofNullable(record).map(JobRecord::status).toArray(JobStatus[]::new);
  }

  @Override
  public Counters getJobCounters(JobID id) {
    return find(id).map(JobRecord::counters).findAny().orElseGet(Counters::new);
  }

  @Override
  public TaskReport[] getTaskReports(JobID id, TaskType type) {
    return tasks(id)
        .filter(task -> task.id().getTaskType() == type)
        .map(TaskRecord::report)
        .toArray(TaskReport[]::new);
  }

  @Override
  public TaskCompletionEvent[] getTaskCompletionEvents(JobID id, int from, int max) {
    TaskRecord[] tasks = tasks(id).toArray(TaskRecord[]::new);
    return IntStream.range(from, tasks.length)
        .limit(max)
        .mapToObj(index -> tasks[index].event(index))
        .toArray(TaskCompletionEvent[]::new);
  }

  @Override
  public String[] getTaskDiagnostics(TaskAttemptID id) {
    return tasks(id.getJobID())
        .filter(task -> task.id().compareTo(id) == 0)
        .flatMap(task -> Arrays.stream(task.diagnostics()))
        .toArray(String[]::new);
  }

  @Override
  public String getSystemDir() {
    return getStagingAreaDir();
  }

  @Override
  public String getStagingAreaDir() {
    return new Path("file", null, new Path(conf.getRaw(LocalHadoop.WORK_FOLDER)).toUri().getPath())
        + "/jobs";
  }

  private Stream<JobRecord> find(JobID id) {
    return Stream.ofNullable(record).filter(job -> job.status().getJobID().compareTo(id) == 0);
  }

  private Stream<TaskRecord> tasks(JobID id) {
    return find(id).flatMap(job -> job.tasks().stream());
  }
}
