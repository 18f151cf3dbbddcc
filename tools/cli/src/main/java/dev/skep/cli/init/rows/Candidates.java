package dev.skep.cli.init.rows;

import static java.time.temporal.ChronoUnit.DAYS;
import static java.time.temporal.ChronoUnit.HOURS;
import static java.time.temporal.ChronoUnit.MINUTES;
import static java.time.temporal.ChronoUnit.MONTHS;
import static java.time.temporal.ChronoUnit.SECONDS;
import static java.time.temporal.ChronoUnit.YEARS;

import dev.skep.cli.init.model.Moment;
import dev.skep.cli.init.model.Slot;
import dev.skep.cli.init.model.ValueKind;
import dev.skep.table.schema.ColumnType;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The values that are worth a try in a slot, given what the script compares it with. */
final class Candidates {
  private static final Pattern NUMBER = Pattern.compile("-?\\d{1,30}(\\.\\d{1,30}(E-?\\d{1,2})?)?");

  private static final Pattern REGEX_ATOM =
      Pattern.compile(
          "(\\[\\^?(?:\\\\.|[^]])+]|\\\\.|[^\\[()^$|*+?{])(?:\\{(\\d{1,2})[^}]*}|[*+?])?");

  private Candidates() {}

  /**
   * Values that may bring an expression to the value that it is compared with, or next to it. The
   * likeliest come first.
   *
   * @param current the slot's value
   * @param seen the expression's value, which is {@code current} if it is only the slot
   */
  static List<String> toward(Slot slot, ValueKind kind, String current, String seen, String other) {
    List<String> found = new ArrayList<>();
    Optional<Moment> moment = Moment.parse(current).filter(any -> kind.isMoment());
    if (moment.isPresent()) {
      moments(moment.get(), seen, other)
          .forEach(time -> found.add(new Moment(time, moment.get().form()).toString()));
    } else if (isNumber(other) && isNumber(current) && isNumber(seen)) {
      numbers(slot, new BigDecimal(current), new BigDecimal(seen), new BigDecimal(other))
          .forEach(number -> found.add(number.toPlainString()));
    } else if (isNumber(other) && other.length() < 3 && !seen.equals(current) && isNumber(seen)) {
      // The number may be a length.
      int length = Math.abs(Integer.parseInt(other));
      Stream.of(length, length + 1, Math.max(0, length - 1))
          .forEach(size -> found.add((current + "x".repeat(size)).substring(0, size)));
    }
    if (!seen.isEmpty() && current.contains(seen) && (found.isEmpty() || !current.equals(seen))) {
      boolean isPattern = other.matches(".*[%^$\\\\\\[*+|(].*");
      for (String text : isPattern ? List.of(like(other), matching(other)) : List.of(other)) {
        found.add(0, current.replace(seen, text));
      }
    }
    if (found.isEmpty() || (kind == ValueKind.TEXT && !current.equals(seen))) {
      found.addAll(
          List.of(
              other.contains("%") ? like(other) : other, matching(other), current + like(other)));
    }
    // A date column takes what is no date only if the script itself names it.
    found.removeIf(
        value -> kind.isMoment() && !value.equals(other) && Moment.parse(value).isEmpty());
    return found.stream().distinct().filter(value -> fits(value, slot.type())).toList();
  }

  /** Values on both sides of the present one. */
  static List<String> around(Slot slot, ValueKind kind, String current) {
    Optional<Moment> moment = Moment.parse(current).filter(any -> kind.isMoment());
    Stream<String> found = Stream.of("other");
    if (moment.isPresent()) {
      found =
          Stream.of(-1, 1, -7, -31, -366)
              .map(
                  days ->
                      new Moment(moment.get().time().plusDays(days), moment.get().form())
                          .toString());
    } else if (isNumber(current)) {
      BigDecimal value = new BigDecimal(current);
      found =
          Stream.of(
                  value.add(BigDecimal.ONE),
                  value.subtract(BigDecimal.ONE),
                  value.multiply(BigDecimal.TEN),
                  BigDecimal.ZERO,
                  value.negate())
              .limit(kind == ValueKind.IDENTIFIER || kind == ValueKind.TEXT ? 1 : 5)
              .map(BigDecimal::toPlainString);
    } else if (kind == ValueKind.FLAG) {
      found = Stream.of("true", "false");
    }
    return found.filter(value -> fits(value, slot.type())).toList();
  }

