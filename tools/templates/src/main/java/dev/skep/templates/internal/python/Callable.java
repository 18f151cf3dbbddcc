package dev.skep.templates.internal.python;

/** A function that a template may call. */
public interface Callable {
  Object call(Arguments arguments);
}
