package dev.skep.internal.shell;

import java.util.Locale;

/** Reads switches, without taking a misspelt one for "off". */
public final class Flags {
  private Flags() {}

  /** Returns the switch's value. An empty one, as {@code -Dname} gives, is on. */
  public static boolean parse(String name, String value) {
    return switch (value.strip().toLowerCase(Locale.ROOT)) {
      case "true", "" -> true;
      case "false" -> false;
      default ->
          throw new IllegalArgumentException(
              "%s is '%s'. Set it to true or false.".formatted(name, value));
    };
  }
}