  private static List<LocalDateTime> moments(Moment current, String seen, String other) {
    List<LocalDateTime> targets = new ArrayList<>();
    Optional<Moment> from = Moment.parse(seen);
    Optional<Moment> to = Moment.parse(other);
    boolean hasTime = current.form() != ValueKind.DATE && current.form() != ValueKind.COMPACT_DATE;
    if (to.isPresent()) {
      Duration gap = Duration.between(from.orElse(current).time(), to.get().time());
      targets.addAll(List.of(current.time().plus(gap), to.get().time()));
    } else if (isNumber(seen) && isNumber(other)) {
      long gap = new BigDecimal(other).subtract(new BigDecimal(seen)).longValue();
      for (ChronoUnit unit : List.of(DAYS, YEARS, MONTHS, HOURS, MINUTES, SECONDS)) {
        if ((hasTime || unit.isDateBased())
            && Math.abs(gap)
                < YEARS.getDuration().multipliedBy(120).dividedBy(unit.getDuration())) {
          for (long steps : List.of(gap, -gap, gap + 1, -gap - 1, gap - 1, 1 - gap)) {
            targets.add(current.time().plus(steps, unit));
          }
        }
      }
      return targets;
    }
    for (LocalDateTime target : List.copyOf(targets)) {
      targets.addAll(List.of(target.plusDays(1), target.minusDays(1)));
    }
    return targets;
  }

  private static Stream<BigDecimal> numbers(
      Slot slot, BigDecimal current, BigDecimal seen, BigDecimal other) {
    BigDecimal gap = other.subtract(seen);
    List<BigDecimal> targets = new ArrayList<>(List.of(current.add(gap)));
    if (seen.compareTo(current) != 0) {
      targets.addAll(List.of(other, current.subtract(gap)));
      if (seen.signum() != 0) {
        targets.add(current.multiply(other).divide(seen, MathContext.DECIMAL64));
      }
    }
    BigDecimal step = other.stripTrailingZeros().ulp().min(BigDecimal.ONE);
    int scale = fits("0.5", slot.type()) ? Math.max(2, step.scale() + 1) : 0;
    for (BigDecimal target : List.copyOf(targets)) {
      targets.addAll(List.of(target.add(step), target.subtract(step)));
    }
    // An average or a total that the row is compared with takes in the row too.
    targets.addAll(List.of(other.multiply(BigDecimal.TEN), other.movePointLeft(1)));
    return targets.stream()
        .map(one -> one.setScale(scale, RoundingMode.HALF_UP).stripTrailingZeros());
  }

  private static String like(String pattern) {
    return pattern.replaceAll("^%|%$", "").replace('%', ' ').replace("\\", "");
  }

  /** A text that a simple regular expression matches. */
  private static String matching(String regex) {
    String firstChoices = regex.replaceAll("\\(\\?(i\\)|:)", "").replaceAll("\\|[^)]*", "");
    StringBuilder text = new StringBuilder();
    for (MatchResult atom : REGEX_ATOM.matcher(firstChoices.replace("%", "")).results().toList()) {
      String written = atom.group(1);
      String one =
          written.contains("\\d")
              ? "1"
              : written.equals("\\s")
                  ? " "
                  : written.matches("\\.|\\\\[wS]|\\[\\^.*|\\[\\\\.*")
                      ? "x"
                      : written.length() > 1 ? written.substring(1, 2) : written;
      text.append(one.repeat(atom.group(2) == null ? 1 : Integer.parseInt(atom.group(2))));
    }
    return text.toString();
  }

  private static boolean isNumber(String text) {
    return NUMBER.matcher(text).matches();
  }

  /** Whether a column of this type holds the value as it is. */
  static boolean fits(String value, ColumnType type) {
    if (type instanceof ColumnType.DecimalType decimal) {
      BigDecimal number = isNumber(value) ? new BigDecimal(value).stripTrailingZeros() : null;
      return number != null
          && number.scale() <= decimal.scale()
          && number.precision() - number.scale() <= decimal.precision() - decimal.scale();
    }
    return switch (type.toString().replaceFirst("[( ].*", "")) {
      case "tinyint" -> isWhole(value, Byte.SIZE);
      case "smallint" -> isWhole(value, Short.SIZE);
      case "int" -> isWhole(value, Integer.SIZE);
      case "bigint" -> isWhole(value, Long.SIZE);
      case "float", "double" -> isNumber(value);
      case "boolean" -> value.matches("true|false");
      case "date" -> value.matches("\\d{4}-\\d\\d-\\d\\d") && Moment.parse(value).isPresent();
      case "timestamp" ->
          value.matches("\\d{4}-\\d\\d-\\d\\d.*") && Moment.parse(value).isPresent();
      case "string", "char", "varchar" ->
          value.length() <= maxLength(type) && !value.matches("(?s).*(\\p{Cntrl}|[${]\\{).*");
      default -> false;
    };
  }

  private static boolean isWhole(String value, int bits) {
    return value.matches("-?\\d+") && new BigDecimal(value).toBigInteger().bitLength() < bits;
  }

  static int maxLength(ColumnType type) {
    return type instanceof ColumnType.CharType fixed
        ? fixed.length()
        : type instanceof ColumnType.VarcharType varying ? varying.length() : Integer.MAX_VALUE;
  }
}
