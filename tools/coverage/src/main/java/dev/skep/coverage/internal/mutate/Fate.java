package dev.skep.coverage.internal.mutate;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * What became of a mutant.
 *
 * @param killer the test that failed or ran too long, or null
 * @param reason its failure, or why the mutant does not count; else ""
 * @param runs how many tests were tried
 */
public record Fate(Status status, @Nullable RepeatableTest killer, String reason, int runs)
    implements Serializable {

  /** That of each mutant in a script that no test runs. */
  public static final Fate IN_UNRUN_SCRIPT = of(Status.NOT_RUN, "no test runs this script");

  /** Of two, the earlier one decides. */
  public enum Status {
    REFUSED("CompileError"),
    KILLED("Killed"),
    TIMED_OUT("Timeout"),
    UNDECIDED("RuntimeError"),
    SURVIVED("Survived"),
    NOT_RUN("NoCoverage"),
    HARMLESS("Ignored");

    private final String inSchema;

    Status(String inSchema) {
      this.inSchema = inSchema;
    }

    String inSchema() {
      return inSchema;
    }
  }

  public static Fate of(Status status, String reason) {
    return new Fate(status, null, reason, 0);
  }

  /** The fate after the tests of this and of {@code other}. */
  public Fate and(Fate other) {
    Fate decisive = status.compareTo(other.status) <= 0 ? this : other;
    return new Fate(decisive.status, decisive.killer, decisive.reason, runs + other.runs);
  }
}
