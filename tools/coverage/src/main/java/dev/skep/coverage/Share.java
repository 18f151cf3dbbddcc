package dev.skep.coverage;

import java.math.BigDecimal;
import java.util.Optional;

/** How many of some things are covered, or how many mutants are noticed. */
public record Share(long covered, long total) {

  public double percent() {
    return total == 0 ? 100 : 100.0 * covered / total;
  }

  /** Rounded down, so that only all of it is 100%. */
  public String asPercent() {
    long tenths = total == 0 ? 0 : 1000 * covered / total;
    return total == 0 ? "-" : tenths / 10 + "." + tenths % 10 + "%";
  }

  /** Says that it is below a minimum, if it is. A share of nothing meets only a minimum of 0. */
  public Optional<String> shortfall(String measure, BigDecimal minimum) {
    BigDecimal needed = minimum.multiply(BigDecimal.valueOf(Math.max(1, total)));
    if (BigDecimal.valueOf(100 * covered).compareTo(needed) >= 0) {
      return Optional.empty();
    }
    return Optional.of(
        total == 0
            ? "There is no %s to hold against the minimum of %s%%.".formatted(measure, minimum)
            : "The %s of %s is below the minimum of %s%%."
                .formatted(measure, asPercent(), minimum));
  }

  @Override
  public String toString() {
    return total == 0 ? "-" : covered + "/" + total;
  }
}
