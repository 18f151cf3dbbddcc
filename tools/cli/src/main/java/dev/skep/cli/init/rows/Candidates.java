package dev.skep.cli.init.rows;

import static java.time.temporal.ChronoUnit.DAYS;
import static java.time.temporal.ChronoUnit.HOURS;
import static java.time.temporal.ChronoUnit.MINUTES;
import static java.time.temporal.ChronoUnit.MONTHS;
import static java.time.temporal.ChronoUnit.SECONDS;
import static java.time.temporal.ChronoUnit.YEARS;

import dev.skep.cli.init.model.ValueKind;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The values that are worth a try in a slot, given what the script compares it with. */
final class Candidates {
  private static final Pattern NUMBER = Pattern.compile("-?\\d{1,30}(\\.\\d{1,30}(E-?\\d{1,2})?)?");

  private Candidates() {}

  /**
   * Values that may bring an expression to the value that it is compared with, or next to it. The
   * likeliest come first.
   *
   * @param current the slot's value
   * @param seen the expression's value, which is {@code current} if it is only the slot
   */
  static Stream<String> toward(ValueKind kind, String current, String seen, String other) {
    Optional<LocalDateTime> time = ValueKind.timeIn(current).filter(any -> kind.isMoment());
    if (time.isPresent()) {
      ValueKind form = ValueKind.ofValue(current).orElseThrow();
      // A date column takes what is no date only if the script itself names it.
      return Stream.concat(
          times(time.get(), seen, other).map(form::format),
          Stream.of(other).filter(any -> seen.equals(current)));
    } else if (isNumber(other) && isNumber(current) && isNumber(seen)) {
      return numbers(new BigDecimal(current), new BigDecimal(seen), new BigDecimal(other));
    } else if (other.matches("\\d\\d?") && isNumber(seen) && !current.contains(seen)) {
      // The number may be a length.
      return Stream.of(0, 1, -1)
          .map(step -> Math.max(0, Integer.parseInt(other) + step))
          .map(length -> (current + "x".repeat(length)).substring(0, length));
    }
    String text = other.matches(".*[%^$\\\\\\[*+|(].*") ? matching(other) : other;
    return Stream.of(
            seen.isEmpty() ? text : current.replace(seen, text), text, current + text, other)
        .filter(value -> !value.equals(current));
  }

  /** Values on both sides of the present one. */
  static Stream<String> around(ValueKind kind, String current) {
    Optional<LocalDateTime> time = ValueKind.timeIn(current).filter(any -> kind.isMoment());
    if (time.isPresent()) {
      ValueKind form = ValueKind.ofValue(current).orElseThrow();
      return Stream.of(-1, 1, -7, -31, -366).map(days -> form.format(time.get().plusDays(days)));
    } else if (isNumber(current)) {
      BigDecimal value = new BigDecimal(current);
      return Stream.of(
              value.add(BigDecimal.ONE),
              value.subtract(BigDecimal.ONE),
              value.movePointRight(1),
              BigDecimal.ZERO,
              value.negate())
          .limit(kind == ValueKind.IDENTIFIER || kind == ValueKind.TEXT ? 1 : 5)
          .map(BigDecimal::toPlainString);
    }
    return kind == ValueKind.FLAG ? Stream.of("false", "true") : Stream.of("other");
  }

  /** A gap between two numbers may be one of days, of months, and so on. */
  private static Stream<LocalDateTime> times(LocalDateTime current, String seen, String other) {
    Optional<LocalDateTime> to = ValueKind.timeIn(other);
    if (to.isPresent()) {
      Duration gap = Duration.between(ValueKind.timeIn(seen).orElse(current), to.get());
      return Stream.of(0, 1, -1)
          .flatMap(days -> Stream.of(current.plus(gap), to.get()).map(one -> one.plusDays(days)));
    } else if (!isNumber(seen) || !isNumber(other)) {
      return Stream.empty();
    }
    long gap = new BigDecimal(other).subtract(new BigDecimal(seen)).longValue();
    return Stream.of(DAYS, YEARS, MONTHS, HOURS, MINUTES, SECONDS)
        .filter(
            unit ->
                Math.abs(gap) < YEARS.getDuration().multipliedBy(120).dividedBy(unit.getDuration()))
        .flatMap(
            unit ->
                Stream.of(gap, -gap, gap + 1, -gap - 1, gap - 1, 1 - gap)
                    .map(steps -> current.plus(steps, unit)));
  }

  private static Stream<String> numbers(BigDecimal current, BigDecimal seen, BigDecimal other) {
    BigDecimal gap = other.subtract(seen);
    List<BigDecimal> targets = new ArrayList<>(List.of(current.add(gap)));
    if (seen.compareTo(current) != 0 && seen.signum() != 0) {
      targets.addAll(
          List.of(
              other,
              current.subtract(gap),
              current.multiply(other).divide(seen, MathContext.DECIMAL64)));
    }
    BigDecimal step = other.stripTrailingZeros().ulp().min(BigDecimal.ONE);
    for (BigDecimal target : List.copyOf(targets)) {
      targets.addAll(List.of(target.add(step), target.subtract(step)));
    }
    // An average or a total that the row is compared with takes in the row too.
    targets.addAll(List.of(other.movePointRight(1), other.movePointLeft(1)));
    return Stream.of(Math.max(2, step.scale() + 1), 0)
        .flatMap(scale -> targets.stream().map(one -> one.setScale(scale, RoundingMode.HALF_UP)))
        .map(number -> number.stripTrailingZeros().toPlainString());
  }

  /** A text that a pattern of LIKE matches, or a simple regular expression. */
  private static String matching(String pattern) {
    String atoms =
        pattern
            .replaceAll("^%|%$|\\(\\?(i\\)|:)|\\|[^)]*", "")
            .replaceAll("\\\\d|\\[\\\\?[0d][^]]*]", "1")
            .replaceAll("%|\\\\s", " ")
            .replaceAll("\\[\\^[^]]*]|\\\\[wS]", "x")
            .replaceAll("\\[\\\\?(.)[^]]*]", "$1");
    return Pattern.compile("(\\w)\\{(\\d\\d?)[^}]*}")
        .matcher(atoms)
        .replaceAll(found -> found.group(1).repeat(Integer.parseInt(found.group(2))))
        .replaceAll("\\\\(.)|\\.\\*|[()^$*+?]", "$1");
  }

  static boolean isNumber(String text) {
    return NUMBER.matcher(text).matches();
  }
}
