package dev.skep.coverage.internal.mutate;

import dev.skep.internal.settings.Setting;
import dev.skep.internal.shell.StatementListener;
import dev.skep.internal.shell.TestPlan;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Listens to the shells of a test while mutation testing runs it. */
public final class MutationProvider implements StatementListener.Provider {
  private static volatile @Nullable Function<TestPlan, StatementListener> listeners;

  /** Runs a test with a listener for each shell that it opens. */
  static Optional<String> run(RepeatableTest test, Function<TestPlan, StatementListener> listener) {
    listeners = listener;
    try {
      return test.run();
    } finally {
      listeners = null;
    }
  }

  @Override
  public Optional<StatementListener> listenTo(TestPlan plan) {
    Function<TestPlan, StatementListener> current = listeners;
    if (current == null) {
      return Optional.empty();
    }
    if (!Setting.JDBC_URL.in(plan.settings()::get).isEmpty()) {
      throw new IllegalStateException(
          "Mutation testing runs wrong SQL on purpose, so it refuses a real cluster. Leave out %s."
              .formatted(Setting.JDBC_URL));
    }
    return Optional.of(current.apply(plan));
  }
}
