package dev.skep.cli.options;

import java.math.BigDecimal;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads a number from 0 to 100, with or without a percent sign. */
public final class Percent implements ITypeConverter<BigDecimal> {

  @Override
  public BigDecimal convert(String text) {
    if (!text.matches("(100(\\.0+)?|\\d{1,2}(\\.\\d+)?)%?")) {
      throw new TypeConversionException("'" + text + "' is not a percentage from 0 to 100");
    }
    return new BigDecimal(text.replace("%", ""));
  }
}
