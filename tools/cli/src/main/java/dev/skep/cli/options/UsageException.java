package dev.skep.cli.options;

/** The arguments name something that the command cannot work with. */
public final class UsageException extends IllegalArgumentException {
  private static final long serialVersionUID = 1L;

  public UsageException(String message) {
    super(message);
  }
}
