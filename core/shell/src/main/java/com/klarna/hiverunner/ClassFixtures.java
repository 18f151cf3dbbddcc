package com.klarna.hiverunner;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;

import com.klarna.hiverunner.ShellBuilder.Recorded;
import dev.skep.annotations.ClassFixture;
import dev.skep.internal.shell.KeptStates;
import dev.skep.internal.shell.TestPlan;
import dev.skep.script.Script;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** Runs each class's {@link ClassFixture}s when a test first needs them, and keeps their state. */
final class ClassFixtures {

  /**
   * A JUnit 4 rule is never told that its class has ended, so beyond this number of states the
   * least recently used one is freed.
   */
  private static final int MAX_KEPT = 16;

  /** Tests that differ in their settings cannot share a state. */
  private record Key(Class<?> owner, String emulator, Map<String, String> settings) {}

  private static final Map<Key, Recorded> STATES = new LinkedHashMap<>(MAX_KEPT, 0.75f, true);

  static {
    KeptStates.onRelease(() -> releaseIf(any -> true));
  }

  private ClassFixtures() {}

  /**
   * Leases a shell in the state that the fixtures of these instances leave.
   *
   * @param configured what the fixtures share with the test
   * @param rest adds what belongs to the test alone
   */
  static Shell open(List<Object> instances, ShellBuilder configured, Consumer<ShellBuilder> rest)
      throws Exception {
    Set<AnnotatedElement> fixtures = new LinkedHashSet<>();
    Class<?> owner = null;
    for (Object instance : instances) {
      if (fixtures.addAll(declaredBy(instance.getClass()))) {
        owner = instance.getClass();
      }
    }
    if (owner == null) {
      rest.accept(configured);
      return configured.open();
    }
    TestPlan plan = configured.plan();
    Key key = new Key(owner, plan.emulator().getName(), plan.settings());
    // The sandbox is leased under the lock, so that no other test can free the state before that.
    synchronized (STATES) {
      Recorded recorded = STATES.get(key);
      if (recorded == null) {
        recorded = record(owner, fixtures, configured);
        if (STATES.size() == MAX_KEPT) {
          free(STATES.keySet().iterator().next());
        }
        STATES.put(key, recorded);
      }
      ShellBuilder builder = recorded.builder().timeoutOf(plan);
      rest.accept(builder);
      return builder.open();
    }
  }

  /** Frees the states of a class whose tests have all ended. */
  static void release(Class<?> owner) {
    releaseIf(key -> key.owner == owner);
  }

  private static void releaseIf(Predicate<Key> isDone) {
    synchronized (STATES) {
      STATES.keySet().stream().filter(isDone).toList().forEach(ClassFixtures::free);
    }
  }

  private static void free(Key key) {
    requireNonNull(STATES.remove(key)).close();
  }

  private static List<AnnotatedElement> declaredBy(Class<?> testClass) {
    return TestField.hierarchy(testClass).stream()
        .<AnnotatedElement>mapMulti(
            (type, elements) -> {
              elements.accept(type);
              Arrays.stream(type.getDeclaredMethods())
                  .sorted(comparing(Method::getName))
                  .forEach(elements);
            })
        .filter(element -> element.isAnnotationPresent(ClassFixture.class))
        .toList();
  }

  private static Recorded record(
      Class<?> owner, Set<AnnotatedElement> fixtures, ShellBuilder builder) throws Exception {
    for (AnnotatedElement fixture : fixtures) {
      for (String file : fixture.getAnnotation(ClassFixture.class).files()) {
        builder.script(Script.resource(file, owner.getClassLoader(), UTF_8));
      }
    }
    return builder
        .name("The class fixture of " + owner.getSimpleName())
        .record(
            shell -> {
              for (AnnotatedElement fixture : fixtures) {
                if (fixture instanceof Method method) {
                  call(method, shell);
                }
              }
            });
  }

  private static void call(Method method, Shell shell) throws Exception {
    if (!Modifier.isStatic(method.getModifiers())
        || !List.of(method.getParameterTypes()).equals(List.of(HiveShell.class))) {
      throw new IllegalStateException(
          "The @ClassFixture method %s.%s cannot be called. Declare it as: static void %2$s(HiveShell shell)"
              .formatted(method.getDeclaringClass().getSimpleName(), method.getName()));
    }
    if (method.getAnnotation(ClassFixture.class).autoStart()) {
      shell.ensureStarted();
    }
    try {
      method.setAccessible(true);
      method.invoke(null, shell);
    } catch (InvocationTargetException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw e.getCause() instanceof Exception thrown ? thrown : e;
    }
  }
}
