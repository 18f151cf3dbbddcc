package dev.skep.internal.shell;

import dev.skep.internal.sandbox.Sandbox;
import dev.skep.internal.settings.Setting;
import dev.skep.internal.settings.TemplateLanguage;
import dev.skep.script.Failure;
import dev.skep.script.Script;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** Renders a test's scripts, if its settings say that they are templates. */
public final class Templates {
  private static final Pattern OPENING = Pattern.compile("\\{[{%#]");

  /** Hides a variable from scripts. The session still holds it, for the test's rows and paths. */
  static final String HIDDEN = "skep.template.";

  private static final class Installed {
    static final Optional<TemplateEngine> ENGINE =
        ServiceLoader.load(TemplateEngine.class, TemplateEngine.class.getClassLoader()).findFirst();
  }

  private Templates() {}

  /**
   * Returns the session's variables. Airflow passes none of a template's names on to Hive, so there
   * only a name with the prefix {@code hivevar:} is one of Hive's.
   */
  static Map<String, String> forHive(Map<String, String> variables, Map<String, String> settings) {
    if (!TemplateLanguage.in(settings).isAirflow()) {
      return variables;
    }
    Map<String, String> renamed = new HashMap<>();
    variables.forEach(
        (name, value) ->
            renamed.put(
                name.startsWith("hivevar:") ? name.substring("hivevar:".length()) : HIDDEN + name,
                value));
    return renamed;
  }

  /** Whether {@link #render} would change the script. */
  public static boolean isTemplate(Script script, TestPlan plan) {
    return TemplateLanguage.in(plan.settings()) != TemplateLanguage.NONE
        && !script.isRendered()
        && (OPENING.matcher(script.text()).find()
            || (translatesHiveconf(plan) && script.text().contains("${")));
  }

  private static boolean translatesHiveconf(TestPlan plan) {
    return TemplateLanguage.in(plan.settings()).isAirflow()
        && Setting.HIVECONF_JINJA_TRANSLATE.isOnIn(plan.settings()::get);
  }

  /** Returns the script that is to be split. */
  public static Script render(
      Script script,
      TestPlan plan,
      Sandbox sandbox,
      Consumer<Path> onFileRead,
      Consumer<Failure> onSurprise) {
    if (!isTemplate(script, plan)) {
      return script;
    }
    TemplateEngine engine =
        Installed.ENGINE.orElseThrow(
            () ->
                new IllegalStateException(
                    "%s needs dev.skep:skep-templates. Add it to the test dependencies."
                        .formatted(Setting.TEMPLATE)));
    String clock = Setting.CLOCK.in(key -> SessionValues.get(sandbox, key));
    return engine.render(
        script,
        new TemplateEngine.Inputs(
            TemplateLanguage.in(plan.settings()),
            translatesHiveconf(plan),
            plan.variables(),
            plan.templateValues(),
            clock.isEmpty() ? null : LocalDateTime.parse(clock.replace(' ', 'T')),
            plan.cwd(),
            onFileRead,
            onSurprise));
  }
}
