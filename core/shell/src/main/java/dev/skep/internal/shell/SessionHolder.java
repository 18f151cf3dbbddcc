package dev.skep.internal.shell;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/** A listener that only keeps the session, for a tool that needs it beside the shell. */
public final class SessionHolder implements StatementListener {
  private volatile @Nullable TestSession session;

  @Override
  public void started(TestSession started) {
    session = started;
  }

  @Override
  public boolean sharesSetUp() {
    return true;
  }

  /** The session of the shell that was started last. */
  public TestSession session() {
    return requireNonNull(session, "No shell has started with this listener");
  }
}
