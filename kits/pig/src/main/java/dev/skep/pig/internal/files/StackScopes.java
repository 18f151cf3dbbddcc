package dev.skep.pig.internal.files;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Scopes for JUnit 4 and TestNG, which tell a library nothing of where a test begins and ends. A
 * test has ended when its thread calls from another test, or from the set-up for another.
 */
final class StackScopes {
  private record OfClass(Class<?> owner, TestScope scope) {}

  private static final class OfTest {
    final TestScope scope;

    /** Null until the set-up is over. */
    @Nullable String method;

    OfTest(TestScope parent) {
      scope = new TestScope(parent);
    }
  }

  private final Deque<OfClass> latestFirst = new ArrayDeque<>();

  /** Inherited, because a test with a timeout runs on a new thread and its set-up does not. */
  @SuppressWarnings(
      "ThreadLocalUsage") // The kit has one instance, and each test of this class another.
  private final ThreadLocal<@Nullable OfTest> running = new InheritableThreadLocal<>();

  synchronized TestScope current() {
    TestCaller caller = TestCaller.find();
    OfTest test = running.get();
    return switch (caller.phase()) {
      case BEFORE_ALL -> {
        replace(null);
        yield TestScope.JVM;
      }
      case BEFORE_CLASS -> {
        replace(null);
        yield setUp(Objects.requireNonNull(caller.owner()));
      }
      case BEFORE_TEST -> (test != null && test.method == null ? test : start(caller)).scope;
      case TEST -> {
        if (test == null || (test.method != null && !test.method.equals(caller.method()))) {
          test = start(caller);
        }
        test.method = caller.method();
        yield test.scope;
      }
      case OTHER -> test != null ? test.scope : classScope(caller);
    };
  }

  /** A class's scope starts with the files that the set-up of its superclasses has staged. */
  private TestScope setUp(Class<?> owner) {
    OfClass entry =
        latestFirst.stream()
            .filter(known -> known.owner.equals(owner))
            .findFirst()
            .orElseGet(
                () ->
                    new OfClass(
                        owner, new TestScope(latest(type -> type.isAssignableFrom(owner)))));
    latestFirst.remove(entry);
    latestFirst.addFirst(entry);
    return entry.scope;
  }

  private OfTest start(TestCaller caller) {
    var test = new OfTest(classScope(caller));
    replace(test);
    return test;
  }

  private void replace(@Nullable OfTest next) {
    OfTest previous = running.get();
    if (previous != null) {
      previous.scope.end();
    }
    running.set(next);
  }

  /** A test and its class's set-up may be declared at different levels of one class hierarchy. */
  private TestScope classScope(TestCaller caller) {
    Class<?> owner = caller.owner();
    return latest(
        type -> owner == null || type.isAssignableFrom(owner) || owner.isAssignableFrom(type));
  }

  private TestScope latest(Predicate<Class<?>> owner) {
    return latestFirst.stream()
        .filter(entry -> owner.test(entry.owner))
        .map(OfClass::scope)
        .findFirst()
        .orElse(TestScope.JVM);
  }
}
