package dev.skep.sql.internal.query;

import dev.skep.internal.shell.StatementListener;
import dev.skep.internal.shell.TestPlan;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Lets Skep's own tools listen to the shells that some code opens. */
public final class Listening implements StatementListener.Provider {
  private static volatile @Nullable Function<TestPlan, StatementListener> listeners;

  /** Runs {@code work} with a listener for each of its shells. */
  public static <T> T during(Function<TestPlan, StatementListener> listener, Supplier<T> work) {
    listeners = listener;
    try {
      return work.get();
    } finally {
      listeners = null;
    }
  }

  @Override
  public Optional<StatementListener> listenTo(TestPlan plan) {
    return Optional.ofNullable(listeners).map(current -> current.apply(plan));
  }
}
