package dev.skep.cli.report;

import dev.skep.yaml.internal.format.BadFileException;
import dev.skep.yaml.internal.format.TestFiles;
import java.io.Serializable;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * How a test ended, or why its file could not be read.
 *
 * @param problem null if it passed
 * @param output what it printed
 */
public record Outcome(
    Path file, String name, Duration time, @Nullable Problem problem, String output) {

  public enum Verdict {
    PASSED,
    FAILED,
    BAD_FILE,
    NOT_FINISHED
  }

  /**
   * Why a test has not passed.
   *
   * @param type names the kind of problem in a report
   * @param mismatch whether the scripts ran, but did not do what was expected
   */
  public record Problem(Verdict verdict, String type, boolean mismatch, String text)
      implements Serializable {

    public static Problem of(Throwable failure) {
      return new Problem(
          failure instanceof BadFileException ? Verdict.BAD_FILE : Verdict.FAILED,
          failure.getClass().getName(),
          failure instanceof AssertionError,
          FailureText.describe(failure));
    }
  }

  public static Outcome badFile(Path file, BadFileException fault) {
    return new Outcome(file, TestFiles.nameOf(file), Duration.ZERO, Problem.of(fault), "");
  }

  public static Outcome notFinished(Path file, String name) {
    String text = "The run was stopped before this test had finished.";
    return new Outcome(
        file, name, Duration.ZERO, new Problem(Verdict.NOT_FINISHED, "stopped", false, text), "");
  }

  public Verdict verdict() {
    return problem == null ? Verdict.PASSED : problem.verdict();
  }

  static String seconds(Duration time) {
    return String.format(Locale.ROOT, "%.2f", time.toMillis() / 1000.0);
  }
}
