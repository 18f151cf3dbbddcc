package dev.skep.internal.engine;

import dev.skep.hadoop.internal.Lease;
import dev.skep.internal.sandbox.Result;
import dev.skep.internal.sandbox.StatementException;
import java.io.IOException;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** Gives a statement's failure the cause that Hive leaves out of its message. */
final class Failures {

  private Failures() {}

  /** Runs a statement. A refused write fails it even where Hive swallows the refusal. */
  static Result explained(Lease hadoop, Supplier<Result> statement) {
    Result result;
    try {
      result = statement.get();
    } catch (StatementException e) {
      Optional<Throwable> inTask = hadoop.takeTaskFailure();
      throwIfRefused(hadoop);
      throw withRootCause(e, inTask.orElse(e.getCause() == null ? e : e.getCause()));
    }
    throwIfRefused(hadoop);
    // Hive recovered from this one, so it must not be blamed for a later failure.
    Optional<Throwable> unused = hadoop.takeTaskFailure();
    return result;
  }

  private static void throwIfRefused(Lease hadoop) {
    IOException refusal = hadoop.takeRefusal().orElse(null);
    if (refusal != null) {
      throw new StatementException(String.valueOf(refusal.getMessage()), refusal);
    }
  }

  private static StatementException withRootCause(StatementException failure, Throwable cause) {
    String reason = String.valueOf(failure.getMessage());
    Throwable root = ExceptionUtils.getRootCause(cause);
    boolean told =
        reason.contains(
            root.getMessage() == null ? root.getClass().getSimpleName() : root.getMessage());
    boolean whileRunning =
        !reason.contains("SemanticException") && !reason.contains("ParseException");
    return new StatementException(
        told || !whileRunning ? reason : reason + "\nCaused by: " + root, cause);
  }
}
