package dev.skep.table.internal.read;

/**
 * A row has fewer cells than there are columns, for which HiveRunner suites expect another type.
 */
public final class ShortRowException extends IllegalArgumentException {

  private static final long serialVersionUID = 1;

  ShortRowException(String message) {
    super(message);
  }
}
