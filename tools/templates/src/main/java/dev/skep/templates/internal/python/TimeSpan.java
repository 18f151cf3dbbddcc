package dev.skep.templates.internal.python;

import static dev.skep.templates.internal.python.Python.number;

import java.math.BigDecimal;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.Map;

/**
 * A span of time.
 *
 * @param day the day of the month to go to after adding the months, or 0 to keep it
 */
public record TimeSpan(Type type, long months, int day, Duration exact) implements PythonObject {
  /**
   * Python's class, dateutil's, and the one that Pendulum gives for the difference of two times.
   */
  enum Type {
    TIMEDELTA,
    RELATIVEDELTA,
    INTERVAL
  }

  private static final long DAY = 86_400;
  private static final Map<String, Double> MICROSECONDS =
      Map.of(
          "weeks", 7e6 * DAY,
          "days", 1e6 * DAY,
          "hours", 3600e6,
          "minutes", 60e6,
          "seconds", 1e6,
          "milliseconds", 1e3,
          "microseconds", 1.0);

  public static TimeSpan ofDays(long days) {
    return new TimeSpan(Type.TIMEDELTA, 0, 0, Duration.ofDays(days));
  }

  public static TimeSpan timedelta(Arguments given) {
    return of(
        Type.TIMEDELTA,
        given.named(
            "days", "seconds", "microseconds", "milliseconds", "minutes", "hours", "weeks"));
  }

  public static TimeSpan relativedelta(Arguments given) {
    if (!given.positional().isEmpty()) {
      throw new IllegalArgumentException("Name each argument of this call, as in months=1");
    }
    return of(
        Type.RELATIVEDELTA,
        given.named(
            "years",
            "months",
            "weeks",
            "days",
            "hours",
            "minutes",
            "seconds",
            "microseconds",
            "day"));
  }

  static TimeSpan of(Type type, Arguments units) {
    Duration exact = Duration.ZERO;
    for (Map.Entry<String, Double> unit : MICROSECONDS.entrySet()) {
      double micros = number(units.get(unit.getKey(), 0L)) * unit.getValue();
      if (Math.abs(micros - Math.rint(micros)) > 0.01 || Math.abs(micros) > 0x1p53) {
        throw Python.unsupported("parts of a microsecond, or spans of over 285 years");
      }
      exact = exact.plus(Math.round(micros), ChronoUnit.MICROS);
    }
    return new TimeSpan(
        type,
        12L * units.integer("years", 0) + units.integer("months", 0),
        units.integer("day", 0),
        exact);
  }

  TimeSpan times(long factor) {
    if (type == Type.INTERVAL && factor != -1) {
      throw Python.unsupported("multiples of the difference of two times");
    }
    return new TimeSpan(type, Math.multiplyExact(months, factor), day, exact.multipliedBy(factor));
  }

  boolean isZero() {
    if (type == Type.RELATIVEDELTA) {
      throw Python.unsupported("a relativedelta as a condition");
    }
    return exact.isZero();
  }

  @Override
  public Object attribute(String name) {
    // Pendulum rounds a negative span towards zero, and Python rounds it down.
    Duration whole = type == Type.INTERVAL ? exact.abs() : exact;
    long sign = type == Type.INTERVAL && exact.isNegative() ? -1 : 1;
    return switch (type == Type.RELATIVEDELTA ? "" : name) {
      case "days" -> sign * Math.floorDiv(whole.toSeconds(), DAY);
      case "seconds" -> sign * Math.floorMod(whole.toSeconds(), DAY);
      case "total_seconds" -> Callable.of(() -> seconds(exact));
      default -> throw Members.lacks(this, name);
    };
  }

  static double seconds(Duration span) {
    return BigDecimal.valueOf(span.toSeconds())
        .add(BigDecimal.valueOf(span.toNanosPart(), 9))
        .doubleValue();
  }
}
