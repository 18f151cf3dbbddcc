package dev.skep.templates.internal;

import static dev.skep.templates.internal.python.Python.str;
import static java.util.Objects.requireNonNull;

import dev.skep.internal.settings.TemplateLanguage;
import dev.skep.internal.shell.TemplateEngine;
import dev.skep.script.Failure;
import dev.skep.script.Hint;
import dev.skep.script.ScriptException;
import dev.skep.templates.internal.python.Arguments;
import dev.skep.templates.internal.python.Callable;
import dev.skep.templates.internal.python.DateTime;
import dev.skep.templates.internal.python.Python;
import dev.skep.templates.internal.python.PythonObject;
import dev.skep.templates.internal.python.TimeSpan;
import java.time.LocalDateTime;
import java.time.format.DateTimeParseException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The names that Airflow gives the templates of a scheduled run. */
final class AirflowNames {
  /** The names that may give the logical date, the most exact first. */
  private static final String[] SOURCES = {
    "logical_date", "execution_date", "ts", "data_interval_start", "ds"
  };

  private static final List<String> TIMES =
      List.of(
          "logical_date",
          "execution_date",
          "data_interval_start",
          "data_interval_end",
          "next_execution_date",
          "prev_execution_date");

  private static final List<String> ONLY_IN_2 =
      words(
          "execution_date next_execution_date prev_execution_date prev_execution_date_success next_ds next_ds_nodash prev_ds prev_ds_nodash yesterday_ds yesterday_ds_nodash tomorrow_ds tomorrow_ds_nodash conf");

  /** All the names that follow from the logical date. */
  private static final List<String> DATES =
      Stream.of(
              TIMES.stream(),
              ONLY_IN_2.stream().filter(name -> name.contains("_ds")),
              AirflowMacros.SPELLINGS.keySet().stream())
          .flatMap(names -> names)
          .toList();

  /** Airflow's other names, whose values only the test can give. */
  private static final List<String> OTHERS =
      words(
          "conn dag dag_run task task_instance ti run_id task_instance_key_str test_mode inlets outlets inlet_events outlet_events map_index_template expanded_ti_count triggering_dataset_events triggering_asset_events task_reschedule_count prev_data_interval_start_success prev_data_interval_end_success prev_start_date_success prev_end_date_success");

  private static final Hint CHOOSE =
      new Hint(
          "Set skep.template to airflow2 or airflow3, whichever production runs.",
          "Write 'template: airflow2' or 'template: airflow3', whichever production runs.");

  private final TemplateLanguage language;
  private final Map<Object, Object> given;
  private final Map<String, Object> names = new HashMap<>();

  private AirflowNames(TemplateLanguage language, Map<Object, Object> given) {
    this.language = language;
    this.given = given;
  }

  private static List<String> words(String text) {
    return List.of(text.split(" ", -1));
  }

  /**
   * Returns Airflow's names, and takes them out of those that the test has given. In production,
   * the rest can only be the DAG's {@code user_defined_macros}.
   */
  static Map<String, Object> takeFrom(Map<Object, Object> given, TemplateEngine.Inputs inputs) {
    AirflowNames airflow = new AirflowNames(inputs.language(), given);
    airflow.addObjects(inputs.variables());
    airflow.addTimes(inputs.clock());
    given.keySet().removeAll(airflow.names.keySet());
    for (String name : ONLY_IN_2) {
      if (inputs.language() == TemplateLanguage.AIRFLOW) {
        airflow.names.put(
            name,
            failing("Airflow 2 has %s, but Airflow 3 has removed it".formatted(name), CHOOSE));
      } else if (inputs.language() == TemplateLanguage.AIRFLOW3) {
        airflow.names.remove(name);
      }
    }
    return airflow.names;
  }

  /** Says how to define a name that is undefined under Airflow too, or under plain Jinja. */
  static Hint remedy(String name, TemplateLanguage language) {
    if (language == TemplateLanguage.AIRFLOW3 && ONLY_IN_2.contains(name)) {
      return Hint.of(
          "Airflow 3 has removed this name. Work it out from logical_date or data_interval_end.");
    }
    return !language.isAirflow() && DATES.contains(name)
        ? Hint.of(
            "Give the test this variable, or choose the template airflow, which derives it from ds.")
        : TemplateNames.remedy(name);
  }

  /**
   * A value that fails as soon as a template looks at it. Airflow has a value for the name, so
   * {@code default} and {@code defined} must not treat it as undefined.
   */
  private static Supplier<Object> failing(String summary, Hint hint) {
    return () -> {
      throw new ScriptException(Failure.reading(null, summary, hint), null);
    };
  }

  private static Supplier<Object> notGiven(String name, Hint hint) {
    return failing("The template uses %s, which the test has not given".formatted(name), hint);
  }

  private static Map<?, ?> members(@Nullable Object value) {
    return value instanceof Map<?, ?> map ? map : Map.of();
  }

