package dev.skep.pig.internal.script;

import org.apache.pig.impl.logicalLayer.FrontendException;

/** A failure whose message names the place. It is of the type that PigUnit's users expect. */
public final class PigScriptException extends FrontendException {
  private static final long serialVersionUID = 1L;

  public PigScriptException(String message, Throwable cause) {
    super(message, cause);
  }

  /** Leaves out the error code that Pig would put before the message. */
  @Override
  @SuppressWarnings("OverrideThrowableToString") // Pig has overridden it.
  public String toString() {
    return getClass().getName() + ": " + getMessage();
  }
}
