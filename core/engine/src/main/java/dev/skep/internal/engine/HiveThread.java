package dev.skep.internal.engine;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.hadoop.thirdparty.com.google.common.util.concurrent.Uninterruptibles;
import org.jspecify.annotations.Nullable;

/**
 * The daemon thread on which Hive runs.
 *
 * <p>Hive keeps its session and metastore client in thread-locals, renames its thread and swaps its
 * class loader. Here none of that reaches the test's thread, and work that hangs can be left
 * behind.
 */
final class HiveThread {
  /** How long interrupted work gets to end before its thread is abandoned. */
  private static final long GRACE_MILLIS = 1_000;

  /** Work with no result. */
  interface Step {
    void run() throws Exception;
  }

  private final Set<FutureTask<?>> unfinished = ConcurrentHashMap.newKeySet();
  private volatile ExecutorService executor = newExecutor();
  private volatile boolean interrupted;
  private volatile @Nullable Thread thread;
  private final Duration limit;

  /** Makes a thread on which a step that cannot be interrupted may take up to {@code limit}. */
  HiveThread(Duration limit) {
    this.limit = limit;
  }

  /** Runs {@code work} and waits for it. An interrupt of the caller cancels it. */
  <T extends @Nullable Object> T call(Callable<T> work) {
    FutureTask<T> future = new FutureTask<>(work);
    unfinished.add(future);
    executor.execute(future);
    try {
      return future.get();
    } catch (ExecutionException e) {
      throw unchecked(e);
    } catch (CancellationException e) {
      throw new IllegalStateException("The test ended while Hive was still working for it", e);
    } catch (InterruptedException e) {
      cancel(future);
      Thread.currentThread().interrupt();
      throw new IllegalStateException("Interrupted while waiting for Hive", e);
    } finally {
      unfinished.remove(future);
    }
  }

  /**
   * Runs {@code step} to its end, even if the caller is interrupted.
   *
   * @throws IllegalStateException if it does not end within the limit, and is left behind
   */
  void finish(Step step) {
    Future<?> future = start(step);
    try {
      Uninterruptibles.getUninterruptibly(future, limit.toMillis(), TimeUnit.MILLISECONDS);
    } catch (ExecutionException e) {
      throw unchecked(e);
    } catch (TimeoutException e) {
      e.setStackTrace(requireNonNull(thread).getStackTrace());
      cancel(future);
      cancelAll();
      throw new IllegalStateException(
          "Hive has not started or ended a test within %d seconds. The cause shows where it waits."
              .formatted(limit.toSeconds()),
          e);
    }
  }

  /** Runs {@code step} without waiting for it. */
  Future<?> start(Step step) {
    return executor.submit(
        () -> {
          step.run();
          return null;
        });
  }

  /** Cancels what callers still wait for, and moves to a new thread if anything was cancelled. */
  void cancelAll() {
    unfinished.forEach(this::cancel);
    if (interrupted) {
      interrupted = false;
      executor.shutdownNow();
      boolean unusedEnded =
          Uninterruptibles.awaitTerminationUninterruptibly(
              executor, GRACE_MILLIS, TimeUnit.MILLISECONDS);
      executor = newExecutor();
    }
  }

  private void cancel(Future<?> future) {
    interrupted = true;
    future.cancel(true);
  }

  private static RuntimeException unchecked(ExecutionException failure) {
    Throwable cause = failure.getCause();
    if (cause instanceof Error error) {
      throw error;
    } else if (cause instanceof RuntimeException unchecked) {
      // Its own frames end in this thread's loop. The caller's show which line of the test led
      // here.
      unchecked.setStackTrace(
          ArrayUtils.addAll(unchecked.getStackTrace(), failure.getStackTrace()));
      return unchecked;
    } else if (cause instanceof IOException io) {
      return new UncheckedIOException(io);
    }
    return new IllegalStateException(String.valueOf(cause), cause);
  }

  private ExecutorService newExecutor() {
    return Executors.newSingleThreadExecutor(
        work -> {
          // Hive recurses over expressions, and generated SQL can hold thousands of ORs or UNIONs.
          Thread made = new Thread(null, work, "skep-hive", 64 << 20);
          made.setDaemon(true);
          thread = made;
          return made;
        });
  }
}
