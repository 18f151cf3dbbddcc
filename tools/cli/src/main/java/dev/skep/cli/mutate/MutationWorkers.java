package dev.skep.cli.mutate;

import static java.util.Objects.requireNonNullElse;

import dev.skep.cli.report.Terminal;
import dev.skep.cli.suite.HiveWorkers;
import dev.skep.cli.worker.JobResult;
import dev.skep.coverage.mutation.MutationRun;
import java.io.Serializable;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Future;
import java.util.function.ObjIntConsumer;

/** Runs the tasks of a mutation run on the command's workers. */
record MutationWorkers(HiveWorkers workers, Terminal terminal) implements MutationRun.Workers {

  @Override
  public <R extends Serializable> void run(
      List<MutationRun.Task<R>> tasks, ObjIntConsumer<R> results) throws InterruptedException {
    workers.expect(tasks.stream().map(task -> task.hive()).toList());
    List<Future<JobResult<R>>> jobs = new ArrayList<>();
    for (MutationRun.Task<R> task : tasks) {
      Duration limit = requireNonNullElse(task.limit(), workers.timeout());
      jobs.add(workers.pool(task.hive()).submit(task.work()::get, limit));
    }
    for (int i = 0; i < jobs.size(); i++) {
      JobResult<R> result = terminal.await(jobs.get(i), jobs);
      results.accept(
          result instanceof JobResult.Lost<R> lost
              ? tasks.get(i).ifLost().apply(lost.cause(), lost.timedOut())
              : ((JobResult.Done<R>) result).value(),
          i);
    }
  }
}
