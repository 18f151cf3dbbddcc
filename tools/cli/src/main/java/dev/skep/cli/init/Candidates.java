package dev.skep.cli.init;

import dev.skep.table.internal.value.ValueText;
import dev.skep.table.schema.ColumnType;
import dev.skep.table.schema.ColumnType.Primitive;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The values that are worth a try in a cell, given the other values in a condition. */
final class Candidates {
  private static final int MAX = 60;
  private static final Pattern NUMBER = Pattern.compile("-?\\d{1,30}(\\.\\d{1,30}(E-?\\d{1,2})?)?");

  /** A time, or as much of one as a year. */
  private static final Pattern MOMENT =
      Pattern.compile(
          "([12]\\d{3})(?:[-/]?(\\d\\d)(?:[-/]?(\\d\\d)(?:[ T](\\d\\d):(\\d\\d):(\\d\\d).*)?)?)?");

  private static final Pattern REGEX_ATOM =
      Pattern.compile(
          "(\\[\\^?(?:\\\\.|[^]])+]|\\\\.|[^\\[()^$|*+?{])(?:\\{(\\d{1,2})[^}]*}|[*+?])?");

  private Candidates() {}

  /**
   * The likeliest first, and NULL last.
   *
   * @param constants the values of the condition's constants
   * @param others the values of its other cells
   */
  static List<@Nullable String> of(
      Cell cell, ValueKind kind, List<String> constants, List<String> others) {
    Set<String> found = new LinkedHashSet<>();
    List<String> all = Stream.concat(constants.stream(), others.stream()).toList();
    List<BigDecimal> numbers =
        all.stream().filter(NUMBER.asMatchPredicate()).map(BigDecimal::new).toList();
    List<LocalDateTime> times = times(all, numbers);
    switch (kind) {
      case FLAG -> found.addAll(List.of("true", "false"));
      case DATE -> times.forEach(time -> found.add(time.toLocalDate().toString()));
      case TIME -> times.forEach(time -> found.add(ValueText.plain(time)));
      case EPOCH ->
          times.stream()
              .map(time -> time.toEpochSecond(ZoneOffset.UTC))
              .forEach(seconds -> found.addAll(List.of(seconds.toString(), seconds + "000")));
      default -> {}
    }
    // An average that another row is compared with takes in that row too, so a near miss is not
    // enough.
    others.stream()
        .filter(NUMBER.asMatchPredicate())
        .forEach(
            other ->
                found.add(
                    new BigDecimal(other)
                        .abs()
                        .add(BigDecimal.ONE)
                        .movePointRight(2)
                        .toPlainString()));
    if (kind == ValueKind.TEXT) {
      constants.stream()
          .filter(text -> text.contains("%"))
          .forEach(text -> found.add(text.replaceAll("^%|%$", "").replace('%', ' ')));
    }
    found.addAll(all);
    for (BigDecimal number : numbers) {
      Stream.of(
              BigDecimal.ONE, BigDecimal.ONE.negate(), number.ulp(), number.ulp().negate(), number)
          .forEach(step -> found.add(number.add(step).toPlainString()));
    }
    if (ValueKind.of(cell.type()) == ValueKind.TEXT) {
      all.forEach(text -> found.addAll(texts(text, numbers)));
    }
    found.addAll(List.of("0", "2", "-1", "1000", "", "other"));
    boolean isCount = cell.slot().equals(MadeUpValues.ROW_COUNT);
    List<@Nullable String> candidates = new ArrayList<>();
    found.stream()
        .filter(
            value ->
                isCount
                    ? value.matches("[1-9]\\d?")
                    : cell.tied().stream().allMatch(one -> fits(value, one.type())))
        .limit(MAX)
        .forEach(candidates::add);
    if (!isCount) {
      candidates.add(null);
    }
    return candidates;
  }

