package dev.skep.script;

import org.jspecify.annotations.Nullable;

/** A script cannot be run. The message gives the file and line, the reason and a caret. */
public final class ScriptException extends IllegalArgumentException {
  private static final long serialVersionUID = 1L;

  /** Blames {@code statement} as a whole. */
  public ScriptException(Statement statement, String reason) {
    this(statement.placeOf(0).describe(reason), null);
  }

  /** Takes a message made by {@link Place#describe}. */
  public ScriptException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
