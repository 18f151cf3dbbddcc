package dev.skep.internal.engine.tez;

import dev.skep.internal.engine.patch.ClassPatch;
import dev.skep.internal.settings.Speedup;
import org.apache.tez.common.ProgressHelper;

/** Saves each task the thread that would work out its progress, which nothing here shows. */
public final class TaskProgress {

  public static final ClassPatch PATCH =
      new ClassPatch("org.apache.tez.common.ProgressHelper")
          .redirect("scheduleProgressTaskService", "createPeriodicTask", TaskProgress.class)
          .forSpeedup(Speedup.NO_PROGRESS);

  private TaskProgress() {}

  /** Stands in for Tez's method. */
  public static boolean createPeriodicTask(ProgressHelper helper, long delay) {
    return true;
  }
}
