package dev.skep.internal.sandbox;

/** A state that leases can start from. It holds no lease itself. */
public interface Snapshot extends AutoCloseable {

  /**
   * Leases a sandbox in this state. Its session starts with the recorded settings and variables,
   * under those given to {@link Sandbox#start}.
   *
   * @param holder names the test, for the message that a second lease inside it gets
   */
  Sandbox lease(String holder);

  /** Frees the recorded state. */
  @Override
  void close();
}
