package dev.skep.cli.report;

import dev.skep.yaml.internal.format.BadFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** How a test ended, or why its file could not be read. */
public record Outcome(Path file, String name, Duration time, @Nullable Throwable failure) {

  public enum Verdict {
    PASSED,
    FAILED,
    BAD_FILE
  }

  public Verdict verdict() {
    if (failure == null) {
      return Verdict.PASSED;
    }
    return failure instanceof BadFileException ? Verdict.BAD_FILE : Verdict.FAILED;
  }

  static String seconds(Duration time) {
    return String.format(Locale.ROOT, "%.2f", time.toMillis() / 1000.0);
  }
}
