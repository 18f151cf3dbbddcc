package dev.skep.internal.shell;

/** Marks a test that is known to fail. Its checks prove nothing, so coverage must not count it. */
public enum KnownFailure implements StatementListener {
  MARK;

  @Override
  public boolean sharesSetUp() {
    return true;
  }
}
