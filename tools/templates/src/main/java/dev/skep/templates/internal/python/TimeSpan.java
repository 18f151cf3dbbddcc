package dev.skep.templates.internal.python;

import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Python's {@code timedelta}, or dateutil's {@code relativedelta}.
 *
 * @param day the day of the month to go to after adding the months, or 0 to keep it
 */
public record TimeSpan(int months, int day, Duration exact) {
  private static final long DAY = 86_400;
  private static final Map<String, Double> SECONDS =
      Map.of(
          "weeks", 7.0 * DAY,
          "days", 1.0 * DAY,
          "hours", 3600.0,
          "minutes", 60.0,
          "seconds", 1.0,
          "milliseconds", 1e-3,
          "microseconds", 1e-6);

  public static TimeSpan ofDays(long days) {
    return new TimeSpan(0, 0, Duration.ofDays(days));
  }

  public static TimeSpan timedelta(Arguments given) {
    return of(
        given.named(
            "days", "seconds", "microseconds", "milliseconds", "minutes", "hours", "weeks"));
  }

  public static TimeSpan relativedelta(Arguments given) {
    if (!given.positional().isEmpty()) {
      throw new IllegalArgumentException("Name each argument of this call, as in months=1");
    }
    return of(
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

  private static TimeSpan of(Arguments units) {
    Duration exact = Duration.ZERO;
    for (Map.Entry<String, Double> unit : SECONDS.entrySet()) {
      double micros = Python.number(units.get(unit.getKey(), 0)) * unit.getValue() * 1e6;
      exact = exact.plus(Math.round(micros), ChronoUnit.MICROS);
    }
    return new TimeSpan(
        12 * units.integer("years", 0) + units.integer("months", 0),
        units.integer("day", 0),
        exact);
  }

  public TimeSpan times(int factor) {
    return new TimeSpan(months * factor, day, exact.multipliedBy(factor));
  }

  @Nullable Object attribute(String name) {
    return switch (name) {
      case "days" -> Math.floorDiv(exact.toSeconds(), DAY);
      case "seconds" -> Math.floorMod(exact.toSeconds(), DAY);
      case "total_seconds" -> Members.noArguments(() -> exact.toMillis() / 1e3);
      default -> null;
    };
  }
}
