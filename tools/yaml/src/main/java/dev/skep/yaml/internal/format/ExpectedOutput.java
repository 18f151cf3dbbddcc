package dev.skep.yaml.internal.format;

import dev.skep.table.internal.read.SourceLine;
import org.jspecify.annotations.Nullable;

/**
 * How the last shell job of a test must end. A stream whose text is null is not checked.
 *
 * @param exitCode 0 unless the test names another
 */
public record ExpectedOutput(
    int exitCode, @Nullable Text stdout, @Nullable Text stderr, SourceLine place) {

  /** All that a job prints to one stream or, if {@code isPart}, a part of that. */
  public record Text(String text, boolean isPart, SourceLine place) {

    /** Line breaks at the end do not count, as YAML's styles differ in them. */
    public boolean matches(String printed) {
      String wanted = withoutLastBreaks(text);
      return isPart ? printed.contains(wanted) : withoutLastBreaks(printed).equals(wanted);
    }

    private static String withoutLastBreaks(String text) {
      return text.replaceFirst("(?<!\n)\n++\\z", "");
    }
  }
}
