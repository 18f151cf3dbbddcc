package com.klarna.hiverunner;

import dev.skep.internal.shell.Rerun;
import java.io.File;
import java.io.IOException;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.DynamicContainer;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ReflectiveInvocationContext;
import org.junit.jupiter.api.io.TempDir;
import org.junit.platform.commons.support.ReflectionSupport;

/**
 * Runs a Jupiter test again, which Jupiter offers no way to do. It calls the methods that the first
 * run called, on new instances. Other extensions are not called again, so what they gave to the
 * first run is given to this one too.
 */
final class JupiterReplay implements Rerun {
  private final ExtensionContext context;

  // An extension that is registered twice notes each call twice.
  private final Set<ReflectiveInvocationContext<Method>> steps = new LinkedHashSet<>();
  private final Set<ReflectiveInvocationContext<Method>> cleanUps = new LinkedHashSet<>();

  JupiterReplay(ExtensionContext context) {
    this.context = context;
  }

  /** Notes a call of a {@code @BeforeEach} method, or of the test itself. */
  void addStep(ReflectiveInvocationContext<Method> call) {
    steps.add(call);
  }

  /** Notes a call of an {@code @AfterEach} method. */
  void addCleanUp(ReflectiveInvocationContext<Method> call) {
    cleanUps.add(call);
  }

  @Override
  public void run(Listener listener) throws Throwable {
    // Maps each test instance and temporary folder of the first run to its counterpart in this run.
    IdentityHashMap<Object, Object> renewed = new IdentityHashMap<>();
    List<Object> instances = new ArrayList<>();
    for (Object old : context.getRequiredTestInstances().getAllInstances()) {
      Object outer = instances.isEmpty() ? null : instances.get(instances.size() - 1);
      instances.add(newInstance(old, outer, renewed));
      renewed.put(old, instances.get(instances.size() - 1));
    }
    AnnotatedTest test = HiveRunnerExtension.testOf(context, instances);
    Shell shell = test.open(List.of(listener));
    shell
        .lifecycle()
        .runToEnd(
            () -> {
              if (test.startsByItself()) {
                shell.start();
              }
              try {
                repeat(steps, shell, renewed);
              } finally {
                repeat(cleanUps, shell, renewed);
              }
              return shell;
            });
  }

  private Object newInstance(
      Object old, @Nullable Object outer, IdentityHashMap<Object, Object> renewed)
      throws IllegalAccessException, IOException {
    Constructor<?> constructor = old.getClass().getDeclaredConstructors()[0];
    if (context.getTestInstanceLifecycle().equals(Optional.of(TestInstance.Lifecycle.PER_CLASS))
        || List.of(constructor.getParameterTypes()).contains(HiveShell.class)) {
      return old;
    }
    Object instance = context.getExecutableInvoker().invoke(constructor, outer);
    for (Class<?> type : TestField.hierarchy(old.getClass())) {
      for (Field field : type.getDeclaredFields()) {
        if (isInjected(field, instance)) {
          field.set(instance, renew(field.get(old), field, renewed));
        }
      }
    }
    return instance;
  }

  /** Extensions fill the fields that have an annotation, or that the constructor leaves null. */
  private static boolean isInjected(Field field, Object instance) throws IllegalAccessException {
    return (field.getModifiers() & (Modifier.STATIC | Modifier.FINAL)) == 0
        && field.trySetAccessible()
        && (field.getType().isPrimitive()
            ? field.getAnnotations().length > 0
            : field.get(instance) == null);
  }

  /** A temporary folder holds the first run's files, so each later run gets one inside it. */
  private static @Nullable Object renew(
      @Nullable Object value, AnnotatedElement holder, IdentityHashMap<Object, Object> renewed)
      throws IOException {
    if (value != null && holder.isAnnotationPresent(TempDir.class) && !renewed.containsKey(value)) {
      Path folder =
          Files.createTempDirectory(
              value instanceof File file ? file.toPath() : (Path) value, "run");
      renewed.put(value, value instanceof File ? folder.toFile() : folder);
    }
    return renewed.getOrDefault(value, value);
  }

  private static void repeat(
      Set<ReflectiveInvocationContext<Method>> calls,
      Shell shell,
      IdentityHashMap<Object, Object> renewed)
      throws Throwable {
    for (ReflectiveInvocationContext<Method> call : calls) {
      Method method = call.getExecutable();
      @Nullable Object[] arguments = call.getArguments().toArray();
      for (int i = 0; i < arguments.length; i++) {
        arguments[i] =
            arguments[i] instanceof HiveShell
                ? shell
                : renew(arguments[i], method.getParameters()[i], renewed);
      }
      Object target = call.getTarget().map(renewed::get).orElse(null);
      runDynamicTests(ReflectionSupport.invokeMethod(method, target, arguments));
    }
  }

  /** Runs the dynamic tests in anything that a {@code @TestFactory} method may return. */
  private static void runDynamicTests(@Nullable Object made) throws Throwable {
    if (made instanceof DynamicTest test) {
      test.getExecutable().execute();
    } else if (made instanceof DynamicContainer container) {
      runDynamicTests(container.getChildren());
    } else if (made instanceof Stream<?> stream) {
      runDynamicTests(stream.iterator());
    } else if (made instanceof Iterable<?> all) {
      runDynamicTests(all.iterator());
    } else if (made instanceof Object[] all) {
      runDynamicTests(List.of(all));
    } else if (made instanceof Iterator<?> each) {
      while (each.hasNext()) {
        runDynamicTests(each.next());
      }
    }
  }
}
