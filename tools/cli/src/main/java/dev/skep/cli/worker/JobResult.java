package dev.skep.cli.worker;

import java.time.Duration;

/** How a job ended. */
public sealed interface JobResult<R> {

  Duration time();

  /** What the worker printed meanwhile, on either of its outputs. */
  String output();

  /** The job returned a value. */
  record Done<R>(R value, Duration time, String output) implements JobResult<R> {}

  /**
   * The job threw, ended its JVM or ran out of time.
   *
   * @param cause says which, and where, in full sentences
   */
  record Lost<R>(String cause, boolean timedOut, Duration time, String output)
      implements JobResult<R> {}
}
