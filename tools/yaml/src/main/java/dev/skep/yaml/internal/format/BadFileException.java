package dev.skep.yaml.internal.format;

/** A test file cannot be found or read. Where there is a file and line, the message starts so. */
public final class BadFileException extends IllegalArgumentException {
  private static final long serialVersionUID = 1L;

  public BadFileException(String message) {
    super(message);
  }
}
