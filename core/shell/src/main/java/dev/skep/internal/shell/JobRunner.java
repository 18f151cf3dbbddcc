package dev.skep.internal.shell;

import java.util.ServiceLoader;

/** Runs a job that is a shell script. The module {@code skep-jobs} provides this service. */
public interface JobRunner {

  static JobRunner installed() {
    return ServiceLoader.load(JobRunner.class, JobRunner.class.getClassLoader())
        .findFirst()
        .orElseThrow(
            () ->
                new IllegalStateException(
                    "A shell job needs dev.skep:skep-jobs. Add it to the test dependencies."));
  }

  /** Runs a job to its end, with this session's Hive behind its clients. */
  JobOutcome run(Job job, TestSession session);
}
