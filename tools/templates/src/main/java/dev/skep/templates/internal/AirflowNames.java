package dev.skep.templates.internal;

import dev.skep.script.ScriptException;
import dev.skep.templates.internal.python.Arguments;
import dev.skep.templates.internal.python.Callable;
import dev.skep.templates.internal.python.Moment;
import dev.skep.templates.internal.python.Python;
import dev.skep.templates.internal.python.Strftime;
import dev.skep.templates.internal.python.TimeSpan;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeParseException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The names that Airflow gives a template, for a DAG that runs once a day. */
final class AirflowNames {
  /** The names that may give the logical date, the most exact first. */
  private static final List<String> SOURCES =
      List.of("logical_date", "execution_date", "ts", "data_interval_start", "ds");

  /** The names that hold a time, by their distance in days from the logical date. */
  private static final Map<String, Integer> TIMES =
      Map.of(
          "logical_date", 0,
          "execution_date", 0,
          "data_interval_start", 0,
          "data_interval_end", 1,
          "next_execution_date", 1,
          "prev_execution_date", -1);

  /** What may stand before {@code ds} and {@code ds_nodash}, and the distance that it means. */
  private static final Map<String, Integer> DAYS =
      Map.of("", 0, "next_", 1, "tomorrow_", 1, "prev_", -1, "yesterday_", -1);

  /** Each of these is a name for the logical date, and a filter for any time. */
  private static final Map<String, Function<Moment, String>> SPELLINGS =
      Map.of(
          "ds", time -> time.strftime("%Y-%m-%d"),
          "ds_nodash", time -> time.strftime("%Y%m%d"),
          "ts", time -> time.isoformat("T"),
          "ts_nodash", time -> time.strftime("%Y%m%dT%H%M%S"),
          "ts_nodash_with_tz", time -> time.isoformat("T").replaceAll("[-:]", ""));

  static final Map<String, BiFunction<Object, Arguments, Object>> FILTERS =
      SPELLINGS.entrySet().stream()
          .collect(
              Collectors.toUnmodifiableMap(
                  Map.Entry::getKey,
                  spelling -> (value, unused) -> spelling.getValue().apply(Moment.from(value))));

  private AirflowNames() {}

  /** Whether Airflow derives this name from the logical date. */
  static boolean isDate(String name) {
    return derivedFrom(Moment.of(LocalDateTime.of(2000, 1, 1, 0, 0), ZoneOffset.UTC))
        .containsKey(name);
  }

  /** Adds the names that the test has not given itself. */
  static void addTo(Map<String, Object> names, @Nullable LocalDateTime clock) {
    names.putIfAbsent("params", new LinkedHashMap<>());
    names.merge("macros", macros(), AirflowNames::withOwnMacros);

    Moment logical =
        SOURCES.stream()
            .filter(names::containsKey)
            .findFirst()
            .map(name -> time(name, names))
            .orElse(clock == null ? null : Moment.of(clock, ZoneOffset.UTC));
    for (String name : List.copyOf(names.keySet())) {
      if (TIMES.containsKey(name)) {
        names.put(name, time(name, names));
      } else if (name.endsWith("ds_nodash")) {
        names.put(name, Python.str(names.get(name)));
      }
    }
    if (logical != null) {
      derivedFrom(logical).forEach(names::putIfAbsent);
    }
  }

  private static Object withOwnMacros(Object own, Object airflows) {
    Map<Object, Object> all = new HashMap<>((Map<?, ?>) airflows);
    all.putAll(own instanceof Map<?, ?> more ? more : Map.of());
    return all;
  }

  private static Moment time(String name, Map<String, Object> names) {
    String text = Python.str(names.get(name));
    try {
      return Moment.parse(text);
    } catch (DateTimeParseException e) {
      throw new ScriptException(
          "The variable %s is '%s'. In Airflow it is a date or a time, such as 2024-03-01."
              .formatted(name, text),
          e);
    }
  }

  private static Map<String, Object> derivedFrom(Moment logical) {
    Map<String, Object> names = new HashMap<>();
    SPELLINGS.forEach((name, spelling) -> names.put(name, spelling.apply(logical)));
    TIMES.forEach((name, days) -> names.put(name, logical.plus(TimeSpan.ofDays(days))));
    DAYS.forEach(
        (prefix, days) -> {
          Moment day = logical.plus(TimeSpan.ofDays(days));
          names.put(prefix + "ds", day.strftime("%Y-%m-%d"));
          names.put(prefix + "ds_nodash", day.strftime("%Y%m%d"));
        });
    return names;
  }

  private static Map<String, Object> macros() {
    Callable relativedelta = TimeSpan::relativedelta;
    return Map.of(
        "ds_add", (Callable) AirflowNames::dsAdd,
        "ds_format", (Callable) AirflowNames::dsFormat,
        "timedelta", (Callable) TimeSpan::timedelta,
        "datetime", Moment.CLASS,
        "dateutil", Map.of("relativedelta", Map.of("relativedelta", relativedelta)));
  }

  private static Object dsAdd(Arguments given) {
    Arguments arguments = given.named("ds", "days");
    String ds = Python.str(arguments.get("ds"));
    long days = Python.integer(arguments.get("days"));
    return days == 0
        ? ds
        : Strftime.parse(ds, "%Y-%m-%d").plus(TimeSpan.ofDays(days)).strftime("%Y-%m-%d");
  }

  private static Object dsFormat(Arguments given) {
    Arguments arguments = given.named("ds", "input_format", "output_format");
    return Strftime.parse(Python.str(arguments.get("ds")), arguments.text("input_format"))
        .strftime(arguments.text("output_format"));
  }
}
