package dev.skep.internal.shell;

import dev.skep.script.Script;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Renders a script that is a template. The module {@code skep-templates} provides this service. */
public interface TemplateEngine {

  /**
   * What a template may use.
   *
   * @param airflow whether it also has Airflow's names
   * @param variables Hive's variables, which are all text
   * @param values text, numbers, booleans, lists and maps, which win over the variables
   * @param clock the frozen time, or null
   * @param onFileRead is told each file that the template includes
   */
  record Inputs(
      boolean airflow,
      Map<String, String> variables,
      Map<String, Object> values,
      @Nullable LocalDateTime clock,
      Path cwd,
      Consumer<Path> onFileRead) {}

  /**
   * Returns the rendered script, whose places are those of the template.
   *
   * @throws dev.skep.script.ScriptException if the template cannot be rendered
   */
  Script render(Script template, Inputs inputs);
}
