package dev.skep.script;

import dev.skep.script.Hint.Audience;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Why a script stopped. The exception that carries this holds the cause.
 *
 * @param place where the fault is, or null if it is in no script
 * @param summary what went wrong, in Skep's words or as the end of Hive's
 * @param reason what Hive said, or null if it was Skep that refused
 */
public record Failure(
    Phase phase,
    @Nullable Place place,
    String summary,
    @Nullable HiveReason reason,
    List<Hint> hints) {

  /** How far the statement came. */
  public enum Phase {
    /** Rendering or splitting the script, following an import, or replacing variables. */
    READING,
    PARSING,
    PLANNING,
    RUNNING
  }

  public Failure {
    hints = List.copyOf(hints);
  }

  /** Returns a fault that is found before Hive is given the statement. */
  public static Failure reading(@Nullable Place place, String summary, Hint... hints) {
    return new Failure(Phase.READING, place, summary, null, List.of(hints));
  }

  /** Returns this failure with more advice after its own. */
  public Failure with(List<Hint> more) {
    return new Failure(
        phase, place, summary, reason, Stream.concat(hints.stream(), more.stream()).toList());
  }

  /** Returns the whole message. */
  public String describe(Audience audience) {
    String[] lines = summary.split("\n", 2);
    StringBuilder message = new StringBuilder(place == null ? lines[0] : place.describe(lines[0]));
    Stream.of(
            Stream.of(lines).skip(1),
            hints.stream().map(hint -> hint.textFor(audience)),
            Stream.ofNullable(reason)
                .filter(said -> !said.text().endsWith(summary))
                .map(said -> "Hive said: " + said))
        .flatMap(parts -> parts)
        .forEach(part -> message.append('\n').append(part.indent(2).stripTrailing()));
    return message.toString();
  }
}
