package dev.skep.hadoop.internal.job;

import java.io.IOException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.concurrent.CancellationException;
import org.apache.hadoop.mapred.AMFeedback;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.Task;
import org.apache.hadoop.mapred.TaskStatus;
import org.apache.hadoop.mapred.TaskUmbilicalProtocol;
import org.apache.hadoop.mapreduce.Counters;
import org.jspecify.annotations.Nullable;

/** Runs one of Hadoop's tasks on a new thread, and answers it as its application master would. */
final class TaskRun {
  private final Task task;
  private final JobConf conf;
  private volatile @Nullable TaskStatus status;
  private volatile @Nullable Throwable failure;
  private volatile boolean killed;

  TaskRun(Task task, JobConf conf) {
    this.task = task;
    this.conf = conf;
  }

  /**
   * Waits for the task to end. An interrupt is passed on to it.
   *
   * @throws InterruptedException once the interrupted task has stopped, which may be never
   */
  TaskRecord run() throws IOException, InterruptedException {
    long start = System.currentTimeMillis();
    Thread thread = new JobThread(task.toString(), conf.getClassLoader(), this::execute);
    thread.start();
    try {
      thread.join();
    } catch (InterruptedException e) {
      killed = true;
      HadoopInternals.stopReporter(task);
      thread.interrupt();
      thread.join();
      throw e;
    }
    TaskStatus last = status;
    Counters counters = last == null ? new Counters() : new Counters(last.getCounters());
    return new TaskRecord(task.getTaskID(), start, System.currentTimeMillis(), counters, failure);
  }

  private void execute() {
    try {
      task.localizeConfiguration(conf);
      task.setConf(conf);
      task.run(conf, umbilical());
    } catch (Throwable e) {
      failure = e;
      HadoopInternals.stopReporter(task);
    }
  }

  /** Only a proxy can implement this interface: its methods name package-private types. */
  private TaskUmbilicalProtocol umbilical() {
    return (TaskUmbilicalProtocol)
        Proxy.newProxyInstance(
            TaskUmbilicalProtocol.class.getClassLoader(),
            new Class<?>[] {TaskUmbilicalProtocol.class},
            (proxy, method, arguments) -> answer(method, arguments));
  }

  /** A task meets an IOException from here, or any exception on its reporter, with System.exit. */
  private @Nullable Object answer(Method method, Object[] arguments) {
    switch (method.getName()) {
      case "statusUpdate" -> {
        if (arguments[1] instanceof TaskStatus update) {
          status = update;
        }
        AMFeedback feedback = new AMFeedback();
        feedback.setTaskFound(true);
        return feedback;
      }
      case "canCommit" -> {
        if (killed) {
          throw new CancellationException(task + " was killed");
        }
        return true;
      }
      case "fatalError", "fsError", "shuffleError" -> {
        failure = new IOException(String.valueOf(arguments[1]));
        return null;
      }
      default -> {
        return null;
      }
    }
  }
}
