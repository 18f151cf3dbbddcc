package dev.skep.table.internal.value;

import static java.util.regex.Pattern.CASE_INSENSITIVE;

import java.text.ParsePosition;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.Month;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.DateTimeParseException;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.Temporal;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads a date, with or without a time of day and a zone, in every form that has one meaning. */
final class DateText {

  private static final String DAY = "(?<day>\\d\\d?)(?:st|nd|rd|th)?";
  private static final List<Pattern> CLEAR_DATES =
      List.of(
          date("(?<year>\\d{4}|[+-]\\d{4,9})([-/.])(?<month>\\d\\d?|[a-z]{3,9})\\2" + DAY),
          date(DAY + "\\.?[-/ ]?(?<month>[a-z]{3,9})\\.?,?[-/ ]?(?<year>\\d{4})"),
          date("(?<month>[a-z]{3,9})\\.?[-/ ]" + DAY + "(?:, ?|[-/ ])(?<year>\\d{4})"),
          date("(?<year>(?:19|20)\\d\\d)(?<month>\\d\\d)(?<day>\\d\\d)"));
  private static final Pattern YEAR_LAST = date("(\\d\\d?)([-/.])(\\d\\d?)\\2(\\d{4}|\\d\\d)");
  private static final Pattern TIME =
      Pattern.compile(
          "(?:T|,?\\h++)(?<hour>\\d\\d?):(?<minute>\\d\\d)"
              + "(?::(?<second>\\d\\d)(?:[.,](?<fraction>\\d{1,9}))?)?"
              + "\\h*+(?<half>[AP]M\\b)?\\h*+(?<zone>[a-z+-]\\S*+)?",
          CASE_INSENSITIVE);

  private final @Nullable String pattern;
  private final @Nullable DateTimeFormatter stated;

  DateText(@Nullable String pattern) {
    this.pattern = pattern;
    this.stated = pattern == null ? null : formatter(pattern);
  }

  /** Returns a {@link LocalDateTime}, or a {@link ZonedDateTime} if the text has a zone. */
  Temporal read(String written) {
    String text = Spaces.trim(written);
    try {
      Temporal time = stated == null ? readSql(text) : readStated(stated, text);
      return time != null ? time : readUnstated(text);
    } catch (DateTimeException e) {
      throw new ConversionException("there is no such date or time (" + e.getMessage() + ")");
    }
  }

  /** Quickly reads the usual forms, 2024-02-29 and 2024-02-29 10:00:00, or else returns null. */
  private static @Nullable Temporal readSql(String text) {
    String shape = text.length() == 10 ? "0000-00-00" : "0000-00-00 00:00:00";
    if (text.length() != shape.length()) {
      return null;
    }
    int[] parts = new int[6];
    int part = 0;
    for (int i = 0; i < shape.length(); i++) {
      char c = text.charAt(i);
      if (shape.charAt(i) == '0' && c >= '0' && c <= '9') {
        parts[part] = parts[part] * 10 + (c - '0');
      } else if (shape.charAt(i) == c) {
        part++;
      } else {
        return null;
      }
    }
    return LocalDateTime.of(parts[0], parts[1], parts[2], parts[3], parts[4], parts[5]);
  }

  private @Nullable Temporal readStated(DateTimeFormatter formatter, String text) {
    ParsePosition position = new ParsePosition(0);
    TemporalAccessor parsed;
    try {
      parsed = formatter.parse(text, position);
    } catch (DateTimeParseException e) {
      if (e.getCause() instanceof DateTimeException impossible) {
        throw impossible;
      }
      return null;
    }
    LocalDate date = parsed.query(TemporalQueries.localDate());
    LocalTime time = parsed.query(TemporalQueries.localTime());
    ZoneId zone = parsed.query(TemporalQueries.zone());
    if (date == null || (time == null && parsed.isSupported(ChronoField.MINUTE_OF_HOUR))) {
      throw new ConversionException(
          "the pattern '%s' leaves it open; write yyyy for the year, MM the month, dd the day, HH the hour"
              .formatted(pattern));
    }
    String rest = text.substring(position.getIndex());
    if (time == null) {
      return withTime(date, rest);
    }
    if (!rest.isEmpty()) {
      return null;
    }
    return zone == null ? date.atTime(time) : date.atTime(time).atZone(zone);
  }

