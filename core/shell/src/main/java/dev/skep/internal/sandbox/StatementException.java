package dev.skep.internal.sandbox;

import dev.skep.script.Failure.Phase;
import dev.skep.script.Hint;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A sandbox refused a statement or failed to run it. The shell adds its place in the script. */
public final class StatementException extends IllegalArgumentException {
  private static final long serialVersionUID = 1L;

  /** How HiveServer2 begins a message. Hive 4 says "compiling" even of a job that failed. */
  private static final Pattern OPENING =
      Pattern.compile("^(\\S+Exception: )?Error while \\w+ statement: ");

  /** How Hive's compiler begins a reason. */
  private static final Pattern COMPILER = Pattern.compile("FAILED: (\\w+)(?:Exception|Error)\\b");

  private final Phase phase;
  private final boolean fromHive;
  private final String reason;
  private final transient List<Hint> hints;

  /** A refusal in Skep's own words. Production would not give it, so no test can expect it. */
  public StatementException(String reason, @Nullable Throwable cause) {
    this(Phase.RUNNING, false, reason, List.of(), cause);
  }

  private StatementException(
      Phase phase, boolean fromHive, String reason, List<Hint> hints, @Nullable Throwable cause) {
    super(
        String.join(
            "\n", Stream.concat(Stream.of(reason), hints.stream().map(Hint::inJava)).toList()),
        cause);
    this.phase = phase;
    this.fromHive = fromHive;
    this.reason = reason;
    this.hints = hints;
  }

  /** A failure in Hive's words. */
  public static StatementException fromHive(Phase phase, String reason, @Nullable Throwable cause) {
    return new StatementException(phase, true, reason, List.of(), cause);
  }

  /** A failure as HiveServer2 words it. */
  public static StatementException fromHive(String message, @Nullable Throwable cause) {
    String reason = OPENING.matcher(message).replaceFirst("");
    Matcher compiler = COMPILER.matcher(reason);
    if (!compiler.lookingAt()) {
      return fromHive(Phase.RUNNING, reason, cause);
    }
    return fromHive(
        compiler.group(1).equals("Parse") ? Phase.PARSING : Phase.PLANNING, reason, cause);
  }

  /** Returns this failure with one more piece of advice. */
  public StatementException withHint(Hint hint) {
    List<Hint> more = Stream.concat(hints.stream(), Stream.of(hint)).toList();
    return new StatementException(phase, fromHive, reason, more, getCause());
  }

  /** Returns this failure with a fuller reason, and the cause that it was taken from. */
  public StatementException withReason(String fuller, @Nullable Throwable cause) {
    return new StatementException(phase, fromHive, fuller, hints, cause);
  }

  public Phase phase() {
    return phase;
  }

  /** Whether the reason is Hive's, and not Skep's. */
  public boolean isFromHive() {
    return fromHive;
  }

  /**
   * The reason without the hints. Any {@code line L:C} in it counts within the statement after
   * substitution, and for a failed job it holds the exception that the task threw.
   */
  public String reason() {
    return reason;
  }

  public List<Hint> hints() {
    return hints;
  }
}
