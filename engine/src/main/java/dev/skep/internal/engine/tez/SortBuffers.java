package dev.skep.internal.engine.tez;

import dev.skep.internal.engine.patch.ClassPatch;
import dev.skep.internal.settings.Speedup;

/**
 * Lets a task's sort buffer start small. Tez can take its 100 MB in two steps, but makes the first
 * 32 MB, and the JVM would clear that much memory for each task on a handful of rows.
 */
public final class SortBuffers {

  private SortBuffers() {}

  /** Must come before anything loads Tez. */
  public static void install() {
    if (Speedup.SMALL_BUFFERS.isOnIn(System::getProperty)) {
      new ClassPatch("org.apache.tez.runtime.library.common.sort.impl.PipelinedSorter")
          .replaceConstant("computeBlockSize", (32 << 20) - 64, 1 << 20)
          .applyIfPossible();
    }
  }
}
