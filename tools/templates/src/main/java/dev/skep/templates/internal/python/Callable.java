package dev.skep.templates.internal.python;

import java.util.function.Function;
import java.util.function.Supplier;

/** A function that a template may call. */
public interface Callable {
  Object call(Arguments arguments);

  /** Returns a function that takes no arguments. */
  static Callable of(Supplier<Object> result) {
    return arguments -> {
      arguments.requireNone();
      return result.get();
    };
  }

  /** Returns a function that takes one string, by position or under this name. */
  static Callable ofText(String parameter, Function<String, Object> result) {
    return arguments -> result.apply(arguments.named(parameter).text(parameter));
  }
}
