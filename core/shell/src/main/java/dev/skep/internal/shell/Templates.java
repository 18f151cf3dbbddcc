package dev.skep.internal.shell;

import dev.skep.internal.sandbox.Sandbox;
import dev.skep.internal.settings.Setting;
import dev.skep.script.Script;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** Renders a test's scripts, if its settings say that they are templates. */
public final class Templates {
  private static final Pattern OPENING = Pattern.compile("\\{[{%#]");

  private static final class Installed {
    static final Optional<TemplateEngine> ENGINE =
        ServiceLoader.load(TemplateEngine.class, TemplateEngine.class.getClassLoader()).findFirst();
  }

  private Templates() {}

  /** Returns the script that is to be split. */
  public static Script render(
      Script script, TestPlan plan, Sandbox sandbox, Consumer<Path> onFileRead) {
    String language = Setting.TEMPLATE.in(plan.settings()::get);
    if (language.equals("none") || script.isRendered() || !OPENING.matcher(script.text()).find()) {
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
            language.equals("airflow"),
            plan.variables(),
            plan.templateValues(),
            clock.isEmpty() ? null : LocalDateTime.parse(clock.replace(' ', 'T')),
            plan.cwd(),
            onFileRead));
  }
}
