package dev.skep.script;

import dev.skep.script.Hint.Audience;
import org.jspecify.annotations.Nullable;

/** A script cannot be run. The message gives the file and line, the reason and a caret. */
public final class ScriptException extends IllegalArgumentException {
  private static final long serialVersionUID = 1L;

  private final transient Failure failure;

  public ScriptException(Failure failure, @Nullable Throwable cause) {
    this(failure, cause, Audience.JAVA);
  }

  /** Blames {@code statement} as a whole. */
  public ScriptException(Statement statement, String reason) {
    this(Failure.reading(statement.placeOf(0), reason), null);
  }

  /** Reports a fault that has no one place in a script. */
  public ScriptException(String message, @Nullable Throwable cause) {
    this(Failure.reading(null, message), cause);
  }

  private ScriptException(Failure failure, @Nullable Throwable cause, Audience audience) {
    super(failure.describe(audience), cause);
    this.failure = failure;
  }

  /** Returns the parts of which the message is made. */
  public Failure failure() {
    return failure;
  }

  /** Returns the same exception, with advice that {@code audience} can follow. */
  public ScriptException wordedFor(Audience audience) {
    ScriptException worded = new ScriptException(failure, getCause(), audience);
    worded.setStackTrace(getStackTrace());
    for (Throwable note : getSuppressed()) {
      worded.addSuppressed(note);
    }
    return worded;
  }
}
