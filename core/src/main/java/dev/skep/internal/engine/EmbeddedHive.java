package dev.skep.internal.engine;

import dev.skep.internal.sandbox.Sandbox;

/** The way in to this JVM's one engine, which starts on first use. */
public final class EmbeddedHive {
  private static final Engine ENGINE = new Engine();

  private EmbeddedHive() {}

  /** Starts the engine in the background, if it has not started. */
  public static void warmUp() {
    ENGINE.startInBackground();
  }

  /**
   * Leases an empty sandbox, and waits for it while another thread holds one.
   *
   * @param holder names the test, for the message that a second lease inside it gets
   * @throws IllegalStateException if this thread holds a lease already
   */
  public static Sandbox lease(String holder) {
    return ENGINE.lease(holder, null);
  }
}
