package dev.skep.cli.diff;

import com.klarna.hiverunner.HiveShell;
import dev.skep.cli.options.ShellOptions;
import dev.skep.cli.report.FailureText;
import dev.skep.cli.suite.TestRef;
import dev.skep.cli.worker.Job;
import dev.skep.yaml.internal.run.Observation;
import dev.skep.yaml.internal.run.ObservedRun;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Observes one test in a worker.
 *
 * @param defaults settings, as {@code key=value}, that hold unless the options or the test give
 *     others
 */
record ObserveJob(TestRef test, ShellOptions options, List<String> defaults)
    implements Job<ObserveJob.Trace> {

  /**
   * All that a run did.
   *
   * @param failure why it could not start or did not end, or null
   */
  record Trace(List<Observation> observations, @Nullable String failure) implements Serializable {}

  @Override
  public Trace run() {
    try {
      HiveShell.Builder shell = options.builderWithoutJars();
      for (String setting : defaults) {
        String[] parts = setting.split("=", 2);
        shell.setting(parts[0], options.settings.getOrDefault(parts[0], parts[1]));
      }
      return new Trace(ObservedRun.of(test.read(), shell, options.jars), null);
    } catch (RuntimeException | LinkageError | StackOverflowError e) {
      return new Trace(List.of(), FailureText.describe(e));
    }
  }
}
