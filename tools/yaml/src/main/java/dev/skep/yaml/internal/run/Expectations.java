package dev.skep.yaml.internal.run;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.skep.internal.shell.JobOutcome;
import dev.skep.internal.sql.IgnoredSetting;
import dev.skep.script.Hint.Audience;
import dev.skep.script.HiveReason;
import dev.skep.script.ScriptException;
import dev.skep.table.Table;
import dev.skep.table.internal.compare.Difference;
import dev.skep.table.internal.compare.Expectation;
import dev.skep.yaml.internal.format.BadFileException;
import dev.skep.yaml.internal.format.Check;
import dev.skep.yaml.internal.format.ExpectedOutput;
import dev.skep.yaml.internal.format.YamlTest;
import dev.skep.yaml.internal.format.YamlTest.ExpectedError;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.opentest4j.AssertionFailedError;

/** The observer of {@code skep test}: it compares a run with the test's {@code expect}. */
public class Expectations implements RunObserver {
  private static final int OUTPUT_SHOWN = 2000;

  private final IdentityHashMap<Check, Expectation> expectations = new IdentityHashMap<>();

  @Override
  public void started(TestRun run) {
    run.test().settings().forEach((key, value) -> requireEffect(key, value, run.test()));
    // The variables in expected rows get their values now, before the scripts can change them.
    for (Check check : run.test().checks()) {
      try {
        var unused = expectation(check, run);
      } catch (BadFileException e) {
        // A script may set the variable. If none does, this error comes again after the run.
      }
    }
  }

  /** Throws an {@link AssertionError} if the scripts did not do what was expected. */
  @Override
  public void finished(TestRun run) {
    checkEnd(run);
    Optional.ofNullable(run.test().output()).ifPresent(output -> checkOutput(output, run));
    List<Difference> differences =
        run.test().checks().stream().flatMap(check -> difference(check, run).stream()).toList();
    if (!differences.isEmpty()) {
      throw new AssertionFailedError(
          join(differences, Difference::message) + failuresInJobs(run),
          join(differences, Difference::expected),
          join(differences, Difference::actual));
    }
  }

  /** Throws an {@link AssertionError} if the run lacks the expected error or exit code. */
  public static void checkEnd(TestRun run) {
    Optional.ofNullable(run.test().error()).ifPresent(error -> checkError(error, run));
    Optional.ofNullable(run.test().output()).ifPresent(output -> checkExitCode(output, run));
  }

  /**
   * Compares one check's rows with those of the finished run.
   *
   * @return nothing if the check holds
   * @throws IllegalArgumentException if they cannot be compared
   */
  public Optional<Difference> difference(Check check, TestRun run) {
    Table actual = run.rowsOf(check);
    String name = check.place() + ": " + actual.name().orElseThrow();
    Expectation expected = expectation(check, run);
    if (expected.inOrder() && !actual.isOrdered()) {
      throw new IllegalArgumentException(
          "%s has 'ordered: true', but Hive promises an order only for a query whose outermost level has ORDER BY. Check such a query, or leave out 'ordered'."
              .formatted(check.place() + ": the check of " + actual.name().orElseThrow()));
    }
    return expected.difference(name, actual.columns(), actual.rows());
  }

  protected Expectation expectation(Check check, TestRun run) {
    return expectations.computeIfAbsent(
        check, unread -> unread.expectation(run.session()::resolveInData));
  }

  private static void requireEffect(String key, String value, YamlTest test) {
    Optional<String> fault = IgnoredSetting.explain(key, value);
    if (fault.isPresent()) {
      throw new IllegalArgumentException(test.place() + ": in 'settings', " + fault.get());
    }
  }

  private static void checkError(ExpectedError expected, TestRun run) {
    String wanted = "%s: expected an error with '%s'".formatted(expected.place(), expected.text());
    ScriptException refusal =
        run.refusal()
            .orElseThrow(() -> new AssertionFailedError(wanted + ", but the script succeeded"));
    HiveReason reason = requireNonNull(refusal.failure().reason());
    if (!reason.says(expected.text())) {
      String why = ", but got another:\n";
      if (reason.has(expected.text())) {
        why = ", but Hive only quotes that from the script:\n";
      } else if (reason.text().contains(expected.text())) {
        why = ", but that begins or ends inside one of Hive's words. Write the whole word:\n";
      }
      throw new AssertionFailedError(
          wanted + why + refusal.failure().describe(Audience.YAML_OR_COMMAND), refusal.getCause());
    }
  }

  private static void checkExitCode(ExpectedOutput expected, TestRun run) {
    JobOutcome job =
        run.lastJob()
            .orElseThrow(
                () ->
                    new AssertionFailedError(
                        expected.place()
                            + ": the last job did not run, as an error came before it"));
    if (job.exitCode() != expected.exitCode()) {
      throw new AssertionFailedError(
          "%s: expected the exit code %d, but %s exited with %d.%s%s"
              .formatted(
                  expected.place(),
                  expected.exitCode(),
                  job.script(),
                  job.exitCode(),
                  job.printed(),
                  failuresInJobs(run)),
          expected.exitCode(),
          job.exitCode());
    }
  }

  private static void checkOutput(ExpectedOutput expected, TestRun run) {
    JobOutcome job = run.lastJob().orElseThrow();
    checkStream("stdout", expected.stdout(), job.stdout(), run);
    checkStream("stderr", expected.stderr(), job.stderr(), run);
  }

  private static void checkStream(
      String stream, ExpectedOutput.@Nullable Text expected, String printed, TestRun run) {
    if (expected != null && !expected.matches(printed)) {
      throw new AssertionFailedError(
          "%s: expected the job's %s to %s:\n%s\nbut it was:\n%s%s"
              .formatted(
                  expected.place(),
                  stream,
                  expected.isPart() ? "contain" : "be",
                  shown(expected.text()),
                  shown(printed),
                  failuresInJobs(run)),
          expected.text(),
          printed);
    }
  }

  private static String shown(String text) {
    String start = text.length() > OUTPUT_SHOWN ? text.substring(0, OUTPUT_SHOWN) + "..." : text;
    return (text.isEmpty() ? "(empty)" : start).indent(2).stripTrailing();
  }

  /**
   * A job with no "set -e" goes on after a failed statement, which then explains a wrong result.
   */
  private static String failuresInJobs(TestRun run) {
    return run.jobs().stream()
        .flatMap(job -> Stream.ofNullable(job.lastFailure()))
        .map(
            e -> "\n\nA call in the job failed:\n" + e.failure().describe(Audience.YAML_OR_COMMAND))
        .collect(joining());
  }

  private static String join(List<Difference> differences, Function<Difference, String> part) {
    return differences.stream().map(part).collect(joining("\n\n"));
  }
}
