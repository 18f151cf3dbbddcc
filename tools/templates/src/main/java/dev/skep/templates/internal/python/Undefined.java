package dev.skep.templates.internal.python;

import dev.skep.script.Failure;
import dev.skep.script.Hint;
import dev.skep.script.ScriptException;
import java.util.function.Supplier;

/**
 * The value of a name that does not exist. As in Airflow, it can be passed on, and tested with
 * {@code defined} and {@code default}. Any other use throws the error.
 */
public record Undefined(Supplier<RuntimeException> error) {
  /** The value of an {@code if} with no {@code else}, which is false and prints as nothing. */
  public static final Undefined EMPTY = named("the value of an 'if' that has no 'else'");

  public static Undefined named(String name) {
    return new Undefined(() -> error(name));
  }

  public static RuntimeException error(String name, Hint... hints) {
    return new ScriptException(
        Failure.reading(null, "The template uses " + name + ", which is not defined", hints), null);
  }
}
