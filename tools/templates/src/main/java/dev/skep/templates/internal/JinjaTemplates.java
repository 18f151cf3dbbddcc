package dev.skep.templates.internal;

import dev.skep.internal.shell.TemplateEngine;
import dev.skep.script.Script;
import dev.skep.templates.internal.jinja.Rendering;
import java.util.Map;

/** Renders scripts with Jinjava. It is public for {@link java.util.ServiceLoader}. */
public final class JinjaTemplates implements TemplateEngine {
  @Override
  public Script render(Script template, Inputs inputs) {
    Map<String, Object> names = TemplateNames.of(inputs.variables(), inputs.values());
    if (inputs.airflow()) {
      AirflowNames.addTo(names, inputs.clock());
    }
    return new Rendering(
            new IncludedFiles(template, inputs.cwd(), inputs.onFileRead())::read,
            inputs.airflow() ? AirflowNames.FILTERS : Map.of(),
            name -> TemplateNames.remedy(name, inputs.airflow()))
        .render(template, names);
  }
}
