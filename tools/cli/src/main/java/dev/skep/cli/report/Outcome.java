package dev.skep.cli.report;

import static java.util.stream.Collectors.joining;

import dev.skep.yaml.internal.format.BadFileException;
import dev.skep.yaml.internal.format.TestFiles;
import dev.skep.yaml.internal.format.YamlTest;
import java.io.Serializable;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * How a test ended, or why its file could not be read.
 *
 * @param problem null if it passed
 * @param output what it printed
 * @param hive the release that it ran on, or {@link #CLUSTER}; empty if no Hive has reported back
 */
public record Outcome(
    Path file, String name, Duration time, @Nullable Problem problem, String output, String hive) {

  public static final String CLUSTER = "a cluster";

  public enum Verdict {
    PASSED,
    FAILED,
    BAD_FILE,
    NOT_FINISHED,
    SKIPPED,
    KNOWN_FAILURE;

    /** Whether this makes the run fail. */
    public boolean fails() {
      return this == FAILED || this == BAD_FILE || this == NOT_FINISHED;
    }
  }

  /**
   * Why a test has not passed.
   *
   * @param type names the kind of problem in a report
   * @param mismatch whether the scripts ran, but did not do what was expected
   */
  public record Problem(Verdict verdict, String type, boolean mismatch, String text)
      implements Serializable {

    String firstLine() {
      return text.lines().findFirst().orElse("");
    }

    public static Problem of(Throwable failure) {
      return new Problem(
          failure instanceof BadFileException ? Verdict.BAD_FILE : Verdict.FAILED,
          failure.getClass().getName(),
          failure instanceof AssertionError,
          FailureText.describe(failure));
    }
  }

  public static Outcome badFile(Path file, BadFileException fault) {
    return new Outcome(file, TestFiles.nameOf(file), Duration.ZERO, Problem.of(fault), "", "");
  }

  /** The outcome of a test until it has run, or for good if it has {@code skip}. */
  public static Outcome notRun(Path file, YamlTest test) {
    String text = "The run was stopped before this test had finished.";
    Problem problem =
        test.skip() == null
            ? new Problem(Verdict.NOT_FINISHED, "stopped", false, text)
            : new Problem(Verdict.SKIPPED, "skipped", false, test.skip());
    return new Outcome(file, test.name(), Duration.ZERO, problem, "", "");
  }

  /** What these tests ran on, as in "3.1.3 and 4.0.1 and a cluster"; empty if none ran. */
  static String hives(List<Outcome> outcomes) {
    return outcomes.stream()
        .map(Outcome::hive)
        .filter(hive -> !hive.isEmpty())
        .distinct()
        .sorted()
        .collect(joining(" and "));
  }

  public Verdict verdict() {
    return problem == null ? Verdict.PASSED : problem.verdict();
  }

  static String seconds(Duration time) {
    return String.format(Locale.ROOT, "%.2f", time.toMillis() / 1000.0);
  }
}