  private Temporal readUnstated(String text) {
    for (Pattern form : CLEAR_DATES) {
      Matcher date = form.matcher(text);
      if (date.lookingAt()) {
        int month = month(date.group("month"));
        return withTime(
            LocalDate.of(number(date, "year"), month, number(date, "day")),
            text.substring(date.end()));
      }
    }
    if (pattern != null) {
      throw new ConversionException("it does not fit the pattern '" + pattern + "'");
    }
    Matcher date = YEAR_LAST.matcher(text);
    if (!date.lookingAt()) {
      throw new ConversionException("it is not a date such as 2024-02-29" + advice("dd/MM/yyyy"));
    }
    return withTime(readYearLast(date), text.substring(date.end()));
  }

  private static LocalDate readYearLast(Matcher date) {
    int first = Integer.parseInt(date.group(1));
    int second = Integer.parseInt(date.group(3));
    String dayFirst = String.join(date.group(2), "dd", "MM", "y".repeat(date.group(4).length()));
    if (date.group(4).length() == 2) {
      throw new ConversionException(
          "it is ambiguous, as the year has two digits" + advice(dayFirst));
    }
    if (first != second && first <= 12 && second <= 12) {
      throw new ConversionException(
          "it is ambiguous, as day or month may come first" + advice(dayFirst));
    }
    int year = Integer.parseInt(date.group(4));
    return LocalDate.of(year, Math.min(first, second), Math.max(first, second));
  }

  private static Temporal withTime(LocalDate date, String text) {
    if (text.isEmpty()) {
      return date.atStartOfDay();
    }
    Matcher time = TIME.matcher(text);
    if (!time.matches()) {
      throw new ConversionException(
          "what follows the date is not a time such as 10:00:00.123456789");
    }
    int hour = number(time, "hour");
    if (time.group("half") != null) {
      hour = ChronoField.CLOCK_HOUR_OF_AMPM.checkValidIntValue(hour) % 12;
      hour += time.group("half").equalsIgnoreCase("PM") ? 12 : 0;
    }
    LocalDateTime local =
        date.atTime(
            hour, number(time, "minute"), number(time, "second"), nanos(time.group("fraction")));
    String zone = time.group("zone");
    return zone == null ? local : local.atZone(ZoneId.of(zone));
  }

  /** The nanoseconds that up to nine decimals of a second stand for. */
  static int nanos(@Nullable String decimals) {
    return decimals == null ? 0 : Integer.parseInt(decimals + "0".repeat(9 - decimals.length()));
  }

  private static int month(String text) {
    if (Character.isDigit(text.charAt(0))) {
      return Integer.parseInt(text);
    }
    for (Month month : Month.values()) {
      if (month.name().startsWith(text.toUpperCase(Locale.ROOT))) {
        return month.getValue();
      }
    }
    throw new ConversionException("'" + text + "' is not the English name of a month");
  }

  private static int number(Matcher matcher, String group) {
    return matcher.group(group) == null ? 0 : Integer.parseInt(matcher.group(group));
  }

  private static String advice(String pattern) {
    return "; state the format option datePattern, such as \"" + pattern + "\"";
  }

  private static Pattern date(String regex) {
    return Pattern.compile(regex + "(?!\\d)", CASE_INSENSITIVE);
  }

  private static DateTimeFormatter formatter(String pattern) {
    return new DateTimeFormatterBuilder()
        .parseCaseInsensitive()
        // Whoever states dd/MM/yyyy means 3/4/2024 too.
        .appendPattern(pattern.replaceAll("(?<![A-Za-z])([dMHh])\\1(?![A-Za-z])", "$1"))
        // Strict resolving, which refuses 30 February, needs an era beside yyyy.
        .parseDefaulting(ChronoField.ERA, 1)
        .toFormatter(Locale.ENGLISH)
        .withResolverStyle(ResolverStyle.STRICT);
  }
}
