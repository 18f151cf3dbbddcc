package com.klarna.hiverunner;

import com.klarna.hiverunner.annotations.HiveSQL;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A shell for a constructor or a field that needs one before any test has begun. While a test of
 * the instance that received it runs, it passes each call to that test's shell. At other times it
 * throws an error that says how to share set-up.
 */
final class ForwardingShell implements InvocationHandler {
  static final String NO_TEST =
      "A shell belongs to one test, and none is running here. For set-up that runs once, write:"
          + " @ClassFixture static void setUp(HiveShell shell)";

  private record RunningTest(List<Object> instances, Shell shell) {}

  private static volatile @Nullable RunningTest running;

  private volatile @Nullable Object owner;

  private ForwardingShell() {}

  static HiveShell create() {
    return (HiveShell)
        Proxy.newProxyInstance(
            HiveShell.class.getClassLoader(),
            new Class<?>[] {HiveShell.class},
            new ForwardingShell());
  }

  /** If {@code argument} is such a shell, makes it forward to the tests of {@code instance}. */
  static void follow(@Nullable Object argument, Object instance) {
    if (argument instanceof Proxy
        && Proxy.getInvocationHandler(argument) instanceof ForwardingShell standIn) {
      standIn.owner = instance;
    }
  }

  /** Lets a class's one-time set-up get a clear error in place of a NullPointerException. */
  static synchronized void fillEmptyFields(Class<?> testClass, @Nullable Object instance) {
    for (TestField field : TestField.find(testClass, instance, HiveSQL.class)) {
      field.setIfEmpty(create());
    }
  }

  /**
   * Puts a test's shell into its fields. Call this only while the test holds the sandbox, because
   * tests that run in parallel share a static field.
   */
  static synchronized void handOver(Shell shell, List<Object> instances, List<TestField> fields) {
    fields.forEach(field -> field.set(shell));
    running = new RunningTest(instances, shell);
  }

  @Override
  public @Nullable Object invoke(Object proxy, Method method, Object[] arguments) throws Throwable {
    if (method.getDeclaringClass() == Object.class) {
      return method.getName().equals("equals") ? proxy == arguments[0] : method.invoke(this);
    }
    RunningTest now = running;
    if (now == null || now.instances.stream().noneMatch(instance -> instance == owner)) {
      throw new IllegalStateException(NO_TEST);
    }
    try {
      return method.invoke(now.shell, arguments);
    } catch (InvocationTargetException e) {
      throw e.getTargetException();
    }
  }
}
