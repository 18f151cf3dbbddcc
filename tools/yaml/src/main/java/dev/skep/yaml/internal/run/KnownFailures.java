package dev.skep.yaml.internal.run;

import com.klarna.hiverunner.HiveShell;
import dev.skep.script.ScriptException;
import dev.skep.yaml.internal.format.YamlTest;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.opentest4j.AssertionFailedError;

/** Applies a test's {@code knownFailure}, for the command and for the JUnit engine. */
public final class KnownFailures {
  private KnownFailures() {}

  /**
   * Runs a test as {@link TestRun#run} does. A mistake in the test itself, such as an unknown table
   * under {@code given}, is never taken for the known failure.
   *
   * @return the failure, if the test is known to fail and did
   * @throws AssertionError if the test is known to fail, and passed
   */
  public static Optional<Throwable> run(
      YamlTest test, HiveShell.Builder shell, List<Path> jars, List<RunObserver> observers) {
    List<TestRun> runs = new ArrayList<>();
    List<RunObserver> all = new ArrayList<>(observers);
    all.add(
        new RunObserver() {
          @Override
          public void started(TestRun run) {
            runs.add(run);
          }
        });
    try {
      TestRun.run(test, shell, jars, all.toArray(RunObserver[]::new));
    } catch (AssertionError | ScriptException e) {
      boolean isOfScripts =
          e instanceof AssertionError || runs.stream().anyMatch(run -> run.hasFailedWith(e));
      if (test.knownFailure() != null && isOfScripts) {
        return Optional.of(e);
      }
      throw e;
    }
    if (test.knownFailure() != null) {
      throw new AssertionFailedError(
          "%s: the test passes, but is marked as a known failure: %s\nIf that bug is fixed, remove 'knownFailure'."
              .formatted(test.place(), test.knownFailure()));
    }
    return Optional.empty();
  }
}
