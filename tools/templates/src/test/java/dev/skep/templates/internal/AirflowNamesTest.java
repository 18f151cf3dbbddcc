package dev.skep.templates.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.skep.internal.shell.TemplateEngine.Inputs;
import dev.skep.script.Script;
import dev.skep.templates.internal.python.Moment;
import dev.skep.templates.internal.python.Strftime;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AirflowNamesTest {
  private static String print(
      String expression, Map<String, String> variables, @Nullable LocalDateTime clock) {
    Inputs inputs = new Inputs(true, variables, Map.of(), clock, Path.of(""), file -> {});
    return new JinjaTemplates()
        .render(Script.of("a.hql", "{{ " + expression + " }}"), inputs)
        .text();
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '"',
      textBlock =
          """
          ds_nodash[:6]                                        => 202403
          ts                                                   => 2024-03-01T00:00:00+00:00
          ts_nodash ~ ' ' ~ ts_nodash_with_tz                  => 20240301T000000 20240301T000000+0000
          logical_date                                         => 2024-03-01 00:00:00+00:00
          data_interval_start | ds                             => 2024-03-01
          data_interval_end | ds_nodash                        => 20240302
          prev_ds ~ ' ' ~ tomorrow_ds_nodash                   => 2024-02-29 20240302
          macros.ds_add(ds, -1)                                => 2024-02-29
          macros.ds_format(ds, '%Y-%m-%d', '%d %b %y, %A')     => 01 Mar 24, Friday
          macros.ds_format(ds_nodash, '%Y%m%d', '%-d/%-m %j')  => 1/3 061
          logical_date.strftime('%U %W %V %G %w %u %I%p %s%%') => 08 09 09 2024 5 5 12AM 1709251200%
          (logical_date - macros.timedelta(days=1, hours=1.5)).isoformat() => 2024-02-28T22:30:00+00:00
          (execution_date + macros.timedelta(2) * 2).date()    => 2024-03-05
          (data_interval_end - logical_date).days              => 1
          logical_date + macros.dateutil.relativedelta.relativedelta(months=-1, day=31) => 2024-02-29 00:00:00+00:00
          logical_date.subtract(years=1).end_of('month').format('YYYY-MM-DD[T]HH:mm') => 2023-03-31T23:59
          logical_date.add(days=3).start_of('week').to_date_string() => 2024-03-04
          logical_date.in_timezone('America/New_York')         => 2024-02-29 19:00:00-05:00
          logical_date.replace(day=15, hour=6).hour            => 6
          macros.datetime(2024, 1, 31)                         => 2024-01-31 00:00:00
          macros.datetime.strptime('2024-3-9', '%Y-%m-%d').weekday() => 5
          params.limit | default(10)                           => 10
          """)
  void derivesItsNamesFromDs(String expression, String expected) {
    assertThat(print(expression, Map.of("ds", "2024-03-01"), null)).isEqualTo(expected);
  }

  @Test
  void theDateComesFromAVariableOrElseFromTheClock() {
    LocalDateTime clock = LocalDateTime.of(2023, 12, 31, 6, 30);
    assertThat(print("ts", Map.of(), clock)).isEqualTo("2023-12-31T06:30:00+00:00");
    assertThat(print("ds", Map.of("ds", "2024-03-01"), clock)).isEqualTo("2024-03-01");
    assertThat(
            print(
                "ds ~ ' ' ~ data_interval_end.hour",
                Map.of(
                    "logical_date",
                    "2024-03-01T00:30+01:00",
                    "data_interval_end",
                    "2024-03-01 05:00"),
                null))
        .isEqualTo("2024-02-29 5");

    assertThatThrownBy(() -> print("ds_nodash", Map.of(), null))
        .hasMessageContaining("the variable ds, or freeze its clock");
    assertThatThrownBy(() -> print("ds", Map.of("ds", "2023-02-29"), null))
        .hasMessageContaining("ds is '2023-02-29'");
    assertThatThrownBy(() -> print("macros.ds_add('x', 1)", Map.of(), null))
        .hasMessageStartingWith("a.hql:1: 'x' is no time in the format %Y-%m-%d");
  }

  @Test
  void strptimeReadsWhatStrftimeWrites() {
    Random random = new Random(20240301);
    for (int round = 0; round < 300; round++) {
      LocalDateTime time =
          LocalDateTime.ofEpochSecond(random.nextInt(Integer.MAX_VALUE), 0, ZoneOffset.UTC);
      for (String format :
          List.of("%Y%m%d%H%M%S", "%d/%m/%y %H:%M:%S", "%B %d %Y %I.%M.%S %p", "%Y-%j %T")) {
        String text = Moment.of(time, ZoneOffset.UTC).strftime(format);
        assertThat(Strftime.parse(text, format).time().toLocalDateTime()).as(text).isEqualTo(time);
      }
    }
  }
}
