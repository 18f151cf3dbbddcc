package dev.skep.internal.engine.workarounds;

/**
 * Hadoop 3.4's own job runner, which {@code skep.stockHadoop} selects, marks a job as failed just
 * before it logs why. The reason is there once the job's thread has ended.
 */
public final class LateJobFailure {
  private static final String JOB_THREAD = "org.apache.hadoop.mapred.LocalJobRunner$Job";

  /** The thread of a job that an earlier test left hanging never ends. */
  private static final long LIMIT_MILLIS = 5_000;

  private LateJobFailure() {}

  public static void await() {
    try {
      for (Thread thread : Thread.getAllStackTraces().keySet()) {
        if (thread.getClass().getName().equals(JOB_THREAD)) {
          thread.join(LIMIT_MILLIS);
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
