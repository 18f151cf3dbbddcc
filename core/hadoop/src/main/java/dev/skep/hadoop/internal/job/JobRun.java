package dev.skep.hadoop.internal.job;

import dev.skep.hadoop.internal.Folders;
import dev.skep.hadoop.internal.Lease;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.JobContextImpl;
import org.apache.hadoop.mapred.JobID;
import org.apache.hadoop.mapred.JobPriority;
import org.apache.hadoop.mapred.JobStatus;
import org.apache.hadoop.mapred.MapOutputFile;
import org.apache.hadoop.mapred.MapTask;
import org.apache.hadoop.mapred.ReduceTask;
import org.apache.hadoop.mapred.Task;
import org.apache.hadoop.mapred.TaskAttemptID;
import org.apache.hadoop.mapred.TaskID;
import org.apache.hadoop.mapreduce.Counters;
import org.apache.hadoop.mapreduce.JobStatus.State;
import org.apache.hadoop.mapreduce.JobSubmissionFiles;
import org.apache.hadoop.mapreduce.OutputCommitter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.TaskType;
import org.apache.hadoop.mapreduce.split.JobSplit.TaskSplitMetaInfo;
import org.apache.hadoop.mapreduce.split.SplitMetaInfoReader;
import org.apache.hadoop.mapreduce.task.TaskAttemptContextImpl;
import org.apache.hadoop.util.ReflectionUtils;
import org.apache.hadoop.util.StringUtils;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One job from set-up to commit. Its tasks run one after another, and none is tried twice. */
final class JobRun {
  private static final Logger LOG = LoggerFactory.getLogger(JobRun.class);

  /** How long a killed job has to stop before it is abandoned. */
  private static final long GRACE_MILLIS = 500;

  /** Hive's tasks keep state in static fields, and all jobs share one working directory. */
  private static final Lock TURN = new ReentrantLock(true);

  private final JobID id;
  private final JobConf submitted;
  private final org.apache.hadoop.fs.Path submitFolder;
  private final String jobFile;
  private final Lease lease;
  private final List<TaskRecord> tasks = new CopyOnWriteArrayList<>();
  private volatile boolean killed;

  JobRun(org.apache.hadoop.mapreduce.JobID id, JobConf conf, org.apache.hadoop.fs.Path folder) {
    this.id = JobID.downgrade(id);
    this.submitted = conf;
    this.submitFolder = folder;
    this.jobFile = JobSubmissionFiles.getJobConfPath(folder).toString();
    this.lease = Lease.of(conf);
  }

  /**
   * Runs the job to its end.
   *
   * @throws InterruptedException after killing the job
   */
  JobRecord run() throws IOException, InterruptedException {
    // A job that a task submits runs within that task's turn.
    Lock turn = Thread.currentThread() instanceof JobThread ? new ReentrantLock() : TURN;
    turn.lockInterruptibly();
    try {
      LocalFileSystem fs = FileSystem.getLocal(submitted);
      Path folder = fs.pathToFile(submitFolder).toPath();
      TaskSplitMetaInfo[] splits =
          SplitMetaInfoReader.readSplitMetaInfo(id, fs, submitted, submitFolder);
      try (CacheFiles cache = new CacheFiles(submitted, folder.resolve("cache"))) {
        cache.localize();
        return supervise(new TaskSettings(submitted, folder, cache), splits);
      } finally {
        delete(folder);
      }
    } finally {
      turn.unlock();
    }
  }

  private JobRecord supervise(TaskSettings settings, TaskSplitMetaInfo[] splits)
      throws IOException, InterruptedException {
    FutureTask<Counters> job = new FutureTask<>(() -> execute(settings, splits));
    Thread thread = new JobThread(id.toString(), settings.classLoader(), job);
    Runnable killer =
        () -> {
          killed = true;
          job.cancel(true);
        };
    lease.addJob(killer);
    try {
      thread.start();
      return ended(State.SUCCEEDED, job.get(), "NA");
    } catch (ExecutionException e) {
      Throwable cause = Objects.requireNonNull(e.getCause());
      Throwable failure = cause instanceof TaskFailed task ? task.failure : cause;
      LOG.warn("{} failed", id, failure);
      lease.recordTaskFailure(failure);
      return ended(State.FAILED, new Counters(), StringUtils.stringifyException(failure));
    } catch (CancellationException e) {
      return ended(State.KILLED, new Counters(), "The test that started this job has ended");
    } finally {
      lease.removeJob(killer);
      if (job.isCancelled() || !job.isDone()) {
        killer.run();
        thread.join(GRACE_MILLIS);
      }
    }
  }

