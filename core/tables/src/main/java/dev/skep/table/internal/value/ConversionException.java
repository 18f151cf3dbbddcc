package dev.skep.table.internal.value;

/** Why a value does not convert. {@link Converter} adds the place, the column and the type. */
final class ConversionException extends RuntimeException {

  private static final long serialVersionUID = 1;

  ConversionException(String reason) {
    super(reason, null, false, false);
  }
}
