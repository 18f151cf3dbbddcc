package com.klarna.hiverunner;

import java.util.ArrayList;
import java.util.List;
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
    return (test, method, instance) -> new OnHive(test, method.getName(), instance);
  }

  @Override
  public void run(RunNotifier notifier) {
    StandIn.fillEmptyFields(getTestClass().getJavaClass(), null);
    try {
      super.run(notifier);
    } finally {
      ClassFixtures.release(getTestClass().getJavaClass());
    }
  }

  @Override
  protected List<TestRule> getTestRules(Object instance) {
    List<TestRule> rules = new ArrayList<>(super.getTestRules(instance));
    rules.add((test, description) -> new OnHive(test, description.getMethodName(), instance));
    return rules;
  }

  @Override
  protected Statement methodBlock(FrameworkMethod method) {
    return new Statement() {
      @Override
      public void evaluate() throws Throwable {
        for (int retries = 0; ; retries++) {
          try {
            StandaloneHiveRunner.super.methodBlock(method).evaluate();
            return;
          } catch (TimeoutException e) {
            if (retries >= e.retries) {
              throw e;
            }
          }
        }
      }
    };
  }

  private static final class OnHive extends Statement {
    private final Statement test;
    private final String method;
    private final Object instance;

    OnHive(Statement test, String method, Object instance) {
      this.test = test;
      this.method = method;
      this.instance = instance;
    }

    @Override
    public void evaluate() throws Throwable {
      AnnotatedTest annotated = new AnnotatedTest(method, List.of(instance), null);
      if (!annotated.hasShellField()) {
        throw annotated.noShellField();
      }
      Shell shell = annotated.open();
      try {
        shell
            .lifecycle()
            .runToEnd(
                () -> {
                  if (annotated.startsByItself()) {
                    shell.start();
                  }
                  test.evaluate();
                  return shell;
                });
      } catch (TimeoutException e) {
        if (shell.lifecycle().deadline().expiry() != null) {
          e.retries = annotated.config().getTimeoutRetries();
        }
        throw e;
      }
    }
  }
}
