package dev.skep.internal.hive3;

import dev.skep.internal.engine.patch.ClassPatch;
import java.util.List;

/**
 * Hive 3.1 prints the stack trace of a syntax error or a failed job on {@code System.err}, as well
 * as reporting it, so a test that expects the failure would not be silent. Hive 4.0 does not.
 */
public final class PrintedStackTraces {

  static final List<ClassPatch> PATCHES =
      List.of(
          silence("parse.ParseDriver", "parse"),
          silence("exec.mr.ExecDriver", "execute"),
          silence("exec.JoinOperator", "process"),
          silence("exec.FileSinkOperator", "initializeOp", "createBucketFiles"),
          silence("exec.ScriptOperator", "close"));

  private PrintedStackTraces() {}

  private static ClassPatch silence(String type, String... methods) {
    ClassPatch patch = new ClassPatch("org.apache.hadoop.hive.ql." + type);
    for (String method : methods) {
      patch = patch.redirect(method, "printStackTrace", PrintedStackTraces.class);
    }
    return patch;
  }

  /** Hive calls this in place of {@link Throwable#printStackTrace()}. */
  public static void printStackTrace(Throwable unused) {}
}