  private Counters execute(TaskSettings settings, TaskSplitMetaInfo[] splits) throws Exception {
    JobConf conf = settings.forCommitter();
    JobContextImpl context = new JobContextImpl(conf, id);
    OutputCommitter committer = committer(conf);
    try {
      committer.setupJob(context);
      runTasks(settings, splits, conf.getNumReduceTasks());
      Counters counters = new Counters();
      tasks.forEach(task -> counters.incrAllCounters(task.counters()));
      committer.commitJob(context);
      return counters;
    } catch (Throwable failure) {
      try {
        committer.abortJob(context, killed ? State.KILLED : State.FAILED);
      } catch (IOException | RuntimeException e) {
        failure.addSuppressed(e);
      }
      throw failure;
    }
  }

  private void runTasks(TaskSettings settings, TaskSplitMetaInfo[] splits, int reducers)
      throws IOException, InterruptedException, TaskFailed {
    Map<TaskAttemptID, MapOutputFile> mapOutputs = new LinkedHashMap<>();
    for (int i = 0; i < splits.length; i++) {
      Task map = new MapTask(jobFile, attempt(TaskType.MAP, i), i, splits[i].getSplitIndex(), 1);
      runTask(map, settings.forMap(map, splits[i].getInputDataLength()));
      mapOutputs.put(map.getTaskID(), map.getMapOutputFile());
    }
    for (int i = 0; i < reducers; i++) {
      ReduceTask reduce = new ReduceTask(jobFile, attempt(TaskType.REDUCE, i), i, splits.length, 1);
      reduce.setLocalMapFiles(mapOutputs);
      runTask(reduce, settings.forTask(reduce));
    }
  }

  private void runTask(Task task, JobConf conf)
      throws IOException, InterruptedException, TaskFailed {
    if (killed) {
      throw new InterruptedException();
    }
    TaskRecord record = new TaskRun(task, conf).run();
    tasks.add(record);
    if (record.failure() != null) {
      throw new TaskFailed(record.failure());
    }
  }

  private OutputCommitter committer(JobConf conf) throws Exception {
    if (!(conf.getNumReduceTasks() > 0 ? conf.getUseNewReducer() : conf.getUseNewMapper())) {
      return conf.getOutputCommitter();
    }
    TaskAttemptContext context = new TaskAttemptContextImpl(conf, attempt(TaskType.MAP, 0));
    return ReflectionUtils.newInstance(context.getOutputFormatClass(), conf)
        .getOutputCommitter(context);
  }

  private TaskAttemptID attempt(TaskType type, int index) {
    return new TaskAttemptID(new TaskID(id, type, index), 0);
  }

  private JobRecord ended(State state, Counters counters, String failure) {
    float progress = state == State.SUCCEEDED ? 1 : 0;
    JobStatus status =
        new JobStatus(
            id,
            1,
            progress,
            progress,
            1,
            state.getValue(),
            JobPriority.NORMAL,
            submitted.getUser(),
            submitted.getJobName(),
            jobFile,
            "http://localhost/");
    status.setFailureInfo(failure);
    return new JobRecord(status, counters, List.copyOf(tasks));
  }

  private static void delete(Path folder) {
    try {
      Folders.delete(folder);
    } catch (IOException e) {
      LOG.warn("Cannot delete the scratch files in {}", folder, e);
    }
  }

  /** Carries what a task threw, which may be an Error, to the submitter. */
  private static final class TaskFailed extends Exception {
    private final Throwable failure;

    TaskFailed(Throwable failure) {
      super(failure);
      this.failure = failure;
    }
  }
}
