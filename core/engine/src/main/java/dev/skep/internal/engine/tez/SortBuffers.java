package dev.skep.internal.engine.tez;

import dev.skep.internal.engine.patch.ClassPatch;
import dev.skep.internal.settings.Speedup;

/**
 * Lets a task take its 100 MB of sort buffer in small blocks. With Tez's first block of 32 MB, the
 * JVM would clear that much memory for a handful of rows. And while a task fills one block, another
 * core sorts the one before.
 */
public final class SortBuffers {

  public static final ClassPatch PATCH =
      new ClassPatch("org.apache.tez.runtime.library.common.sort.impl.PipelinedSorter")
          .replaceConstant("computeBlockSize", (32 << 20) - 64, 1 << 20)
          .replaceConstant("<init>", (256 << 20) - 64, 4 << 20)
          .forSpeedup(Speedup.SMALL_BUFFERS);

  private SortBuffers() {}
}
