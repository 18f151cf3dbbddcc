package dev.skep.internal.shell;

import dev.skep.internal.settings.TemplateLanguage;
import dev.skep.script.Failure;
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
   * @param translatesHiveconf whether <code>${x}</code> and <code>${hiveconf:x}</code> are names
   *     too
   * @param variables the test's variables, which are all text
   * @param values text, numbers, booleans, lists and maps, which win over the variables
   * @param clock the frozen time, or null
   * @param onFileRead is told each file that the template includes
   * @param onSurprise is told what Jinja allows but few authors mean, which may be why a test fails
   */
  record Inputs(
      TemplateLanguage language,
      boolean translatesHiveconf,
      Map<String, String> variables,
      Map<String, Object> values,
      @Nullable LocalDateTime clock,
      Path cwd,
      Consumer<Path> onFileRead,
      Consumer<Failure> onSurprise) {}

  /**
   * Returns the rendered script, whose places are those of the template.
   *
   * @throws dev.skep.script.ScriptException if the template cannot be rendered
   */
  Script render(Script template, Inputs inputs);
}
