package dev.skep.internal.engine.tez;

import dev.skep.internal.engine.patch.ClassPatch;
import dev.skep.internal.settings.Speedup;

/** Saves each task the thread that would work out its progress, which nothing here shows. */
public final class TaskProgress {

  public static final ClassPatch PATCH =
      new ClassPatch("org.apache.tez.common.ProgressHelper")
          .redirect("scheduleProgressTaskService", "createPeriodicTask", TaskProgress.class)
          .forSpeedup(Speedup.NO_PROGRESS);

  private TaskProgress() {}

  /** Stands in for Tez's method. Naming the helper's class here would load it before the patch. */
  public static boolean createPeriodicTask(Object helper, long delay) {
    return true;
  }
}
