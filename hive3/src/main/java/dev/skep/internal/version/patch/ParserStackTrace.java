package dev.skep.internal.version.patch;

import dev.skep.internal.engine.patch.ClassPatch;

/**
 * Hive 3.1 prints a stack trace on {@code System.err} for each syntax error, as well as reporting
 * it. Hive 4.0 does not.
 */
public final class ParserStackTrace {

  static final ClassPatch PATCH =
      new ClassPatch("org.apache.hadoop.hive.ql.parse.ParseDriver")
          .redirect("parse", "printStackTrace", ParserStackTrace.class);

  private ParserStackTrace() {}

  /** Hive calls this in place of {@link Throwable#printStackTrace()}. */
  public static void printStackTrace(Throwable unused) {}
}
