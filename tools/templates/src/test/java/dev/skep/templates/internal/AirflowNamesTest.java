package dev.skep.templates.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.skep.internal.settings.TemplateLanguage;
import dev.skep.internal.shell.TemplateEngine.Inputs;
import dev.skep.script.Place;
import dev.skep.script.Script;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AirflowNamesTest {
  private static String print(
      TemplateLanguage language,
      String expression,
      Map<String, String> variables,
      @Nullable LocalDateTime clock) {
    Inputs inputs =
        new Inputs(
            language, false, variables, Map.of(), clock, Path.of(""), file -> {}, surprise -> {});
    return new JinjaTemplates()
        .render(Script.of("a.hql", "{{ " + expression + " }}"), inputs)
        .text();
  }

  private static String print(
      TemplateLanguage language, @Nullable String variable, String expression) {
    Map<String, String> variables = new HashMap<>(Map.of("ds", "2024-03-01"));
    if (variable != null) {
      variables.put(
          variable.substring(0, variable.indexOf('=')),
          variable.substring(variable.indexOf('=') + 1));
    }
    return print(language, expression, variables, null);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '"',
      textBlock =
          """
          AIRFLOW  ;                              ; data_interval_start                    ; 2024-03-01 00:00:00+00:00
          AIRFLOW  ; data_interval_end=2024-04-01 ; data_interval_end | ds                 ; 2024-04-01
          AIRFLOW2 ;                              ; data_interval_end | ds                 ; 2024-03-02
          AIRFLOW3 ;                              ; data_interval_end | ds                 ; 2024-03-01
          AIRFLOW2 ;                              ; prev_ds ~ ' ' ~ tomorrow_ds_nodash     ; 2024-02-29 20240302
          AIRFLOW2 ; data_interval_end=2024-04-01 ; next_ds ~ ' ' ~ tomorrow_ds            ; 2024-04-01 2024-03-02
          AIRFLOW2 ; next_ds=2024-03-08           ; data_interval_end.day                  ; 8
          AIRFLOW2 ; prev_ds=2024-02-01           ; prev_ds_nodash                         ; 20240201
          AIRFLOW3 ;                              ; execution_date | d(logical_date) | ds  ; 2024-03-01
          AIRFLOW  ; var.value.full=false         ; 'all' if var.value.full                ; all
          AIRFLOW  ; var.value.full=True          ; var.value.full == 'True'               ; True
          AIRFLOW  ; var.value.a.b=7              ; var.value.get('a.b') * 2               ; 77
          AIRFLOW  ; dag_run.conf.day=x           ; dag_run.conf.get('day', ds)            ; x
          AIRFLOW  ; run_id=r1                    ; run_id                                 ; r1
          """)
  void eachAirflowHasItsOwnNames(
      TemplateLanguage language, @Nullable String variable, String expression, String expected) {
    assertThat(print(language, variable, expression)).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '"',
      textBlock =
          """
          AIRFLOW  ;                              ; data_interval_end                   ; airflow2 or airflow3
          AIRFLOW  ;                              ; yesterday_ds | default(1)           ; Airflow 3 has removed it
          AIRFLOW  ; execution_date=2024-03-01    ; execution_date                      ; airflow2 or airflow3
          AIRFLOW3 ; next_ds=2024-03-02           ; next_ds                             ; Airflow 3 has removed this name
          AIRFLOW2 ; data_interval_end=2024-04-01 ; prev_ds                             ; depends on the schedule
          AIRFLOW  ;                              ; var.value.gone | default(1)         ; uses var.value.gone, which the test has not given
          AIRFLOW  ; var.value.a=1                ; var.json.get('a', 2)                ; uses var.json.a
          AIRFLOW  ;                              ; run_id is defined                   ; uses run_id, which the test has not given
          AIRFLOW  ;                              ; dag_run.run_type | default(1)       ; uses dag_run.run_type
          AIRFLOW  ;                              ; macros.uuid is defined              ; does not have macros.uuid
          AIRFLOW  ;                              ; logical_date > macros.datetime(2020, 1, 1) ; a time with a zone and a time without a zone
          AIRFLOW  ;                              ; macros.ds_add('x', 1)               ; 'x' is no time in the format %Y-%m-%d
          AIRFLOW  ; ds=2023-02-29                ; ds                                  ; ds is '2023-02-29'
          """)
  void refusesWhatProductionMayDoDifferently(
      TemplateLanguage language, @Nullable String variable, String expression, String reason) {
    assertThatThrownBy(() -> print(language, variable, expression)).hasMessageContaining(reason);
  }

  @Test
  void theDateComesFromAVariableOrElseFromTheClock() {
    TemplateLanguage airflow = TemplateLanguage.AIRFLOW;
    LocalDateTime clock = LocalDateTime.of(2023, 12, 31, 6, 30);
    assertThat(print(airflow, "ts", Map.of(), clock)).isEqualTo("2023-12-31T06:30:00+00:00");
    assertThat(print(airflow, "ds", Map.of("ds", "2024-03-01"), clock)).isEqualTo("2024-03-01");
    assertThat(print(airflow, "ds", Map.of("logical_date", "2024-03-01T00:30+01:00"), null))
        .isEqualTo("2024-02-29");
    assertThatThrownBy(() -> print(airflow, "ds_nodash | default(1)", Map.of(), null))
        .hasMessageContaining("the variable ds, or freeze its clock");
  }

  @Test
  void translatesHivesVariablesAsHiveOperatorDoes() {
    Script template = Script.of("a.hql", "${ds} ${hiveconf:db} ${hivevar:ds} ${hiveconf:a.b} end");
    Inputs inputs =
        new Inputs(
            TemplateLanguage.AIRFLOW,
            true,
            Map.of("ds", "2024-03-01", "db", "web"),
            Map.of(),
            null,
            Path.of(""),
            file -> {},
            surprise -> {});

    Script rendered = new JinjaTemplates().render(template, inputs);

    assertThat(rendered.text()).isEqualTo("2024-03-01 web ${hivevar:ds} ${hiveconf:a.b} end");
    assertThat(rendered.placeOf(rendered.text().indexOf("web"))).isEqualTo(new Place(template, 6));
    assertThat(rendered.placeOf(rendered.text().indexOf("end")))
        .isEqualTo(new Place(template, template.text().indexOf("end")));
  }
}
