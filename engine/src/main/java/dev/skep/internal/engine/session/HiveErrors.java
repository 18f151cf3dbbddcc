package dev.skep.internal.engine.session;

import dev.skep.hadoop.internal.Lease;
import dev.skep.internal.engine.workarounds.LateJobFailure;
import dev.skep.internal.sandbox.Result;
import dev.skep.internal.sandbox.StatementException;
import dev.skep.internal.version.HiveCalls;
import java.io.IOException;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.hive.service.cli.HiveSQLException;

/** Gives a statement's failure the cause that Hive leaves out of its message. */
public final class HiveErrors {

  private HiveErrors() {}

  /** The failure that Hive reported, given what it printed meanwhile. */
  static StatementException of(HiveSQLException failure, String printed) {
    StatementException told =
        StatementException.fromHive(String.valueOf(failure.getMessage()), failure);
    if (!told.reason().equals("null")) {
      return told;
    }
    return told.withReason(
        printed.isBlank() ? "The command failed, and Hive gives no reason" : printed.strip(),
        failure);
  }

  /** Runs a statement. A refused write fails it even where Hive swallows the refusal. */
  public static Result explained(Lease hadoop, Supplier<Result> statement) {
    Result result;
    try {
      result = statement.get();
    } catch (StatementException e) {
      Optional<Throwable> inTask = taskFailure(hadoop, e);
      throwIfRefused(hadoop);
      throw withRootCause(e, inTask.orElse(e.getCause() == null ? e : e.getCause()));
    }
    throwIfRefused(hadoop);
    // Hive recovered from this one, so it must not be blamed for a later failure.
    Optional<Throwable> unused = hadoop.takeTaskFailure();
    return result;
  }

  private static Optional<Throwable> taskFailure(Lease hadoop, StatementException failure) {
    Optional<Throwable> thrown = hadoop.takeTaskFailure();
    if (thrown.isEmpty() && failure.reason().endsWith("MapRedTask")) {
      LateJobFailure.await();
      return hadoop.takeTaskFailure();
    }
    return thrown;
  }

  private static void throwIfRefused(Lease hadoop) {
    IOException refusal = hadoop.takeRefusal().orElse(null);
    if (refusal != null) {
      throw new StatementException(String.valueOf(refusal.getMessage()), refusal);
    }
  }

  private static StatementException withRootCause(StatementException failure, Throwable cause) {
    String reason = failure.reason();
    Throwable root = ExceptionUtils.getRootCause(cause);
    boolean told =
        root instanceof HiveSQLException
            || HiveCalls.isStatementReport(root)
            || reason.contains(
                root.getMessage() == null ? root.getClass().getSimpleName() : root.getMessage());
    boolean whileRunning =
        !reason.contains("SemanticException") && !reason.contains("ParseException");
    return failure.withReason(
        told || !whileRunning ? reason : reason + "\nCaused by: " + root, cause);
  }
}
