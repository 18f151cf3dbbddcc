package dev.skep.check.internal;

import dev.skep.check.internal.rules.Rule;
import dev.skep.script.Failure;
import dev.skep.script.Hint.Audience;
import dev.skep.script.Place;
import java.nio.file.Path;
import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/**
 * An error or a warning at one place.
 *
 * @param name the file as messages call it
 * @param file the absolute path, or null for SQL that is in no file
 * @param rule null unless this is a warning
 * @param message one line
 * @param detail the line of the script with a caret below it, and then the advice
 */
public record Finding(
    String name,
    @Nullable Path file,
    int line,
    int column,
    Kind kind,
    @Nullable Rule rule,
    String message,
    String detail) {

  static final Comparator<Finding> BY_PLACE =
      Comparator.comparing(Finding::name)
          .thenComparingInt(Finding::line)
          .thenComparingInt(Finding::column)
          .thenComparing(Finding::heading);

  /** What was found out. */
  public enum Kind {
    /** Hive refuses the statement. */
    ERROR,
    /** Hive could not be asked, which fails the check as an error does. */
    NOT_CHECKED,
    WARNING
  }

  /** Takes the place for a failure that has none. */
  static Finding of(Failure failure, Place otherwise, Kind kind, @Nullable Rule rule) {
    Place place = failure.place() == null ? otherwise : failure.place();
    String[] text =
        new Failure(failure.phase(), place, failure.summary(), failure.reason(), failure.hints())
            .describe(Audience.YAML_OR_COMMAND)
            .split("\n", 2);
    Path file = place.script().file();
    return new Finding(
        place.script().name(),
        file == null ? null : file.toAbsolutePath().normalize(),
        place.line(),
        place.offset() - place.script().text().lastIndexOf('\n', place.offset() - 1),
        kind,
        rule,
        failure.summary().lines().findFirst().orElse(""),
        text[1]);
  }

  /** The file, line and column. */
  public String place() {
    return name + ":" + line + ":" + column;
  }

  /** The first line of {@link #toString}. */
  public String heading() {
    return place()
        + switch (kind) {
          case ERROR -> ": error: ";
          case NOT_CHECKED -> ": error: not checked: ";
          case WARNING -> ": warning (" + rule + "): ";
        }
        + message;
  }

  /** Whether it makes the check fail. */
  public boolean fails(boolean strict) {
    return strict || kind != Kind.WARNING;
  }

  @Override
  public String toString() {
    return heading() + "\n" + detail;
  }
}
