package dev.skep.cli.test;

import dev.skep.cli.options.ShellOptions;
import dev.skep.cli.report.Outcome.Problem;
import dev.skep.cli.suite.TestRef;
import dev.skep.cli.worker.Job;
import dev.skep.coverage.internal.report.CoverageRun;
import dev.skep.yaml.internal.run.TestRun;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Runs one YAML test in a worker. */
record TestJob(TestRef test, ShellOptions options, @Nullable CoverageRun coverage)
    implements Job<TestJob.Answer> {

  /**
   * What the worker found.
   *
   * @param problem null if the test passed
   * @param filesRead the scripts and imports, each as it was just before it was read
   */
  record Answer(@Nullable Problem problem, Map<Path, FileStamp> filesRead)
      implements Serializable {}

  @Override
  public Answer run() {
    Map<Path, FileStamp> read = new ConcurrentHashMap<>();
    Problem problem = null;
    Map<String, String> properties = coverage == null ? Map.of() : coverage.properties();
    properties.forEach(System::setProperty);
    try {
      TestRun.run(
          test.read(),
          options
              .builderWithoutJars()
              .onFileRead(file -> read.computeIfAbsent(file, FileStamp::of)),
          options.jars);
    } catch (RuntimeException | AssertionError | LinkageError | StackOverflowError e) {
      problem = Problem.of(e);
    } finally {
      properties.keySet().forEach(System::clearProperty);
    }
    return new Answer(problem, Map.copyOf(read));
  }
}
