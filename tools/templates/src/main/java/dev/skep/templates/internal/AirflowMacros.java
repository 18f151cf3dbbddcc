package dev.skep.templates.internal;

import static dev.skep.templates.internal.python.Python.integer;
import static dev.skep.templates.internal.python.Python.str;

import dev.skep.templates.internal.python.Arguments;
import dev.skep.templates.internal.python.Callable;
import dev.skep.templates.internal.python.DateTime;
import dev.skep.templates.internal.python.Python;
import dev.skep.templates.internal.python.PythonObject;
import dev.skep.templates.internal.python.Strptime;
import dev.skep.templates.internal.python.TimeSpan;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;

/** The functions and filters that Airflow gives a template. Airflow 2 and 3 agree on them. */
final class AirflowMacros {
  /** Each of these is a name for the logical date, and a filter for any time. */
  static final Map<String, Function<DateTime, String>> SPELLINGS =
      Map.of(
          "ds", time -> time.strftime("%Y-%m-%d"),
          "ds_nodash", time -> time.strftime("%Y%m%d"),
          "ts", time -> time.isoformat("T"),
          "ts_nodash", time -> time.strftime("%Y%m%dT%H%M%S"),
          "ts_nodash_with_tz", time -> time.isoformat("T").replaceAll("[-:]", ""));

  private AirflowMacros() {}

  static Map<String, BiFunction<Object, Arguments, Object>> filters() {
    Map<String, BiFunction<Object, Arguments, Object>> filters = new HashMap<>();
    SPELLINGS.forEach(
        (name, spelling) ->
            filters.put(
                name,
                (value, given) ->
                    Callable.of(() -> spelling.apply(DateTime.from(value))).call(given)));
    return filters;
  }

  /**
   * Returns the value of {@code macros}. What a plugin would add, the test may give as variables.
   */
  static PythonObject macros(Map<?, ?> own) {
    PythonObject relativedelta =
        module(
            "macros.dateutil.relativedelta",
            Map.of("relativedelta", (Callable) TimeSpan::relativedelta));
    Map<Object, Object> all = new HashMap<>();
    all.put("ds_add", (Callable) AirflowMacros::dsAdd);
    all.put("ds_format", (Callable) AirflowMacros::dsFormat);
    all.put("timedelta", (Callable) TimeSpan::timedelta);
    all.put("datetime", new DateTime.DatetimeClass());
    all.put("dateutil", module("macros.dateutil", Map.of("relativedelta", relativedelta)));
    all.putAll(own);
    return module("macros", all);
  }

  private static PythonObject module(String path, Map<?, ?> members) {
    return name -> {
      if (!members.containsKey(name)) {
        throw Python.unsupported(path + "." + name);
      }
      return members.get(name);
    };
  }

  private static Object dsAdd(Arguments given) {
    Arguments arguments = given.named("ds", "days");
    String ds = str(arguments.get("ds"));
    long days = integer(arguments.get("days"));
    return days == 0
        ? ds
        : Strptime.parse(ds, "%Y-%m-%d").plus(TimeSpan.ofDays(days)).strftime("%Y-%m-%d");
  }

  private static Object dsFormat(Arguments given) {
    Arguments arguments = given.named("ds", "input_format", "output_format");
    return Strptime.parse(str(arguments.get("ds")), arguments.text("input_format"))
        .strftime(arguments.text("output_format"));
  }
}
