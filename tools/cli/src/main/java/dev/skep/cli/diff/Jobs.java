package dev.skep.cli.diff;

import dev.skep.cli.worker.JobResult;
import java.io.Serializable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.function.Function;

/** Waits for the workers. */
final class Jobs {
  private Jobs() {}

  /** Returns a job's value, or what {@code ifLost} makes of the reason why its worker ended. */
  static <R extends Serializable> R await(Future<JobResult<R>> job, Function<String, R> ifLost) {
    try {
      JobResult<R> result = job.get();
      return result instanceof JobResult.Done<R> done
          ? done.value()
          : ifLost.apply(((JobResult.Lost<R>) result).cause());
    } catch (ExecutionException e) {
      throw new IllegalStateException(String.valueOf(e.getCause()), e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException("The run was stopped.", e);
    }
  }
}
