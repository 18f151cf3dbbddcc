package dev.skep.internal.engine.tez;

import dev.skep.internal.engine.patch.ClassPatch;
import dev.skep.internal.settings.Speedup;
import org.apache.tez.common.ProgressHelper;

/** Saves each task the thread that would work out its progress, which nothing here shows. */
public final class TaskProgress {

  private TaskProgress() {}

  /** Must come before anything loads Tez. */
  public static void install() {
    if (Speedup.NO_PROGRESS.isOnIn(System::getProperty)) {
      new ClassPatch("org.apache.tez.common.ProgressHelper")
          .redirect("scheduleProgressTaskService", "createPeriodicTask", TaskProgress.class)
          .applyIfPossible();
    }
  }

  /** Stands in for Tez's method. */
  public static boolean createPeriodicTask(ProgressHelper helper, long delay) {
    return true;
  }
}
