package dev.skep.templates.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.skep.internal.settings.TemplateLanguage;
import dev.skep.internal.shell.TemplateEngine.Inputs;
import dev.skep.script.Client;
import dev.skep.script.Failure;
import dev.skep.script.Hint;
import dev.skep.script.Place;
import dev.skep.script.Script;
import dev.skep.script.ScriptException;
import dev.skep.script.Statement;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JinjaTest {
  @TempDir Path folder;
  private final List<Path> read = new ArrayList<>();

  private final List<Failure> surprises = new ArrayList<>();

  private Script render(Script template) {
    Map<String, Object> values =
        Map.of("xs", List.of("a", "b"), "m", Map.of("a", 1), "codes", Map.of(1, "x"));
    Map<String, String> variables = Map.of("n", "3", "s", "web", "yes", "true", "db.raw.name", "r");
    return new JinjaTemplates()
        .render(
            template,
            new Inputs(
                TemplateLanguage.JINJA,
                false,
                variables,
                values,
                null,
                folder,
                read::add,
                surprises::add));
  }

  private Script file(String name, String text) throws IOException {
    Files.createDirectories(folder.resolve(name).resolveSibling(""));
    return Script.read(Files.writeString(folder.resolve(name), text), UTF_8);
  }

  @Test
  void unpacksEachItemOfALoopOnce() {
    String loop = "{% for a, b in [xs | map('upper')] %}{{ b }}{{ a }}{% endfor %}";

    assertThat(render(Script.of("t", loop)).text()).isEqualTo("BA");
  }

  /** In these templates, ^ marks the fault. */
  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '"',
      textBlock =
          """
          ^{{ gone }}                                  => uses gone, which is not defined
          ^{{ db.raw.gone }}                           => uses db.raw.gone, which is not defined
          ^{{ m['gone'] ~ 'x' }}                       => uses m.gone, which is not defined
          ^{{ m.gone.deeper | default(1) }}            => uses m.gone,
          ^{{ gone | upper }}                          => uses gone,
          ^{{ xs[5] }}                                 => uses xs[5],
          ^{{ ds_nodash }}                             => choose the template airflow
          ^{% if gone %}{% endif %}                    => uses gone,
          {% if not yes %}^{% elif gone %}{% endif %}  => uses gone,
          ^{% for x in gone %}{% endfor %}             => uses gone,
          ^{% for x in n %}{% endfor %}                => needs a list, a map or a string
          {% for x in xs %}^{{ y }}{% endfor %}        => uses y,
          {% macro f(a) %}^{{ a }}{% endmacro %}{{ f() }} => uses a,
          {% macro f() %}^{{ f() }}{% endmacro %}{{ f() }} => nest more than 100 deep
          ^{{ s + n }}                                 => Cannot use + on the string 'web' and the number 3
          ^{{ n == '3' }}                              => compares the number 3 with the string '3'
          ^{{ 1 / 0 }}                                 => divides by zero
          {{ 2 * 3 ^** 2 }}                            => **
          ^{{ range(200000) }}                         => limit of 100,000
          {{ s | ^md5 }}                               => does not have the filter or test md5
          ^{{ today() }}                               => today
          ^{{ gone() }}                                => gone
          ^{{ s.getClass() }}                          => uses s.getClass,
          ^{{ s.class }}                               => uses s.class,
          ^{{ xs.size() }}                             => uses xs.size,
          ^{{ s.__class__ }}                           => does not have the attribute __class__
          ^{{ s.title is defined }}                    => does not have the attribute title
          ^{{ codes.get('1') }}                        => compares the string '1' with the number 1
          {% if 0 %}{{ n + ^}}{% endif %}              => syntax error
          {% if 0 %}{% ^else if n %}{% endif %}        => write 'elif'
          {% set g = xs | select %}{{ g | join }}^{{ g | join }} => add '| list'
          ^{% for x in xs %}{% do xs.append(1) %}{% endfor %} => changes a list
          ^{{ s * 2000000000 }}                        => over the limit
          {{ n + ^}}                                   => syntax error
          {% ^if yes %}                                => no closing {% endif %}
          {% ^frob %}                                  => frob
          ^{{ n                                        => no closing }}
          ^{% include 'gone.hql' %}                    => There is no template gone.hql
          ^{% include '../a.hql' %}                    => no '..'
          """)
  void aFaultIsReportedWhereItStands(String marked, String reason) {
    String before = "SELECT {# a\ncomment #}\n  ";
    Script template = Script.of("a.hql", before + marked.replace("^", ""));
    assertThatThrownBy(() -> render(template))
        .hasMessageStartingWith("a.hql:3: ")
        .hasMessageContaining(reason)
        .isInstanceOfSatisfying(
            ScriptException.class,
            e ->
                assertThat(e.failure().place())
                    .isEqualTo(template.placeOf(before.length() + marked.indexOf('^'))));
  }

  @Test
  void eachStatementKeepsItsPlaceInTheTemplate() throws IOException {
    file(
        "lib/macros.hql",
        "-- not output\n{% macro drop(t) %}\nDROP TABLE {{ t }};\n{% endmacro %}");
    file("lib/part.hql", "\n\nUSE {{ s }};");
    Script template =
        file(
            "sql/main.hql",
            """
            {% import 'lib/macros.hql' as lib %}{% from 'lib/macros.hql' import drop %}
            {% set unused %}SELECT{% endset %}{# SELECT
            #}
            {% for x in xs -%}
              SELECT '{{ x * 20 }}', mark;
            {% endfor %}
            {% include 'lib/part.hql' %}
            {{ lib.drop('t') | trim }}{{ drop('u') }}
            {{ 'SHOW TABLES' }};
            """);

    List<Statement> statements = Client.HIVE_CLI.split(render(template));

    assertThat(statements)
        .map(
            statement ->
                Path.of(statement.location()).getFileName()
                    + " "
                    + statement.text().replaceAll("'.*", ""))
        .containsExactly(
            "main.hql:5 SELECT ",
            "main.hql:5 SELECT ",
            "part.hql:3 USE web",
            "macros.hql:3 DROP TABLE t",
            "macros.hql:3 DROP TABLE u",
            "main.hql:9 SHOW TABLES");
    Statement second = statements.get(1);
    assertThat(second.placeOf(second.text().indexOf("mark")))
        .isEqualTo(new Place(template, template.text().indexOf("mark")));
    assertThat(second.placeOf(second.text().indexOf("bbb") + 9))
        .isEqualTo(new Place(template, template.text().indexOf("{{ x")));
    assertThat(read).contains(folder.resolve("lib/part.hql"), folder.resolve("lib/macros.hql"));
  }

  @Test
  void tellsWhatJinjaAllowsButFewAuthorsMean() throws IOException {
    file("part.hql", "n > 0 -- positive\n");
    String template =
        """
        {% include 'part.hql' %}
        {% include 'part.hql' %} AND n < 9
        {% for x in xs %}{% if not 'False' %}a{% elif 'b' %}b{% endif %}{% endfor %}
        """;

    assertThat(render(file("a.hql", template)).text())
        .isEqualTo("n > 0 -- positive\nn > 0 -- positive AND n < 9\nbb");
    assertThat(surprises)
        .map(one -> one.describe(Hint.Audience.JAVA))
        .satisfiesExactly(
            first -> assertThat(first).contains("a.hql:2: Jinja drops the last line break"),
            second ->
                assertThat(second).contains("a.hql:3: This condition takes the text 'False'"));
  }

  @Test
  void aFaultInAnIncludedFileNamesThatFile() throws IOException {
    file("part.hql", "\n{{ gone }}");
    file("self.hql", "{% include 'self.hql' %}");
    assertThatThrownBy(() -> render(file("a.hql", "{% include 'part.hql' %}")))
        .hasMessageContaining("part.hql:2: The template uses gone");
    assertThatThrownBy(() -> render(file("a.hql", "{% include 'self.hql' %}")))
        .hasMessageContaining("self.hql:1: Macros and files nest");
  }

  @Test
  void aTemplateReadsNoFileOutsideTheProject(@TempDir Path outside) throws IOException {
    Path secret = Files.writeString(outside.resolve("secret.txt"), "secret");
    Files.createSymbolicLink(folder.resolve("link.hql"), secret);
    assertThatThrownBy(() -> render(file("a.hql", "{% include '" + secret + "' %}")))
        .hasMessageContaining("There is no template");
    assertThatThrownBy(() -> render(file("a.hql", "{% include 'link.hql' %}")))
        .hasMessageContaining("outside the project");
  }
}
