package dev.skep.cli.init.model;

import static java.time.ZoneOffset.UTC;

import java.time.DateTimeException;
import java.time.LocalDateTime;
import java.time.YearMonth;
import java.time.format.DateTimeFormatter;
import java.util.Optional;
import java.util.regex.Pattern;

/** A time, and the form in which a value holds it. */
public record Moment(LocalDateTime time, ValueKind form) {
  private static final Pattern SEPARATOR = Pattern.compile("\\D");
  private static final DateTimeFormatter DIGITS = DateTimeFormatter.ofPattern("uuuuMMddHHmmss");

  /** Reads a date or a time in any of the forms that {@link ValueKind} knows. */
  public static Optional<Moment> parse(String text) {
    ValueKind form = ValueKind.ofValue(text).filter(ValueKind::isMoment).orElse(null);
    if (form == null) {
      return Optional.empty();
    }
    String digits =
        SEPARATOR.matcher(text).replaceAll("") + (form == ValueKind.MONTH ? "01000000" : "000000");
    try {
      return Optional.of(
          new Moment(
              form == ValueKind.EPOCH_SECONDS || form == ValueKind.EPOCH_MILLIS
                  ? LocalDateTime.ofEpochSecond(Long.parseLong(digits.substring(0, 10)), 0, UTC)
                  : LocalDateTime.parse(digits.substring(0, 14), DIGITS),
              form));
    } catch (DateTimeException e) {
      return Optional.empty();
    }
  }

  @Override
  public String toString() {
    return switch (form) {
      case EPOCH_SECONDS -> String.valueOf(time.toEpochSecond(UTC));
      case EPOCH_MILLIS -> time.toEpochSecond(UTC) + "000";
      case COMPACT_DATE -> DateTimeFormatter.BASIC_ISO_DATE.format(time);
      case MONTH -> YearMonth.from(time).toString();
      case DATE -> time.toLocalDate().toString();
      default -> DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(time).replace('T', ' ');
    };
  }
}
