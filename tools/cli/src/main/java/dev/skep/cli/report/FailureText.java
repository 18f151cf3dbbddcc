package dev.skep.cli.report;

import dev.skep.script.Hint.Audience;
import dev.skep.script.ScriptException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;

/** Words a failure for someone who does not read Java. */
public final class FailureText {
  private FailureText() {}

  /** The message and its notes; a stack trace only for what Skep has no words of its own for. */
  public static String describe(Throwable failure) {
    boolean explained =
        failure instanceof IllegalArgumentException
            || failure instanceof IllegalStateException
            || failure instanceof UncheckedIOException
            || failure instanceof AssertionError;
    StringWriter text = new StringWriter();
    if (explained && failure.getMessage() != null) {
      text.append(
          failure instanceof ScriptException script
              ? script.failure().describe(Audience.YAML_OR_COMMAND)
              : failure.getMessage());
      for (Throwable note : failure.getSuppressed()) {
        text.append('\n').append(note.getMessage());
      }
    } else {
      failure.printStackTrace(new PrintWriter(text));
    }
    if (text.toString().contains("Java heap space")) {
      text.append("\nThe JVM ran out of memory. To give it more, set -Xmx in SKEP_OPTS.");
    }
    return text.toString().stripTrailing();
  }
}
