package dev.skep.templates.internal.python;

import static dev.skep.templates.internal.python.Python.text;

import java.time.DayOfWeek;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Python's {@code datetime} or {@code date}.
 *
 * @param pendulum whether it is of Pendulum's classes, as Airflow's times are, which have more
 *     methods
 */
public record DateTime(ZonedDateTime time, Precision precision, boolean pendulum)
    implements PythonObject {

  /** How much of the time a value has. What it lacks is midnight, or UTC. */
  public enum Precision {
    DATE,
    NAIVE,
    ZONED
  }

  private static final String[] FIELDS = {
    "year", "month", "day", "hour", "minute", "second", "microsecond"
  };

  /** The class {@code datetime}, which can be called, and has {@code strptime}. */
  public static final class DatetimeClass implements Callable, PythonObject {
    @Override
    public Object call(Arguments given) {
      Arguments fields = given.named(FIELDS);
      // These three must be given.
      Stream.of(FIELDS).limit(3).forEach(fields::get);
      return new DateTime(LocalDate.EPOCH.atStartOfDay(ZoneOffset.UTC), Precision.NAIVE, false)
          .replace(fields);
    }

    @Override
    public Callable attribute(String name) {
      if (!name.equals("strptime")) {
        throw Python.unsupported("datetime." + name);
      }
      return given -> {
        Arguments arguments = given.unnamed("text", "format");
        return Strptime.parse(arguments.text("text"), arguments.text("format"));
      };
    }
  }

  private static final Pattern PENDULUM_TOKEN =
      Pattern.compile("\\[[^]\\[]*+]|([A-Za-z])\\1*+|[%\\\\\\[\\]]");
  private static final Map<String, String> PENDULUM_TOKENS =
      Map.of(
          "YYYY", "%Y", "YY", "%y", "MM", "%m", "M", "%-m", "DD", "%d", "D", "%-d", "HH", "%H",
          "mm", "%M", "ss", "%S", "T", "T");

  public DateTime {
    // Python ends at 9999, and its versions print earlier years than these in different ways.
    if (time.getYear() < 1000 || time.getYear() > 9999) {
      throw Python.unsupported("the year " + time.getYear());
    }
  }

  /** Returns one of Airflow's times. */
  public static DateTime inUtc(LocalDateTime time) {
    return new DateTime(
        time.truncatedTo(ChronoUnit.MICROS).atZone(ZoneOffset.UTC), Precision.ZONED, true);
  }

  /** Reads a date or a time in ISO's form. With no offset it is in UTC. */
  public static DateTime parse(String text) {
    String iso = text.contains(":") ? text.replace(' ', 'T') : text + "T00:00";
    return inUtc(
        DateTimeFormatter.ISO_DATE_TIME.parseBest(iso, OffsetDateTime::from, LocalDateTime::from)
                instanceof OffsetDateTime zoned
            ? zoned.withOffsetSameInstant(ZoneOffset.UTC).toLocalDateTime()
            : LocalDateTime.parse(iso));
  }

  public static DateTime from(Object value) {
    if (!(value instanceof DateTime time)) {
      throw Python.wrongType("a time", value);
    }
    return time;
  }

  String type() {
    return switch (precision) {
      case DATE -> "a date";
      case NAIVE -> "a time without a zone";
      case ZONED -> "a time with a zone";
    };
  }

  /** Does {@code +}, for which a day has 24 hours even where the clocks change. */
  public DateTime plus(TimeSpan span) {
    if (precision == Precision.DATE
        && !span.exact().equals(Duration.ofDays(span.exact().toDays()))) {
      throw Python.unsupported("the sum of a date and a part of a day");
    }
    // Pendulum splits such a difference into months and days, and adds those on the calendar.
    if (span.type() == TimeSpan.Type.INTERVAL
        && (span.exact().abs().toDays() > 27 || !time.getZone().getRules().isFixedOffset())) {
      throw Python.unsupported("this sum of a time and a difference. Use macros.timedelta");
    }
    LocalDateTime moved = time.toLocalDateTime().plusMonths(span.months());
    if (span.day() != 0) {
      moved = moved.withDayOfMonth(Math.min(span.day(), moved.toLocalDate().lengthOfMonth()));
    }
    return at(
        (span.type() == TimeSpan.Type.RELATIVEDELTA ? onClock(moved).time : time)
            .plus(span.exact()));
  }

  /** Does Pendulum's {@code add}, which follows the wall clock if it is given days or more. */
  private DateTime add(Arguments given, int sign) {
    String[] units = {
      "years", "months", "weeks", "days", "hours", "minutes", "seconds", "microseconds"
    };
    Arguments amounts = given.named(Arrays.copyOf(units, precision == Precision.DATE ? 4 : 8));
    TimeSpan span = TimeSpan.of(TimeSpan.Type.TIMEDELTA, amounts).times(sign);
    // Each amount must be a whole number, so all four are read.
    long dayUnits = Stream.of(units).limit(4).filter(unit -> amounts.integer(unit, 0) != 0).count();
    return dayUnits == 0
        ? plus(span)
        : onClock(time.toLocalDateTime().plusMonths(span.months()).plus(span.exact()));
  }

  TimeSpan since(DateTime earlier) {
    if (precision != earlier.precision) {
      throw new IllegalArgumentException(
          "Cannot compare or subtract %s and %s".formatted(type(), earlier.type()));
    }
    // Within one zone, Python compares the wall clocks.
    Duration exact =
        Duration.between(
            earlier.onClock(earlier.time.toLocalDateTime()).time,
            onClock(time.toLocalDateTime()).time);
    return new TimeSpan(
        pendulum || earlier.pendulum ? TimeSpan.Type.INTERVAL : TimeSpan.Type.TIMEDELTA,
        0,
        0,
        exact);
  }

  public String strftime(String format) {
    return Strftime.format(this, format);
  }

  public String isoformat(String separator) {
    if (precision == Precision.DATE) {
      return strftime("%Y-%m-%d");
    }
    return strftime("%Y-%m-%d")
        + separator
        + strftime(time.getNano() == 0 ? "%H:%M:%S" : "%H:%M:%S.%f")
        + strftime("%z").replaceAll("(?<=\\d\\d)(?=(\\d\\d)+$)", ":");
  }

  @Override
  public Object attribute(String name) {
    Object found = ofAnyDate(name);
    if (found == null && precision != Precision.DATE) {
      found = ofAnyTime(name);
    }
    if (found == null && pendulum) {
      found = ofPendulum(name);
    }
    if (found == null) {
      throw Members.lacks(this, name);
    }
    return found;
  }

  private @Nullable Object ofAnyDate(String name) {
    return switch (name) {
      case "year" -> time.getYear();
      case "month" -> time.getMonthValue();
      case "day" -> time.getDayOfMonth();
      case "strftime" -> Callable.ofText("format", this::strftime);
      case "isoformat" -> (Callable) given -> isoformat(separatorIn(given));
      case "weekday" -> Callable.of(() -> time.getDayOfWeek().getValue() - 1);
      case "isoweekday" -> Callable.of(() -> time.getDayOfWeek().getValue());
      case "replace" -> (Callable) this::replace;
      default -> null;
    };
  }

  private String separatorIn(Arguments given) {
    Arguments arguments = precision == Precision.DATE ? given.named() : given.named("sep");
    String separator = text(arguments.get("sep", "T"));
    if (separator.length() != 1) {
      throw Python.wrongType("one character", separator);
    }
    return separator;
  }

  private @Nullable Object ofAnyTime(String name) {
    return switch (name) {
      case "hour" -> time.getHour();
      case "minute" -> time.getMinute();
      case "second" -> time.getSecond();
      case "microsecond" -> time.getNano() / 1000;
      case "date" ->
          Callable.of(
              () ->
                  new DateTime(
                      time.toLocalDate().atStartOfDay(ZoneOffset.UTC), Precision.DATE, pendulum));
      // Without a zone, the result would depend on the machine.
      case "timestamp" ->
          precision == Precision.NAIVE
              ? null
              : Callable.of(
                  () -> TimeSpan.seconds(Duration.ofSeconds(time.toEpochSecond(), time.getNano())));
      default -> null;
    };
  }

  private @Nullable Object ofPendulum(String name) {
    if (precision == Precision.DATE && name.matches("int_timestamp|to_datetime_string|in_t.*")) {
      return null;
    }
    return switch (name) {
      case "quarter" -> (time.getMonthValue() + 2) / 3;
      case "int_timestamp" -> time.toEpochSecond();
      case "format" -> Callable.ofText("fmt", this::pendulumFormat);
      case "to_date_string" -> Callable.of(() -> strftime("%Y-%m-%d"));
      case "to_datetime_string" -> Callable.of(() -> strftime("%Y-%m-%d %H:%M:%S"));
      case "add", "subtract" -> (Callable) given -> add(given, name.equals("add") ? 1 : -1);
      case "start_of", "end_of" ->
          Callable.ofText("unit", unit -> edgeOf(unit, name.equals("end_of")));
      case "in_timezone", "in_tz" -> Callable.ofText("tz", this::inZone);
      default -> null;
    };
  }

  private DateTime inZone(String zone) {
    if (!ZoneId.getAvailableZoneIds().contains(zone) || zone.startsWith("SystemV")) {
      throw Python.unsupported("the time zone " + zone);
    }
    return at(time.withZoneSameInstant(ZoneId.of(zone)));
  }

  private DateTime at(ZonedDateTime other) {
    return new DateTime(other, precision, pendulum);
  }

  /** Pendulum's versions and methods disagree on a time that the clocks skip or show twice. */
  private DateTime onClock(LocalDateTime local) {
    if (time.getZone().getRules().getValidOffsets(local).size() != 1) {
      throw new IllegalArgumentException(
          "The clocks change at %s in %s, so Skep cannot tell which time is meant"
              .formatted(local, time.getZone()));
    }
    return at(local.atZone(time.getZone()));
  }

  private DateTime replace(Arguments given) {
    Arguments fields = given.named(Arrays.copyOf(FIELDS, precision == Precision.DATE ? 3 : 7));
    return onClock(
        LocalDateTime.of(
            fields.integer("year", time.getYear()),
            fields.integer("month", time.getMonthValue()),
            fields.integer("day", time.getDayOfMonth()),
            fields.integer("hour", time.getHour()),
            fields.integer("minute", time.getMinute()),
            fields.integer("second", time.getSecond()),
            Math.multiplyExact(1000, fields.integer("microsecond", time.getNano() / 1000))));
  }

  private DateTime edgeOf(String unit, boolean end) {
    LocalDateTime midnight = time.toLocalDate().atStartOfDay();
    LocalDateTime start =
        switch (precision == Precision.DATE && unit.equals("hour") ? "" : unit) {
          case "hour" -> midnight.withHour(time.getHour());
          case "day" -> midnight;
          case "week" -> midnight.with(DayOfWeek.MONDAY);
          case "month" -> midnight.withDayOfMonth(1);
          case "year" -> midnight.withDayOfYear(1);
          default -> throw Python.unsupported("the unit '%s' for %s".formatted(unit, type()));
        };
    LocalDateTime next = start.plus(1, ChronoUnit.valueOf(unit.toUpperCase(Locale.ROOT) + "S"));
    return onClock(
        !end ? start : precision == Precision.DATE ? next.minusDays(1) : next.minusNanos(1000));
  }

  private String pendulumFormat(String format) {
    return strftime(
        PENDULUM_TOKEN
            .matcher(format)
            .replaceAll(
                found -> {
                  String token = found.group();
                  String directive =
                      token.matches("(?s)\\[[^]]+]")
                          ? token.substring(1, token.length() - 1).replace("%", "%%")
                          : PENDULUM_TOKENS.get(token);
                  if (directive == null
                      || (precision == Precision.DATE && token.matches("HH|mm|ss"))) {
                    throw Python.unsupported("Pendulum's token %s for %s".formatted(token, type()));
                  }
                  return Matcher.quoteReplacement(directive);
                }));
  }

  @Override
  public String toString() {
    return isoformat(" ");
  }
}
