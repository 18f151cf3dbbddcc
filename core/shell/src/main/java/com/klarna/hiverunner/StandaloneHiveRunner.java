package com.klarna.hiverunner;

import static java.util.Objects.requireNonNullElseGet;

import dev.skep.internal.shell.StatementListener;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.junit.rules.MethodRule;
import org.junit.rules.TestRule;
import org.junit.runner.notification.RunNotifier;
import org.junit.runners.BlockJUnit4ClassRunner;
import org.junit.runners.model.FrameworkMethod;
import org.junit.runners.model.InitializationError;
import org.junit.runners.model.Statement;

/**
 * Runs a JUnit 4 class, and gives each of its tests a {@link HiveShell} on a clean sandbox.
 *
 * <pre>
 * &#64;RunWith(StandaloneHiveRunner.class)
 * public class PeakTest {
 *   &#64;HiveSQL(files = "etl/peak.hql") HiveShell shell;
 * }
 * </pre>
 *
 * <p>The shell is there for the test's other rules, {@code @Before} and {@code @After}.
 */
public class StandaloneHiveRunner extends BlockJUnit4ClassRunner {

  /** The attempt that {@link #getTestRules} is called for. JUnit has no parameter for it. */
  @SuppressWarnings("ThreadLocalUsage")
  private final ThreadLocal<@Nullable Attempt> beingBuilt = new ThreadLocal<>();

  public StandaloneHiveRunner(Class<?> testClass) throws InitializationError {
    super(testClass);
    AnnotatedTest.warmUp(testClass);
  }

  /**
   * Returns a rule that does this runner's work under another runner, such as {@code
   * Parameterized}. It does not retry after a timeout, as a rule cannot make a new test instance.
   *
   * <pre>
   * &#64;Rule public final MethodRule hive = StandaloneHiveRunner.rule();
   * </pre>
   */
  public static MethodRule rule() {
    return (test, method, instance) ->
        new Statement() {
          @Override
          public void evaluate() throws Throwable {
            String name = method.getName();
            runOnHive(test, name, instance, List.of())
                .passed(listener -> runOnHive(test, name, instance, List.of(listener)));
          }
        };
  }

  @Override
  public void run(RunNotifier notifier) {
    ForwardingShell.fillEmptyFields(getTestClass().getJavaClass(), null);
    try {
      super.run(notifier);
    } finally {
      ClassFixtures.release(getTestClass().getJavaClass());
    }
  }

  @Override
  protected List<TestRule> getTestRules(Object instance) {
    List<TestRule> rules = new ArrayList<>(super.getTestRules(instance));
    // A subclass may build the test's statement without this class's methodBlock.
    Attempt attempt = requireNonNullElseGet(beingBuilt.get(), () -> new Attempt(List.of()));
    rules.add(
        (test, description) ->
            new Statement() {
              @Override
              public void evaluate() throws Throwable {
                attempt.ended =
                    runOnHive(test, description.getMethodName(), instance, attempt.listeners);
              }
            });
    return rules;
  }

  @Override
  protected Statement methodBlock(FrameworkMethod method) {
    return new Statement() {
      @Override
      public void evaluate() throws Throwable {
        Lifecycle ended = runWithRetries(method, List.of());
        if (ended != null) {
          ended.passed(listener -> runWithRetries(method, List.of(listener)));
        }
      }
    };
  }

  /** Runs a test, and again after a timeout. Returns null if it never got a shell. */
  private @Nullable Lifecycle runWithRetries(
      FrameworkMethod method, List<StatementListener> listeners) throws Throwable {
    for (int retries = 0; ; retries++) {
      Attempt attempt = new Attempt(listeners);
      beingBuilt.set(attempt);
      try {
        super.methodBlock(method).evaluate();
        return attempt.ended;
      } catch (TimeoutException e) {
        if (retries >= e.retries) {
          throw e;
        }
      } finally {
        beingBuilt.remove();
      }
    }
  }

  /** One run of a test method. */
  private static final class Attempt {
    final List<StatementListener> listeners;
    volatile @Nullable Lifecycle ended;

    Attempt(List<StatementListener> listeners) {
      this.listeners = listeners;
    }
  }

  private static Lifecycle runOnHive(
      Statement test, String method, Object instance, List<StatementListener> listeners)
      throws Throwable {
    AnnotatedTest annotated = new AnnotatedTest(method, List.of(instance), null);
    if (!annotated.hasShellField()) {
      throw annotated.noShellField();
    }
    Shell shell = annotated.open(listeners);
    try {
      return shell
          .lifecycle()
          .runToEnd(
              () -> {
                if (annotated.startsByItself()) {
                  shell.start();
                }
                test.evaluate();
                return shell.lifecycle();
              });
    } catch (TimeoutException e) {
      if (shell.lifecycle().deadline().expiry() != null) {
        e.retries = annotated.config().getTimeoutRetries();
      }
      throw e;
    }
  }
}
