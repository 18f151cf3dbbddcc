package com.klarna.hiverunner;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.time.Duration;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
import org.jspecify.annotations.Nullable;

/**
 * One test's timeout. With a limit, the test's steps run on one daemon thread, which is abandoned
 * when time is up. Without one, they run on the caller's thread.
 */
final class Deadline {

  /** A part of a test. */
  interface Step<T extends @Nullable Object, E extends Throwable> {
    T run() throws E;
  }

  /** How long an interrupted test gets to run its own clean-up before the next one begins. */
  private static final long GRACE_MILLIS = 500;

  private final String test;
  private final @Nullable Duration limit;

  private volatile @Nullable Worker worker;
  private volatile boolean stepRuns;
  private volatile @Nullable TimeoutException expiry;

  Deadline(String test, @Nullable Duration limit) {
    this.test = test;
    this.limit = limit;
  }

  /** Tells whether the calling thread belongs to a test that has timed out or ended. */
  static boolean isCallerAbandoned() {
    return Thread.currentThread() instanceof Worker worker && worker.dismissed;
  }

  /**
   * Refuses to open a second shell on a test's timeout thread. The engine would take that thread
   * for another test, and make it wait for its own shell.
   */
  static void refuseSecondShell() {
    if (Thread.currentThread() instanceof Worker worker) {
      throw new IllegalStateException(
          worker.test + " has a shell already, and Hive serves one at a time. Use that shell.");
    }
  }

  /** The exception with which the test timed out, or null if it has not. */
  @Nullable TimeoutException expiry() {
    return expiry;
  }

  /** Runs a step in the time that is left. Clean-up after a timeout gets the whole limit anew. */
  @SuppressWarnings("unchecked") // The step can throw no checked exception but E.
  <T extends @Nullable Object, E extends Throwable> T run(Step<T, E> step) throws E {
    if (limit == null || stepRuns) {
      return step.run();
    }
    Worker current = worker;
    if (current == null || current.dismissed) {
      current = new Worker(test, System.nanoTime() + limit.toNanos());
      worker = current;
      current.start();
    }
    stepRuns = true;
    try {
      return current.submit(step).get(current.due - System.nanoTime(), NANOSECONDS);
    } catch (ExecutionException e) {
      throw (E) requireNonNull(e.getCause());
    } catch (java.util.concurrent.TimeoutException e) {
      throw expire(current, limit);
    } catch (InterruptedException e) {
      close();
      Thread.currentThread().interrupt();
      throw new IllegalStateException(test + " was interrupted", e);
    } finally {
      stepRuns = false;
    }
  }

  private TimeoutException expire(Worker late, Duration after) {
    String length =
        after.toMillis() % 1000 == 0 ? after.toSeconds() + " s" : after.toMillis() + " ms";
    TimeoutException timeout =
        new TimeoutException(
            "%s did not finish in %s. The stack trace shows where it stood. If it only needs more time, raise timeoutSeconds."
                .formatted(test, length));
    timeout.setStackTrace(late.getStackTrace());
    expiry = timeout;
    close();
    try {
      late.join(GRACE_MILLIS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    return timeout;
  }

  /** Ends the test's thread, and interrupts any step that it is still running. */
  void close() {
    Worker current = worker;
    if (current != null) {
      current.dismissed = true;
      if (current != Thread.currentThread()) {
        current.interrupt();
      }
    }
  }

  private static final class Worker extends Thread {
    private final BlockingQueue<Runnable> steps = new LinkedBlockingQueue<>();
    private final String test;
    private final long due;
    private volatile boolean dismissed;

    Worker(String test, long due) {
      super("skep-test " + test);
      this.test = test;
      this.due = due;
      setDaemon(true);
    }

    @SuppressWarnings(
        "unchecked") // FutureTask records any Throwable; only its signature is narrow.
    <T extends @Nullable Object> Future<T> submit(Step<T, ?> step) {
      FutureTask<T> task = new FutureTask<>(((Step<T, Exception>) step)::run);
      steps.add(task);
      return task;
    }

    @Override
    public void run() {
      while (!dismissed) {
        try {
          steps.take().run();
        } catch (InterruptedException e) {
          // The loop ends if the test is over. Otherwise a step has only left the interrupt flag
          // set.
        }
      }
    }
  }
}
