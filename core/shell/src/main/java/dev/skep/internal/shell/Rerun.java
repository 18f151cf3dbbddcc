package dev.skep.internal.shell;

/** Runs a test again from its beginning, in a new sandbox. */
public interface Rerun {

  /**
   * Listens to a repeated run. The listeners that services provide are left out of such a run, so
   * coverage counts each test once, and a repeated run is not itself repeated.
   */
  interface Listener extends StatementListener {}

  /** Runs the test with one more listener, and throws whatever makes it fail. */
  void run(Listener listener) throws Throwable;
}