  private static List<String> texts(String text, List<BigDecimal> numbers) {
    List<String> texts =
        new ArrayList<>(
            List.of(
                text.replace("%", "").replace('_', 'x'),
                matching(text),
                text + "x",
                "x" + text + "x"));
    for (BigDecimal number : numbers) {
      // The number may be a length, or the start of a substring.
      int length = number.min(BigDecimal.valueOf(40)).max(BigDecimal.ONE).intValue();
      texts.addAll(
          List.of("x".repeat(length - 1) + text, "x".repeat(length), "x".repeat(length + 1)));
    }
    return texts;
  }

  /** A text that a simple regular expression matches. */
  private static String matching(String regex) {
    String firstChoices = regex.replaceAll("\\(\\?(i\\)|:)", "").replaceAll("\\|[^)]*", "");
    StringBuilder text = new StringBuilder();
    for (MatchResult atom : REGEX_ATOM.matcher(firstChoices).results().toList()) {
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

  /** The times among the values, and those near them. A number may be days, a month or an hour. */
  private static List<LocalDateTime> times(List<String> values, List<BigDecimal> numbers) {
    List<LocalDateTime> given = new ArrayList<>();
    values.forEach(value -> moment(value).ifPresent(given::add));
    given.add(MadeUpValues.NOW);
    List<LocalDateTime> times = new ArrayList<>(given);
    given.forEach(time -> times.addAll(List.of(time.plusDays(1), time.minusDays(1))));
    for (BigDecimal number : numbers.stream().filter(one -> one.abs().intValue() < 1000).toList()) {
      int count = number.abs().intValue();
      given.forEach(
          time ->
              times.addAll(
                  List.of(
                      time.minusDays(count), time.minusDays(count + 1), time.plusDays(count + 1))));
      LocalDateTime newYear = MadeUpValues.NOW.toLocalDate().withDayOfYear(1).atStartOfDay();
      times.addAll(
          List.of(
              newYear.plusMonths(count - 1),
              newYear.plusDays(count - 1),
              newYear.plusHours(count)));
    }
    times.addAll(List.of(MadeUpValues.NOW.minusYears(1), MadeUpValues.NOW.minusYears(40)));
    return times;
  }

  private static Optional<LocalDateTime> moment(String value) {
    Matcher parts = MOMENT.matcher(value);
    if (!parts.matches()) {
      return Optional.empty();
    }
    int[] n =
        IntStream.rangeClosed(1, 6)
            .map(i -> parts.group(i) != null ? Integer.parseInt(parts.group(i)) : i <= 3 ? 1 : 0)
            .toArray();
    try {
      return Optional.of(LocalDateTime.of(n[0], n[1], n[2], n[3], n[4], n[5]));
    } catch (DateTimeException e) {
      return Optional.empty();
    }
  }

  private static boolean fits(String value, ColumnType type) {
    return switch (ValueKind.of(type)) {
      case WHOLE, EPOCH ->
          value.matches("-?\\d+") && new BigDecimal(value).toBigInteger().bitLength() < bits(type);
      case FRACTION ->
          NUMBER.matcher(value).matches()
              && fitsDecimal(new BigDecimal(value).stripTrailingZeros(), type);
      case DATE -> value.matches("\\d{4}-\\d\\d-\\d\\d") && moment(value).isPresent();
      case TIME ->
          value.matches("\\d{4}-\\d\\d-\\d\\d \\d\\d:\\d\\d:\\d\\d") && moment(value).isPresent();
      case FLAG -> value.matches("true|false");
      case TEXT ->
          !MadeUpValues.isNested(type)
              && value.length() <= MadeUpValues.maxLength(type)
              && !value.matches("(?s).*(\\p{Cntrl}|[${]\\{).*");
    };
  }

  private static boolean fitsDecimal(BigDecimal value, ColumnType type) {
    return !(type instanceof ColumnType.DecimalType decimal)
        || (value.scale() <= decimal.scale()
            && value.precision() - value.scale() <= decimal.precision() - decimal.scale());
  }

  private static int bits(ColumnType type) {
    return type == Primitive.TINYINT
        ? 8
        : type == Primitive.SMALLINT ? 16 : type == Primitive.INT ? 32 : 64;
  }
}
