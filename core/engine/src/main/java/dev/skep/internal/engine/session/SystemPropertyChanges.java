package dev.skep.internal.engine.session;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Undoes what one test's statements do to the JVM's system properties, by {@code SET
 * system:key=value} or from a function. What the test's own code sets between statements stays.
 */
public final class SystemPropertyChanges {
  private record Change(@Nullable Object original, @Nullable Object latest) {}

  private final Map<Object, Change> changes = new HashMap<>();

  /** Runs {@code work}, and notes the properties that change meanwhile. */
  <T> T during(Supplier<T> work) {
    Map<Object, Object> before = new HashMap<>(System.getProperties());
    try {
      return work.get();
    } finally {
      note(before, new HashMap<>(System.getProperties()));
    }
  }

  private synchronized void note(Map<Object, Object> before, Map<Object, Object> after) {
    Set<Object> keys = new HashSet<>(before.keySet());
    keys.addAll(after.keySet());
    keys.removeIf(key -> Objects.equals(before.get(key), after.get(key)));
    for (Object key : keys) {
      changes.merge(
          key,
          new Change(before.get(key), after.get(key)),
          (first, last) -> new Change(first.original(), last.latest()));
    }
  }

  /** Brings back each property that nobody else has changed since. */
  public synchronized void undo() {
    changes.forEach(
        (key, change) ->
            System.getProperties()
                .compute(
                    key,
                    (unused, now) ->
                        Objects.equals(now, change.latest()) ? change.original() : now));
    changes.clear();
  }
}
