package dev.skep.jobs.internal.client;

/** Skep will not do what a job asks. This kills the job, so that the script cannot ignore it. */
public final class JobRefusedException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final String advice;

  public JobRefusedException(String reason, String advice) {
    super(reason);

    this.advice = advice;
  }

  public String advice() {
    return advice;
  }
}
