package dev.skep.check.internal;

import static java.util.Objects.requireNonNull;

import dev.skep.internal.sandbox.LocalSandbox;
import dev.skep.internal.shell.TestSession;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A value that starts afresh in each of Hive's sessions. A shell job opens sessions by itself, so
 * they are told apart by their configuration objects.
 */
final class PerSession<T> {
  private @Nullable LocalSandbox sandbox;
  private @Nullable Supplier<T> initial;
  private @Nullable Object owner;
  private @Nullable T value;

  void follow(TestSession session, Supplier<T> initialValue) {
    sandbox = (LocalSandbox) session.sandbox();
    initial = initialValue;
  }

  T get() {
    if (owner != requireNonNull(sandbox).conf()) {
      set(requireNonNull(initial).get());
    }
    return requireNonNull(value);
  }

  void set(T newValue) {
    owner = requireNonNull(sandbox).conf();
    value = newValue;
  }
}
