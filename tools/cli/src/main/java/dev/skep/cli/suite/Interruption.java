package dev.skep.cli.suite;

import static java.util.concurrent.TimeUnit.SECONDS;

import java.util.concurrent.CountDownLatch;

/**
 * Turns Ctrl-C, or a CI server's request to stop, into an interrupt of the command's thread. The
 * JVM then waits until this is closed, so that the command can still report what it has found.
 */
public final class Interruption implements AutoCloseable {
  private static final int SECONDS_TO_REPORT = 15;

  private final Thread command = Thread.currentThread();
  private final CountDownLatch closed = new CountDownLatch(1);

  public Interruption() {
    Runtime.getRuntime().addShutdownHook(new Thread(this::interrupt, "skep-interruption"));
  }

  private void interrupt() {
    if (closed.getCount() > 0) {
      command.interrupt();
      try {
        boolean unusedInTime = closed.await(SECONDS_TO_REPORT, SECONDS);
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
      }
    }
  }

  @Override
  public void close() {
    closed.countDown();
  }
}
