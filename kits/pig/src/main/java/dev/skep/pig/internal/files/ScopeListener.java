package dev.skep.pig.internal.files;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;

/** Gives each test and class of the JUnit Platform a scope. The launcher finds it as a service. */
public final class ScopeListener implements TestExecutionListener {
  private record Started(TestScope scope, Runnable end) {}

  private final Map<String, Started> started = new ConcurrentHashMap<>();

  @Override
  public void executionStarted(TestIdentifier test) {
    var scope =
        new TestScope(
            test.getParentId().map(started::get).map(Started::scope).orElse(TestScope.JVM));
    started.put(test.getUniqueId(), new Started(scope, scope.announce()));
  }

  @Override
  public void executionFinished(TestIdentifier test, TestExecutionResult result) {
    Started finished = started.remove(test.getUniqueId());
    if (finished != null) {
      finished.end.run();
    }
  }
}
