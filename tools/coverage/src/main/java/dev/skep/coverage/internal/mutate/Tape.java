package dev.skep.coverage.internal.mutate;

import static java.util.Objects.requireNonNull;

import dev.skep.internal.sandbox.FixtureRow;
import dev.skep.internal.sandbox.LocalSandbox;
import dev.skep.internal.sandbox.Sandbox;
import dev.skep.internal.sandbox.Snapshot;
import dev.skep.internal.sandbox.WritableTable;
import dev.skep.internal.sql.HiveStatement;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a test asked of its sandbox before one statement, and the state that this left. Another run
 * of the test gets the same answers with no work, and goes on from that state. So a test in any
 * language can begin at the changed statement.
 */
final class Tape implements AutoCloseable {

  /** These return plain data. Any other call may give the test a way around the tape. */
  private static final Set<String> RECORDABLE =
      Set.of(
          "start",
          "classify",
          "execute",
          "substitute",
          "setting",
          "table",
          "columns",
          "timeZone",
          "insert");

  /**
   * These leave out work that changes no row, from the start of the recording on. A test that can
   * tell, as one of statistics does, fails when it is played, and then runs without a tape.
   */
  private static final Map<String, String> LESS_WORK =
      Map.of(
          "hive.stats.autogather", "false",
          "hive.stats.column.autogather", "false",
          "hive.vectorized.execution.enabled", "false");

  private record Call(
      String question, @Nullable Object answer, @Nullable RuntimeException failure) {}

  private final List<Call> calls = new ArrayList<>();
  private boolean isUnplayable;
  private boolean hasDiverged;
  private @Nullable Snapshot snapshot;

  /** Returns a sandbox that passes each call on, and records it until {@link #finish}. */
  Sandbox record(LocalSandbox sandbox) {
    return recording(LocalSandbox.class, sandbox);
  }

  /** Ends the recording at the sandbox's present state, and returns whether it can be played. */
  boolean finish(Sandbox sandbox) {
    if (!isUnplayable && snapshot == null) {
      try {
        snapshot = sandbox.snapshot();
      } catch (IllegalStateException e) {
        // A temporary table cannot be kept.
        isUnplayable = true;
      }
    }
    return snapshot != null;
  }

  /** Whether a test has asked for other things than were recorded, as one with random rows does. */
  boolean hasDiverged() {
    return hasDiverged;
  }

  /** Leases a sandbox in the recorded state. */
  LocalSandbox lease(String holder) {
    return (LocalSandbox) requireNonNull(snapshot).lease(holder);
  }

  /** Returns a sandbox that answers from the tape, and then passes calls on to {@code leased}. */
  Sandbox play(LocalSandbox leased) {
    return playing(LocalSandbox.class, () -> leased, calls.iterator());
  }

  @Override
  public void close() {
    if (snapshot != null) {
      snapshot.close();
    }
  }

  private <T> T recording(Class<T> type, Object target) {
    return proxy(
        type,
        (method, arguments) -> {
          if (isUnplayable || snapshot != null) {
            return invoke(target, method, arguments);
          }
          isUnplayable = !RECORDABLE.contains(method.getName());
          try {
            Object answer = invoke(target, method, withLessWork(method, arguments));
            boolean isTable = answer instanceof WritableTable;
            calls.add(new Call(question(method, arguments), isTable ? null : answer, null));
            return isTable ? recording(WritableTable.class, requireNonNull(answer)) : answer;
          } catch (RuntimeException e) {
            calls.add(new Call(question(method, arguments), null, e));
            throw e;
          }
        });
  }

  private <T> T playing(Class<T> type, Supplier<Object> target, Iterator<Call> rest) {
    return proxy(
        type,
        (method, arguments) -> {
          if (!rest.hasNext() || method.getName().equals("close")) {
            return invoke(target.get(), method, arguments);
          }
          Call call = rest.next();
          if (hasDiverged || !call.question.equals(question(method, arguments))) {
            hasDiverged = true;
            throw new IllegalStateException("This test does not do the same each time.");
          }
          if (call.failure != null) {
            throw call.failure;
          }
          if (method.getName().equals("start")) {
            ((Sandbox) target.get()).start(Map.of(), Map.of());
          }
          return method.getReturnType().equals(WritableTable.class)
              ? playing(
                  WritableTable.class,
                  () -> requireNonNull(invoke(target.get(), method, arguments)),
                  rest)
              : call.answer;
        });
  }

  private static Object[] withLessWork(Method method, Object[] arguments) {
    if (!method.getName().equals("start")) {
      return arguments;
    }
    Map<Object, Object> settings = new HashMap<>(LESS_WORK);
    settings.putAll((Map<?, ?>) arguments[0]);
    return new Object[] {settings, arguments[1]};
  }

  private static String question(Method method, Object[] arguments) {
    return method.getName() + Stream.of(arguments).map(Tape::describe).toList();
  }

  private static String describe(@Nullable Object value) {
    if (value instanceof HiveStatement statement) {
      return statement.text();
    } else if (value instanceof FixtureRow row) {
      return describe(row.values());
    } else if (value instanceof List<?> items) {
      return items.stream().map(Tape::describe).toList().toString();
    }
    return value instanceof byte[] bytes ? Arrays.toString(bytes) : String.valueOf(value);
  }

  private interface Handler {
    @Nullable Object handle(Method method, Object[] arguments);
  }

  private static <T> T proxy(Class<T> type, Handler handler) {
    return type.cast(
        Proxy.newProxyInstance(
            type.getClassLoader(),
            new Class<?>[] {type},
            (proxy, method, arguments) ->
                handler.handle(method, arguments == null ? new Object[0] : arguments)));
  }

  private static @Nullable Object invoke(Object target, Method method, Object[] arguments) {
    try {
      return method.invoke(target, arguments);
    } catch (InvocationTargetException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw (RuntimeException) requireNonNull(e.getCause());
    } catch (IllegalAccessException e) {
      throw new LinkageError(method + " is a public method of a public interface", e);
    }
  }
}
