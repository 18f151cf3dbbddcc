package dev.skep.cli;

/** The arguments name something that the command cannot work with. */
final class UsageException extends IllegalArgumentException {
  private static final long serialVersionUID = 1L;

  UsageException(String message) {
    super(message);
  }
}
