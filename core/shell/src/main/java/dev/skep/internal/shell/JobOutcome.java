package dev.skep.internal.shell;

import static java.util.stream.Collectors.joining;

import dev.skep.script.Failure;
import dev.skep.script.Hint;
import dev.skep.script.ScriptException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How a job ended.
 *
 * @param script what messages call the job's script
 * @param statements how many statements its clients gave to Hive
 * @param lastFailure the last statement that failed, even if the job went on
 */
public record JobOutcome(
    String script,
    int exitCode,
    String stdout,
    String stderr,
    int statements,
    @Nullable ScriptException lastFailure) {

  private static final int LINES_SHOWN = 10;

  /** The error for a job that should have exited with 0. A failed statement is the likely cause. */
  public ScriptException asError() {
    String ending = "The job %s exited with %d.".formatted(script, exitCode);
    if (lastFailure == null) {
      return new ScriptException(Failure.reading(null, ending + printed()), null);
    }
    return new ScriptException(
        lastFailure.failure().with(List.of(Hint.of(ending))), lastFailure.getCause());
  }

  /**
   * Refuses a job that never came to Hive, since the test's tables then say nothing about it.
   *
   * @param remedy what a test that means this should do
   */
  public void requireStatements(String remedy) {
    if (statements == 0) {
      String summary = "The job %s gave Hive no statement.%s".formatted(script, printed());
      throw new ScriptException(
          Failure.reading(null, summary, Hint.of("If that is right, " + remedy + ".")), null);
    }
  }

  /** The end of what the job printed to standard error or else to standard output, for messages. */
  public String printed() {
    List<String> lines = (stderr.isBlank() ? stdout : stderr).lines().toList();
    if (lines.isEmpty()) {
      return " It printed nothing.";
    }
    return lines.stream()
        .skip(Math.max(0, lines.size() - LINES_SHOWN))
        .map(line -> line.length() > 300 ? line.substring(0, 300) + "..." : line)
        .collect(joining("\n  ", " The last that it printed:\n  ", ""));
  }
}
