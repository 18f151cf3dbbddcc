package dev.skep.internal.engine.session;

import dev.skep.hadoop.internal.Lease;
import dev.skep.internal.engine.adapter.HiveAdapter;
import dev.skep.internal.engine.workarounds.LateJobFailure;
import dev.skep.internal.sandbox.Result;
import dev.skep.internal.sandbox.StatementException;
import java.io.IOException;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.hive.service.cli.HiveSQLException;

/** Gives a statement's failure the cause that Hive leaves out of its message. */
public final class HiveErrors {

  private static final int MAX_SHOWN = 4_000;

  /** How Hadoop's shell reports what a file system cannot do. */
  private static final Pattern UNSUPPORTED = Pattern.compile("(-\\w+): Fatal internal error");

  private HiveErrors() {}

  /**
   * The failure that Hive reported.
   *
   * @param printed what it printed meanwhile on the session's error stream
   * @param diverted what it, or a program that it ran, printed on {@code System.err}
   */
  static StatementException of(HiveSQLException failure, String printed, String diverted) {
    StatementException told =
        StatementException.fromHive(String.valueOf(failure.getMessage()), failure);
    if (!told.reason().equals("null")) {
      return diverted.isBlank()
          ? told
          : told.withReason(told.reason() + "\n" + endOf(diverted), failure);
    }
    Matcher unsupported = UNSUPPORTED.matcher(diverted);
    if (unsupported.lookingAt()) {
      return new StatementException(
          "The test's file system cannot do dfs " + unsupported.group(1), failure);
    }
    String said =
        (printed + diverted).split("\\RUsage: hadoop fs \\[generic options]\\R", 2)[0].strip();
    return told.withReason(
        said.isEmpty() ? "The command failed, and Hive gives no reason" : said, failure);
  }

  /** A program says last why it failed. */
  private static String endOf(String standardError) {
    return standardError
        .substring(Math.max(0, standardError.length() - MAX_SHOWN))
        .strip()
        .replaceAll("(?m)^", "stderr: ");
  }

  /** Runs a statement. A refused write fails it even where Hive swallows the refusal. */
  public static Result explained(Lease hadoop, Supplier<Result> statement) {
    Result result;
    var unusedEarlier = FunctionArguments.take();
    try {
      result = statement.get();
    } catch (StatementException e) {
      Optional<Throwable> inTask = taskFailure(hadoop, e);
      throwIfRefused(hadoop);
      StatementException explained =
          withRootCause(e, inTask.orElse(e.getCause() == null ? e : e.getCause()));
      FunctionArguments.take().ifPresent(line -> explained.addSuppressed(new Exception(line)));
      throw explained;
    }
    throwIfRefused(hadoop);
    // Hive recovered from this one, so it must not be blamed for a later failure.
    Optional<Throwable> unused = hadoop.takeTaskFailure();
    return result;
  }

  private static Optional<Throwable> taskFailure(Lease hadoop, StatementException failure) {
    Optional<Throwable> thrown = hadoop.takeTaskFailure();
    if (thrown.isEmpty()
        && failure.reason().lines().findFirst().orElse("").endsWith("MapRedTask")) {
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
            || HiveAdapter.installed().isStatementReport(root)
            || reason.contains(
                root.getMessage() == null ? root.getClass().getSimpleName() : root.getMessage());
    boolean whileRunning =
        !reason.contains("SemanticException") && !reason.contains("ParseException");
    return failure.withReason(
        told || !whileRunning ? reason : reason + "\nCaused by: " + root, cause);
  }
}
