package com.klarna.hiverunner;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import org.jspecify.annotations.Nullable;

/** The shell of the test whose turn it is, for code that asks for one before any test has begun. */
final class CurrentShell {
  static final String NO_TEST =
      "A shell belongs to one test, and none is running here. For set-up that runs once, write:"
          + " @ClassFixture static void setUp(HiveShell shell)";

  private static volatile @Nullable Shell current;

  private CurrentShell() {}

  static void set(Shell shell) {
    current = shell;
  }

  /** Returns a shell that passes each call on to the current one. */
  static HiveShell standIn() {
    return (HiveShell)
        Proxy.newProxyInstance(
            HiveShell.class.getClassLoader(),
            new Class<?>[] {HiveShell.class},
            (proxy, method, arguments) -> forward(method, arguments));
  }

  private static @Nullable Object forward(Method method, Object[] arguments) throws Throwable {
    Object target = method.getDeclaringClass() == Object.class ? CurrentShell.class : current;
    if (target == null) {
      throw new IllegalStateException(NO_TEST);
    }
    try {
      return method.invoke(target, arguments);
    } catch (InvocationTargetException e) {
      throw e.getTargetException();
    }
  }
}
