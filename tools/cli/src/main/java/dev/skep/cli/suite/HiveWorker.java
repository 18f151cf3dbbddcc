package dev.skep.cli.suite;

import dev.skep.cli.worker.WorkerLoop;
import dev.skep.internal.shell.TestPlan;
import java.io.IOException;

/** The main class of a worker process. It starts Hive while it waits for its first job. */
public final class HiveWorker {
  private HiveWorker() {}

  public static void main(String[] args) throws IOException {
    WorkerLoop.serve(TestPlan::warmUp);
  }
}
