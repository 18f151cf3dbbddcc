package dev.skep.templates.internal.python;

import java.util.function.Supplier;

/** A function that a template may call. */
public interface Callable {
  Object call(Arguments arguments);

  /** Returns a function that takes no arguments. */
  static Callable of(Supplier<Object> result) {
    return arguments -> {
      var unused = arguments.named();
      return result.get();
    };
  }
}
