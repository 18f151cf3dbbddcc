package dev.skep.coverage.mutation;

import java.io.Serializable;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * What became of a mutant.
 *
 * @param killer the test that failed or ran too long, or null
 * @param reason its failure, or why the mutant does not count; else ""
 * @param runs how many tests were tried
 * @param time how long that took, with the runs that record a test or confirm its failure
 */
record MutantResult(
    Status status, @Nullable RepeatableTest killer, String reason, int runs, Duration time)
    implements Serializable {

  /** That of each mutant in a script that no test runs. */
  static final MutantResult IN_UNRUN_SCRIPT = of(Status.NOT_RUN, "no test runs this script");

  /** Where two tests give a mutant different results, the one that comes first here holds. */
  enum Status {
    REFUSED("CompileError"),
    KILLED("Killed"),
    TIMED_OUT("Timeout"),
    NOT_TRIED("Pending"),
    /** It counts as missed. The viewer would leave a {@code RuntimeError} out of its score. */
    UNDECIDED("Survived"),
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

  static MutantResult of(Status status, String reason) {
    return new MutantResult(status, null, reason, 0, Duration.ZERO);
  }

  MutantResult withKiller(RepeatableTest test) {
    return new MutantResult(status, test, reason, runs, time);
  }

  /** This result as that of one test. */
  MutantResult ofOneTestIn(Duration spent) {
    return new MutantResult(status, killer, reason, 1, spent);
  }

  /** The result after the tests of this and of {@code other}. */
  MutantResult and(MutantResult other) {
    MutantResult decisive = status.compareTo(other.status) <= 0 ? this : other;
    return new MutantResult(
        decisive.status,
        decisive.killer,
        decisive.reason,
        runs + other.runs,
        time.plus(other.time));
  }
}
