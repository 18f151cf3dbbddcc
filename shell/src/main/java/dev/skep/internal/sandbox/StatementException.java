package dev.skep.internal.sandbox;

import org.jspecify.annotations.Nullable;

/**
 * Hive refused a statement or failed to run it. The message is Hive's own reason: any {@code line
 * L:C} in it counts within the statement after substitution, and for a failed job it holds the
 * exception that the task threw.
 */
public final class StatementException extends IllegalArgumentException {
  private static final long serialVersionUID = 1L;

  public StatementException(String reason, @Nullable Throwable cause) {
    super(reason, cause);
  }
}