  private void addObjects(Map<String, String> texts) {
    // A scheduled run has an empty conf.
    Map<Object, Object> run = new HashMap<>(Map.of("conf", new LinkedHashMap<>()));
    run.putAll(members(given.get("dag_run")));
    given.put("dag_run", run);
    for (String name : Stream.concat(OTHERS.stream(), ONLY_IN_2.stream()).toList()) {
      Object value = given.getOrDefault(name, notGiven(name, TemplateNames.remedy(name)));
      names.put(name, value instanceof Map<?, ?> map ? object(name, map) : value);
    }
    names.put("params", given.getOrDefault("params", new LinkedHashMap<>()));
    names.put("macros", AirflowMacros.macros(members(given.get("macros"))));

    Map<?, ?> json = members(members(given.get("var")).get("json"));
    Map<String, Object> values = new HashMap<>();
    addAsText("", members(members(given.get("var")).get("value")), texts, values);
    Map<String, Object> forms = new LinkedHashMap<>();
    forms.put("json", variables("var.json", json, values));
    forms.put("value", variables("var.value", values, json));
    names.put("var", forms);
  }

  private static PythonObject object(String path, Map<?, ?> members) {
    return name ->
        members.containsKey(name)
            ? members.get(name)
            : notGiven(path + "." + name, TemplateNames.remedy(path + "." + name)).get();
  }

  /** A Variable's value is text, just as it was written, and its key may hold dots. */
  private static void addAsText(
      String prefix, Map<?, ?> typed, Map<String, String> texts, Map<String, Object> values) {
    typed.forEach(
        (key, value) -> {
          String name = prefix + key;
          String written = texts.getOrDefault("var.value." + name, "");
          if (value instanceof Map<?, ?> inner) {
            addAsText(name + ".", inner, texts, values);
          } else if (value instanceof List || value.equals(Python.NONE)) {
            throw new ScriptException(
                "The variable var.value.%s must be text, as Airflow's Variables are. For a list, use var.json.%1$s."
                    .formatted(name),
                null);
          } else {
            values.put(
                name, written.equalsIgnoreCase(value.toString()) ? written : value.toString());
          }
        });
  }

  /** A Variable that is missing fails at once, unless {@code get} has a default for it. */
  private static PythonObject variables(String path, Map<?, ?> values, Map<?, ?> inOtherForm) {
    PythonObject existing = object(path, values);
    Callable get =
        given -> {
          Arguments arguments = given.named("key", "default");
          String key = arguments.text("key");
          boolean missing = !values.containsKey(key) && !inOtherForm.containsKey(key);
          return requireNonNull(
              missing && arguments.keywords().containsKey("default")
                  ? arguments.get("default")
                  : existing.attribute(key));
        };
    return name -> name.equals("get") ? get : existing.attribute(name);
  }

  private void addTimes(@Nullable LocalDateTime clock) {
    DateTime logical = firstGiven(SOURCES).orElse(clock == null ? null : DateTime.inUtc(clock));
    if (logical != null) {
      derive(logical);
    }
    Hint needsDate =
        new Hint(
            "Give the test the variable ds, or freeze its clock.",
            "Give the test a 'clock', or ds under 'variables' or with --hivevar.");
    for (String name : DATES) {
      if (given.containsKey(name)) {
        names.put(name, TIMES.contains(name) ? givenTime(name) : str(given.get(name)));
      } else if (logical == null) {
        names.put(name, notGiven(name, needsDate));
      }
    }
  }

  private void derive(DateTime logical) {
    AirflowMacros.SPELLINGS.forEach((name, spelling) -> names.put(name, spelling.apply(logical)));
    Stream.of("logical_date", "execution_date", "data_interval_start")
        .forEach(name -> names.put(name, logical));
    DateTime tomorrow = logical.plus(TimeSpan.ofDays(1));
    DateTime yesterday = logical.plus(TimeSpan.ofDays(-1));
    addDay("tomorrow", tomorrow);
    addDay("yesterday", yesterday);

    // In Airflow 2, the next run's logical date is the end of this run's interval.
    DateTime next =
        firstGiven("data_interval_end", "next_execution_date", "next_ds").orElse(tomorrow);
    names.put("next_execution_date", next);
    addDay("next", next);
    names.put(
        "data_interval_end",
        switch (language) {
          case AIRFLOW2 -> next;
          case AIRFLOW3 -> logical;
          default ->
              failing(
                  "By default, data_interval_end is a day after the logical date in Airflow 2, but equal to it in Airflow 3",
                  CHOOSE);
        });

    Optional<DateTime> previous = firstGiven("prev_execution_date", "prev_ds");
    if (previous.isPresent() || next.equals(tomorrow)) {
      names.put("prev_execution_date", previous.orElse(yesterday));
      addDay("prev", previous.orElse(yesterday));
    } else {
      for (String name : List.of("prev_execution_date", "prev_ds", "prev_ds_nodash")) {
        String summary =
            "The interval is not one day, so %s depends on the schedule".formatted(name);
        names.put(name, failing(summary, TemplateNames.remedy("prev_execution_date")));
      }
    }
  }

  private void addDay(String prefix, DateTime time) {
    names.put(prefix + "_ds", time.strftime("%Y-%m-%d"));
    names.put(prefix + "_ds_nodash", time.strftime("%Y%m%d"));
  }

  private Optional<DateTime> firstGiven(String... candidates) {
    return Stream.of(candidates).filter(given::containsKey).findFirst().map(this::givenTime);
  }

  private DateTime givenTime(String name) {
    String text = str(requireNonNull(given.get(name)));
    try {
      return DateTime.parse(text);
    } catch (DateTimeParseException e) {
      throw new ScriptException(
          "The variable %s is '%s'. In Airflow it is a date or a time, such as 2024-03-01."
              .formatted(name, text),
          e);
    }
  }
}
