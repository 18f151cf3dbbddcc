package dev.skep.cli.suite;

import dev.skep.cli.worker.WorkerLoop;
import dev.skep.internal.shell.TestPlan;
import java.io.IOException;

/** The main class of a worker process. It starts Hive while it waits for its first job. */
public final class HiveWorker {
  private HiveWorker() {}

  public static void main(String[] args) throws IOException {
    closeTemporaryFolders();
    WorkerLoop.serve(TestPlan::warmUp);
  }

  /**
   * Keeps Hive from writing in new temporary folders. Only a Java test makes such folders for
   * itself, so under the command they belong to other programs. The Maven plugin sets this property
   * when it has Java tests to run.
   */
  public static void closeTemporaryFolders() {
    System.getProperties().putIfAbsent("dev.skep.writeInTemporaryFolders", "false");
  }
}
