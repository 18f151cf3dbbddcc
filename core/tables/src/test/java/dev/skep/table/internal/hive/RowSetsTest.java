package dev.skep.table.internal.hive;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.skep.table.Table;
import dev.skep.table.internal.value.ValueText;
import dev.skep.table.schema.Column;
import dev.skep.table.schema.ColumnType;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RowSetsTest {

  @Test
  void givesNaturalValues() {
    assertThat(decode((double) 0.1f, "float")).isEqualTo(0.1f);
    assertThat(decode("1.230", "decimal(5,3)")).isEqualTo(new BigDecimal("1.230"));
    assertThat(decode("2024-02-29 10:00:00.0", "timestamp"))
        .isEqualTo(LocalDateTime.of(2024, 2, 29, 10, 0));
    assertThat(decode("1,2", "binary")).isEqualTo("1,2".getBytes(UTF_8));
    assertThat(decode("null", "string")).isEqualTo("null");
    assertThat(decode("null", "array<int>")).isNull();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          array<double>             | [NaN,-Infinity,1.0E10,null] | [NaN,-Infinity,1.0E10,null]
          array<string>             | ["a\\"],\\u0001","null"]    | ["a\\"],\\u0001","null"]
          array<decimal(5,2)>       | [1.5]                       | [1.50]
          map<int,array<int>>       | {2:[],1:null}               | {"1":null,"2":[]}
          map<array<int>,boolean>   | {[1,2]:true}                | {"[1,2]":true}
          map<interval_day_time,int> | {1 02:03:04.000000000:5}   | {"1 02:03:04.000000000":5}
          struct<a:binary,b:date>   | {"a":12,"b":"2024-02-29"}   | {"a":"49,50","b":"2024-02-29"}
          uniontype<int,string>     | {1:"x"}                     | {"1":"x"}
          """)
  void readsHivesAlmostJson(String type, String sent, String json) {
    assertThat(ValueText.json(decode(sent, type), ColumnType.parse(type))).isEqualTo(json);
  }

  @ParameterizedTest
  @ValueSource(strings = {"[\ufffd]", "[a,b]", "[]", "[null]"})
  void refusesNestedBinaryThatCouldBeTwoValues(String sent) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> decode(sent, "array<binary>"))
        .withMessageEndingWith("select its hex() instead");
  }

  @Test
  void refusesATimeThatTheClocksShowTwice() {
    String type = "timestamp with local time zone";

    assertThat(decode("2023-10-29 03:30:00.0 Europe/Paris", type))
        .hasToString("2023-10-29T02:30:00Z");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> decode("2023-10-29 02:30:00.0 Europe/Paris", type))
        .withMessageContaining("show that time twice, at +02:00 and at +01:00");
  }

  @Test
  void dropsThePrefixWhereThatIsUnambiguous() {
    Table table =
        RowSets.decode(
            RowSets.columns(
                List.of("a.id", "b.id", "b.name", "_c3", "Avg. price", "t.x.y", "p.q.z"),
                Collections.nCopies(7, "int"),
                Set.of("avg. price", "x.y", "p.q")),
            List.of());

    assertThat(table.columnNames())
        .containsExactly("a.id", "b.id", "name", "_c3", "Avg. price", "x.y", "z");
  }

  private static Object decode(Object value, String type) {
    return RowSets.decode(List.of(Column.of("c", type)), List.<Object[]>of(new Object[] {value}))
        .value(0, "c");
  }
}
