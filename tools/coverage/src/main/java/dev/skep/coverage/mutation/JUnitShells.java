package dev.skep.coverage.mutation;

import dev.skep.internal.shell.StatementListener;
import dev.skep.internal.shell.TestPlan;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Brings a listener to the shells that JUnit makes, whose builders Skep's command never sees. */
public final class JUnitShells implements StatementListener.Provider {
  private static volatile @Nullable StatementListener current;

  /** Runs tests with a listener to each of their shells. */
  public static void withListener(StatementListener listener, Runnable tests) {
    current = listener;
    try {
      tests.run();
    } finally {
      current = null;
    }
  }

  @Override
  public Optional<StatementListener> listenTo(TestPlan plan) {
    return Optional.ofNullable(current);
  }
}
