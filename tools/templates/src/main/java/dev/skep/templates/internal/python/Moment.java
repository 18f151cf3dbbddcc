package dev.skep.templates.internal.python;

import static dev.skep.templates.internal.python.Members.noArguments;

import java.time.DayOfWeek;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Python's {@code datetime} or {@code date}, with the methods that Pendulum adds in Airflow. */
public record Moment(ZonedDateTime time, Precision precision) {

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
  public static final Callable CLASS =
      given -> {
        Arguments fields = given.named(FIELDS);
        var unused = fields.get("day");
        return naive(LocalDateTime.of(1, 1, 1, 0, 0)).replace(fields);
      };

  private static final Pattern PENDULUM_TOKEN = Pattern.compile("\\[[^]]*+]|([A-Za-z])\\1*+|%");
  private static final Map<String, String> PENDULUM_TOKENS =
      Map.of(
          "YYYY", "%Y", "YY", "%y", "MM", "%m", "M", "%-m", "DD", "%d", "D", "%-d", "HH", "%H",
          "mm", "%M", "ss", "%S", "T", "T");

  public static Moment of(LocalDateTime time, ZoneId zone) {
    return new Moment(time.atZone(zone), Precision.ZONED);
  }

  static Moment naive(LocalDateTime time) {
    return new Moment(time.atZone(ZoneOffset.UTC), Precision.NAIVE);
  }

  /** Reads a date or a time in ISO's form. With no offset it is in UTC, as Airflow's times are. */
  public static Moment parse(String text) {
    String iso = text.contains(":") ? text.replace(' ', 'T') : text + "T00:00";
    ZonedDateTime time =
        DateTimeFormatter.ISO_DATE_TIME.parseBest(iso, OffsetDateTime::from, LocalDateTime::from)
                instanceof OffsetDateTime zoned
            ? zoned.atZoneSameInstant(ZoneOffset.UTC)
            : LocalDateTime.parse(iso).atZone(ZoneOffset.UTC);
    return new Moment(time, Precision.ZONED);
  }

  public static Moment from(Object value) {
    if (!(value instanceof Moment time)) {
      throw Python.wrongType("a time", value);
    }
    return time;
  }

  public Moment plus(TimeSpan span) {
    ZonedDateTime moved = time.plusMonths(span.months());
    if (span.day() > 0) {
      moved = moved.withDayOfMonth(Math.min(span.day(), moved.toLocalDate().lengthOfMonth()));
    }
    // Whole days keep the wall-clock time where the clocks change.
    long days = span.exact().toDays();
    return at(
        moved
            .plusDays(days)
            .plus(precision == Precision.DATE ? Duration.ZERO : span.exact().minusDays(days)));
  }

  TimeSpan since(Moment earlier) {
    return new TimeSpan(0, 0, Duration.between(earlier.time, time));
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
        + strftime("%z").replaceFirst("\\d\\d$", ":$0");
  }

  static @Nullable Callable classAttribute(String name) {
    if (!name.equals("strptime")) {
      return null;
    }
    return given -> {
      Arguments arguments = given.named("text", "format");
      return Strftime.parse(arguments.text("text"), arguments.text("format"));
    };
  }

  @Nullable Object attribute(String name) {
    return switch (name) {
      case "year" -> time.getYear();
      case "month" -> time.getMonthValue();
      case "day" -> time.getDayOfMonth();
      case "hour" -> time.getHour();
      case "minute" -> time.getMinute();
      case "second" -> time.getSecond();
      case "quarter" -> (time.getMonthValue() + 2) / 3;
      case "int_timestamp" -> time.toEpochSecond();
      default -> method(name);
    };
  }

  private @Nullable Callable method(String name) {
    return switch (name) {
      case "strftime" -> given -> strftime(Python.text(given.only("format")));
      case "format" -> given -> pendulumFormat(Python.text(given.only("fmt")));
      case "isoformat" -> given -> isoformat(Python.text(given.named("sep").get("sep", "T")));
      case "to_date_string" -> noArguments(() -> strftime("%Y-%m-%d"));
      case "to_datetime_string" -> noArguments(() -> strftime("%Y-%m-%d %H:%M:%S"));
      case "date" ->
          noArguments(
              () -> new Moment(time.toLocalDate().atStartOfDay(ZoneOffset.UTC), Precision.DATE));
      case "timestamp" -> noArguments(() -> time.toEpochSecond() + time.getNano() / 1e9);
      case "weekday" -> noArguments(() -> time.getDayOfWeek().getValue() - 1);
      case "isoweekday" -> noArguments(() -> time.getDayOfWeek().getValue());
      case "replace" -> given -> replace(given.named(FIELDS));
      case "add" -> given -> plus(TimeSpan.relativedelta(given));
      case "subtract" -> given -> plus(TimeSpan.relativedelta(given).times(-1));
      case "start_of" -> given -> startOf(Python.text(given.only("unit")));
      case "end_of" -> given -> endOf(Python.text(given.only("unit")));
      case "in_timezone", "in_tz" ->
          given -> at(time.withZoneSameInstant(ZoneId.of(Python.text(given.only("tz")))));
      default -> null;
    };
  }

  private Moment at(ZonedDateTime other) {
    return new Moment(other, precision);
  }

  private Moment replace(Arguments fields) {
    return at(
        ZonedDateTime.of(
            fields.integer("year", time.getYear()),
            fields.integer("month", time.getMonthValue()),
            fields.integer("day", time.getDayOfMonth()),
            fields.integer("hour", time.getHour()),
            fields.integer("minute", time.getMinute()),
            fields.integer("second", time.getSecond()),
            1000 * fields.integer("microsecond", time.getNano() / 1000),
            time.getZone()));
  }

  private Moment startOf(String unit) {
    ZonedDateTime midnight = time.with(LocalTime.MIDNIGHT);
    return at(
        switch (unit) {
          case "hour" -> time.truncatedTo(ChronoUnit.HOURS);
          case "day" -> midnight;
          case "week" -> midnight.with(DayOfWeek.MONDAY);
          case "month" -> midnight.withDayOfMonth(1);
          case "year" -> midnight.withDayOfYear(1);
          default -> throw new IllegalArgumentException("Skep knows no unit '" + unit + "' here");
        });
  }

  private Moment endOf(String unit) {
    ZonedDateTime start = startOf(unit).time;
    return at(
        start.plus(1, ChronoUnit.valueOf(unit.toUpperCase(Locale.ROOT) + "S")).minusNanos(1000));
  }

  private String pendulumFormat(String format) {
    return strftime(
        PENDULUM_TOKEN
            .matcher(format)
            .replaceAll(
                found -> {
                  String token = found.group();
                  String directive =
                      token.startsWith("[")
                          ? token.substring(1, token.length() - 1).replace("%", "%%")
                          : PENDULUM_TOKENS.get(token);
                  if (directive == null) {
                    throw new IllegalArgumentException(
                        "Skep does not know Pendulum's token " + token);
                  }
                  return Matcher.quoteReplacement(directive);
                }));
  }

  @Override
  public String toString() {
    return isoformat(" ");
  }
}
