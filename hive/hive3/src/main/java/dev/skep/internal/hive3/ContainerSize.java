package dev.skep.internal.hive3;

import dev.skep.internal.engine.patch.ClassPatch;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.yarn.api.records.Resource;

/**
 * Hive 3.1 takes Hadoop's -1, which means "not set", for the memory of a Tez container, and then
 * fails to make splits. A cluster always sets the size. Hive 4.0 falls back to Hadoop's default, as
 * this does.
 */
public final class ContainerSize {

  static final ClassPatch PATCH =
      new ClassPatch("org.apache.hadoop.hive.ql.exec.tez.DagUtils")
          .redirect("getContainerResource", "newInstance", ContainerSize.class);

  private ContainerSize() {}

  /** Hive calls this in place of {@link Resource#newInstance(int, int)}. */
  public static Resource newInstance(int megabytes, int cores) {
    return Resource.newInstance(
        megabytes > 0 ? megabytes : MRJobConfig.DEFAULT_MAP_MEMORY_MB,
        cores > 0 ? cores : MRJobConfig.DEFAULT_MAP_CPU_VCORES);
  }
}
