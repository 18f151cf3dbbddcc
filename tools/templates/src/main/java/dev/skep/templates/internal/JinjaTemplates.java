package dev.skep.templates.internal;

import dev.skep.internal.shell.TemplateEngine;
import dev.skep.script.Script;
import dev.skep.templates.internal.jinja.IncludedFiles;
import dev.skep.templates.internal.jinja.Output;
import dev.skep.templates.internal.jinja.Rendering;
import java.util.HashMap;
import java.util.Map;

/** Renders scripts as Jinja does. It is public for {@link java.util.ServiceLoader}. */
public final class JinjaTemplates implements TemplateEngine {
  /** What HiveOperator takes for a name, if it has {@code hiveconf_jinja_translate}. */
  private static final String HIVE_VARIABLE = "\\$\\{(?:hiveconf:)?([ \\w]*)}";

  @Override
  public Script render(Script template, Inputs inputs) {
    boolean airflow = inputs.language().isAirflow();
    Map<Object, Object> given = TemplateNames.of(inputs.variables(), inputs.values());
    Map<String, Object> airflows = airflow ? AirflowNames.takeFrom(given, inputs) : Map.of();
    Map<String, Object> own = new HashMap<>();
    given.forEach((name, value) -> own.put(name.toString(), value));

    Rendering.Host host =
        new Rendering.Host(
            airflow ? airflows : own,
            airflow ? own : Map.of(),
            airflow ? AirflowMacros.filters() : Map.of(),
            new IncludedFiles(template, inputs.cwd(), inputs.onFileRead()),
            name -> AirflowNames.remedy(name, inputs.language()),
            inputs.onSurprise(),
            !airflow);
    return new Rendering(host)
        .render(
            inputs.translatesHiveconf()
                ? Output.replaceAll(
                    template, HIVE_VARIABLE, found -> "{{ " + found.group(1) + " }}")
                : template);
  }
}
