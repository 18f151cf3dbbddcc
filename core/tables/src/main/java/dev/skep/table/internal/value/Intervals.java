package dev.skep.table.internal.value;

import java.time.Duration;
import java.time.Period;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Hive's two kinds of interval, from and to the text that Hive prints. */
final class Intervals {

  private static final Pattern YEAR_MONTH = Pattern.compile("([+-]?)(\\d{1,9})-(0?\\d|1[01])");
  private static final Pattern DAY_TIME =
      Pattern.compile("([+-]?)(\\d{1,12}) (\\d\\d?):(\\d\\d?):(\\d\\d?)(?:\\.(\\d{1,9}))?");

  private Intervals() {}

  static Period toPeriod(Object value) {
    if (value instanceof Period period && period.equals(period.withDays(0))) {
      return period.normalized();
    }
    Matcher parts = match(YEAR_MONTH, value, "years and months, such as 1-6");
    Period period =
        Period.of(Integer.parseInt(parts.group(2)), Integer.parseInt(parts.group(3)), 0);
    return parts.group(1).equals("-") ? period.negated() : period;
  }

  static Duration toDuration(Object value) {
    if (value instanceof Duration duration) {
      return duration;
    }
    Matcher parts = match(DAY_TIME, value, "days and time, such as 2 10:30:00");
    Duration duration =
        Duration.ofDays(Long.parseLong(parts.group(2)))
            .plusHours(Long.parseLong(parts.group(3)))
            .plusMinutes(Long.parseLong(parts.group(4)))
            .plusSeconds(Long.parseLong(parts.group(5)))
            .plusNanos(DateText.nanos(parts.group(6)));
    return parts.group(1).equals("-") ? duration.negated() : duration;
  }

  static String print(Period period) {
    long months = Math.abs(period.toTotalMonths());
    return (period.toTotalMonths() < 0 ? "-" : "") + months / 12 + "-" + months % 12;
  }

  static String print(Duration duration) {
    Duration size = duration.abs();
    return String.format(
        Locale.ROOT,
        "%s%d %02d:%02d:%02d.%09d",
        duration.isNegative() ? "-" : "",
        size.toDays(),
        size.toHoursPart(),
        size.toMinutesPart(),
        size.toSecondsPart(),
        size.toNanosPart());
  }

  private static Matcher match(Pattern pattern, Object value, String what) {
    Matcher parts = pattern.matcher(Spaces.trim(value.toString()));
    if (!parts.matches()) {
      throw new ConversionException("it is not an interval of " + what);
    }
    return parts;
  }
}
