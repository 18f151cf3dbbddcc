package dev.skep.internal.engine;

import static java.util.concurrent.TimeUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.CountDownLatch;
import org.apache.hadoop.thirdparty.com.google.common.util.concurrent.Uninterruptibles;

/** A function that heeds no interrupt, and returns only when the test lets it. */
public final class Hang extends Functions.OfInt {
  private static volatile Gate gate = new Gate();

  /** Makes calls hang until the result is closed. */
  static Gate arm() {
    gate = new Gate();
    return gate;
  }

  @Override
  int apply(int n) {
    Gate current = gate;
    current.reached.countDown();
    Uninterruptibles.awaitUninterruptibly(current.opened);
    return n;
  }

  static final class Gate implements AutoCloseable {
    private final CountDownLatch reached = new CountDownLatch(1);
    private final CountDownLatch opened = new CountDownLatch(1);

    void awaitCall() {
      assertThat(Uninterruptibles.awaitUninterruptibly(reached, 2, MINUTES))
          .as("Hive called the function")
          .isTrue();
    }

    void open() {
      opened.countDown();
    }

    @Override
    public void close() {
      open();
    }
  }
}
