package dev.skep.templates.internal.jinja;

/** A template uses a name, an attribute or an item that does not exist. */
final class UndefinedException extends IllegalArgumentException {
  private static final long serialVersionUID = 1L;

  private final String name;
  private final boolean variable;

  /** Takes the name as the template writes it, and whether a test could define it. */
  UndefinedException(String name, boolean variable) {
    super(
        variable
            ? "The template uses " + name + ", which is not defined"
            : "The template uses " + name + ", which does not exist, or which Skep does not have");
    this.name = name;
    this.variable = variable;
  }

  String name() {
    return name;
  }

  boolean isVariable() {
    return variable;
  }
}
