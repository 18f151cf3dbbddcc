package dev.skep.jobs.internal;

import dev.skep.internal.shell.Job;
import dev.skep.internal.shell.JobOutcome;
import dev.skep.internal.shell.JobRunner;
import dev.skep.internal.shell.TestSession;

/** Runs the jobs of Java tests, whose statements go straight to the shell. */
public final class BashJobRunner implements JobRunner {
  @Override
  public JobOutcome run(Job job, TestSession session) {
    return JobRun.run(job, session, session.scripts()::run);
  }
}
