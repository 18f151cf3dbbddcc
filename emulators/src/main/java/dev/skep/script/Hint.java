package dev.skep.script;

/**
 * Skep's advice on a failure, worded for each kind of user.
 *
 * @param inJava for someone who writes the test in Java
 * @param withoutJava for someone who writes it in YAML or runs the command, so it names no method
 */
public record Hint(String inJava, String withoutJava) {
  /** Who reads a message. */
  public enum Audience {
    JAVA,
    YAML_OR_COMMAND
  }

  /** Returns advice that every user can follow as it stands. */
  public static Hint of(String text) {
    return new Hint(text, text);
  }

  public String textFor(Audience audience) {
    return audience == Audience.JAVA ? inJava : withoutJava;
  }
}
