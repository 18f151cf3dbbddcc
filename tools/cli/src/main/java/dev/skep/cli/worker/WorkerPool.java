package dev.skep.cli.worker;

import static java.util.concurrent.TimeUnit.SECONDS;

import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Runs jobs in worker processes, one at a time in each, in the order in which they come. A worker
 * starts when a job needs it. One that loses its job is replaced, and no other job is harmed.
 */
public final class WorkerPool implements AutoCloseable {
  private final @Nullable Supplier<ProcessBuilder> command;
  private final ThreadPoolExecutor threads =
      new ThreadPoolExecutor(1, 1, 0, SECONDS, new LinkedBlockingQueue<>(), WorkerPool::daemon);
  private final List<WorkerProcess> workers = new ArrayList<>();
  private final Deque<WorkerProcess> idle = new ArrayDeque<>();
  private boolean closed;

  /** Why a worker could not start. Each further one would fail alike, and perhaps slowly. */
  private volatile Optional<String> startFailure = Optional.empty();

  private WorkerPool(@Nullable Supplier<ProcessBuilder> command) {
    this.command = command;
  }

  /** A pool of one worker. Its command must lead to {@link WorkerLoop#serve}. */
  public static WorkerPool of(Supplier<ProcessBuilder> command) {
    return new WorkerPool(command);
  }

  /** A pool that runs its jobs in turn in this JVM, with no time limit, as a debugger needs. */
  public static WorkerPool inThisJvm() {
    return new WorkerPool(null);
  }

  /** Allows this many workers at once. A pool never shrinks. */
  public void growTo(int size) {
    if (command != null && size > threads.getMaximumPoolSize()) {
      threads.setMaximumPoolSize(size);
      threads.setCorePoolSize(size);
    }
  }

  /** Starts a worker now, for a job that is sure to come. */
  public synchronized void startEarly() {
    if (command != null) {
      idle.push(take(command));
    }
  }

  /**
   * Queues a job.
   *
   * @param limit how long it may take once a worker has begun it; zero for as long as it likes
   */
  public <R extends Serializable> Future<JobResult<R>> submit(Job<R> job, Duration limit) {
    return threads.submit(() -> command == null ? runHere(job) : run(job, limit, command));
  }

  /** Drops the jobs that are left, and waits for the workers to end. */
  @Override
  public void close() {
    List<WorkerProcess> busy;
    List<WorkerProcess> all;
    synchronized (this) {
      closed = true;
      all = List.copyOf(workers);
      busy = workers.stream().filter(worker -> !idle.contains(worker)).toList();
      idle.forEach(WorkerProcess::closeInput);
    }
    threads.shutdownNow().forEach(waiting -> ((Future<?>) waiting).cancel(false));
    try {
      for (WorkerProcess worker : all) {
        if (busy.contains(worker)) {
          worker.stop();
        } else {
          worker.awaitExit();
        }
      }
    } catch (InterruptedException e) {
      all.forEach(WorkerProcess::closeInput);
      Thread.currentThread().interrupt();
    }
  }

  private <R extends Serializable> JobResult<R> run(
      Job<R> job, Duration limit, Supplier<ProcessBuilder> command) throws InterruptedException {
    if (startFailure.isPresent()) {
      return new JobResult.Lost<>(startFailure.get(), false, Duration.ZERO, "");
    }
    WorkerProcess worker = take(command);
    Optional<String> failure = worker.awaitStart();
    if (failure.isPresent()) {
      startFailure = failure;
      return run(job, limit, command);
    }
    JobResult<R> result = worker.run(job, limit);
    boolean sound = result instanceof JobResult.Done<R> && !worker.isDamaged();
    if (!sound) {
      worker.stop();
    }
    synchronized (this) {
      if (sound) {
        idle.push(worker);
      } else {
        workers.remove(worker);
      }
    }
    return result;
  }

  /** The job and its result are copied as for a worker, so that they behave the same here. */
  @SuppressWarnings("unchecked") // A copy has the type of its original.
  private static <R extends Serializable> JobResult<R> runHere(Job<R> job) {
    long start = System.nanoTime();
    R value =
        (R)
            Protocol.decode(
                Protocol.encode(((Job<?>) Protocol.decode(Protocol.encode(job))).run()));
    return new JobResult.Done<>(value, Duration.ofNanos(System.nanoTime() - start), "");
  }

  private synchronized WorkerProcess take(Supplier<ProcessBuilder> command) {
    if (closed) {
      throw new CancellationException();
    }
    idle.removeIf(worker -> !worker.isAlive());
    if (!idle.isEmpty()) {
      return idle.pop();
    }
    try {
      WorkerProcess worker = new WorkerProcess(command.get());
      workers.add(worker);
      return worker;
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot start a worker process: " + e.getMessage(), e);
    }
  }

  private static Thread daemon(Runnable work) {
    Thread thread = new Thread(null, work, "skep-pool", WorkerLoop.STACK_BYTES);
    thread.setDaemon(true);
    return thread;
  }
}
