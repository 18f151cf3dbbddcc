package dev.skep.templates.internal.python;

import java.util.function.Supplier;
import java.util.stream.Stream;

/** What filters such as {@code map} and {@code select} give. It works lazily, and only once. */
public final class Generator {
  private final String filter;
  private final Supplier<Stream<Object>> items;
  private boolean used;

  public Generator(String filter, Supplier<Stream<Object>> items) {
    this.filter = filter;
    this.items = items;
  }

  Stream<Object> stream() {
    if (used) {
      throw new IllegalArgumentException(
          "This uses %s a second time, when Jinja has used up its items".formatted(this));
    }
    used = true;
    return items.get();
  }

  @Override
  public String toString() {
    return "the generator from '%s' (add '| list' after that filter)".formatted(filter);
  }
}
