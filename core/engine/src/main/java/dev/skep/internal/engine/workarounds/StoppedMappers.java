package dev.skep.internal.engine.workarounds;

import org.apache.hadoop.hive.ql.exec.mr.ExecMapper;

/**
 * In Hive 3.1.3 and 4.0.1, a mapper that reaches a LIMIT sets a static flag, and later readers in
 * the same JVM find no rows. On a cluster that JVM ends with the task.
 */
public final class StoppedMappers {

  private StoppedMappers() {}

  public static void forget() {
    ExecMapper.setDone(false);
  }
}
