package dev.skep.internal.engine.tez;

import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;

/** Reduces Tez's pages about a failed DAG to the vertex and the exception. */
final class DagFailureText {
  /** Hive looks for the first two words when it decides whether to plan the query again. */
  private static final Pattern VERTEX = Pattern.compile("Vertex failed, vertexName=[^,]+");

  private static final Pattern THROWN =
      Pattern.compile("(?:\\w++\\.)++\\w*(?:Exception|Error)\\b(?::.*)?");

  private DagFailureText() {}

  /**
   * Returns one line.
   *
   * @param failure what a task threw, or null if the DAG failed elsewhere, as in computing splits
   */
  static String shorten(List<String> diagnostics, @Nullable Throwable failure) {
    String first =
        diagnostics.stream()
            .filter(VERTEX.asPredicate())
            .findFirst()
            .orElse(String.join(" ", diagnostics));
    String cause = failure == null ? lastThrown(first) : ExceptionUtils.getRootCause(failure) + "";
    return VERTEX.matcher(first).results().findFirst().map(v -> v.group() + ": ").orElse("")
        + cause;
  }

  private static String lastThrown(String text) {
    return THROWN
        .matcher(text.replaceAll("(?m)^\tat .*", ""))
        .results()
        .map(MatchResult::group)
        .reduce((outer, inner) -> inner)
        .orElse(text);
  }
}
