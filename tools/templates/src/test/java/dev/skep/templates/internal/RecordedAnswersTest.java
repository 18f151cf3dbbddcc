package dev.skep.templates.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.internal.settings.TemplateLanguage;
import dev.skep.internal.shell.TemplateEngine.Inputs;
import dev.skep.script.Script;
import dev.skep.script.ScriptException;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Holds the renderer to the answers of the real Jinja2, which {@code
 * src/test/python/record_answers.py} has recorded. The system property {@code jinja.answers} names
 * another recording of generated templates.
 */
class RecordedAnswersTest {
  @TempDir Path folder;
  private final List<String> wrong = new ArrayList<>();
  private final List<String> refused = new ArrayList<>();
  private int renderedByJinja;

  @Test
  void rendersEveryExample() throws IOException, URISyntaxException {
    int count = compare(resource("/examples.tsv"));

    assertThat(wrong).isEmpty();
    assertThat(refused).isEmpty();
    assertThat(renderedByJinja).isEqualTo(count).isPositive();
  }

  @Test
  void givesJinjasTextForAGeneratedTemplateOrRefusesIt() throws IOException, URISyntaxException {
    String other = System.getProperty("jinja.answers");
    int count = compare(other == null ? resource("/generated.tsv") : Path.of(other));
    if (other != null) {
      Files.write(Path.of(other + ".wrong"), wrong);
      Files.write(Path.of(other + ".refused"), refused);
      System.out.printf(
          "%s templates, of which Jinja renders %s. Skep refuses %s of those.%n",
          count, renderedByJinja, refused.size());
    }

    assertThat(wrong.stream().limit(10)).isEmpty();
    assertThat(refused)
        .as("A renderer that refused all would never be wrong")
        .hasSizeLessThan(renderedByJinja / 8);
  }

  private Path resource(String name) throws URISyntaxException {
    return Path.of(getClass().getResource(name).toURI());
  }

  private int compare(Path recording) throws IOException {
    List<String> lines = Files.readAllLines(recording);
    for (String line : lines) {
      List<String> fields = Stream.of(line.split("\t", -1)).map(String::translateEscapes).toList();
      for (int i = 3; i < fields.size(); i += 2) {
        Files.writeString(folder.resolve(fields.get(i)), fields.get(i + 1));
      }
      boolean renders = fields.get(1).startsWith("=");
      renderedByJinja += renders ? 1 : 0;
      try {
        String text =
            new JinjaTemplates()
                .render(Script.of("a", fields.get(2)), inputs(fields.get(0)))
                .text();
        if (!fields.get(1).equals("=" + text)) {
          wrong.add(line + "\tSkep gives: " + text.replace("\n", "\\n"));
        }
      } catch (ScriptException e) {
        if (renders) {
          refused.add(e.failure().summary().replace("\n", "\\n") + "\t" + line);
        }
      }
      for (int i = 3; i < fields.size(); i += 2) {
        Files.delete(folder.resolve(fields.get(i)));
      }
    }
    return lines.size();
  }

  /** The recorder gives Jinja the same values. */
  private Inputs inputs(String name) {
    TemplateLanguage language = TemplateLanguage.valueOf(name.toUpperCase(Locale.ROOT));
    Map<String, String> variables = new HashMap<>(Map.of("n", "3", "s", "web", "yes", "true"));
    if (language.isAirflow()) {
      variables.putAll(
          Map.of(
              "logical_date",
              "2024-03-09 06:30",
              "params.db",
              "web",
              "var.value.full",
              "false",
              "var.value.limit",
              "10",
              "var.json.cfg.on",
              "false"));
    }
    Map<String, Object> values =
        Map.of(
            "xs", List.of("a", "B", "c"),
            "m", ordered("b", 2, "a", 1, "empty", ""),
            "rows",
                List.of(
                    ordered("id", 2, "key", true, "name", "x"), ordered("id", 1, "key", false)));
    return new Inputs(language, false, variables, values, null, folder, file -> {}, surprise -> {});
  }

  private static Map<Object, Object> ordered(Object... keysAndValues) {
    Map<Object, Object> map = new LinkedHashMap<>();
    for (int i = 0; i < keysAndValues.length; i += 2) {
      map.put(keysAndValues[i], keysAndValues[i + 1]);
    }
    return map;
  }
}
