package dev.skep.table.schema;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ColumnTypeTest {

  @Test
  void readsTheZoneThatHive3Adds() {
    assertThat(ColumnType.parse("array<timestamp with local time zone('Asia/Tokyo')>"))
        .hasToString("array<timestamp with local time zone>");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "void",
        "timestamp with local time zone",
        "interval_day_time",
        "map<char(3),array<struct<a:decimal(5,2),b c:varchar(9)>>>",
        "uniontype<int,timestamp with local time zone>",
        "struct<>",
        "struct<`a:``b`:int>"
      })
  void printsWhatItRead(String type) {
    assertThat(ColumnType.parse(type)).hasToString(type);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
          INTEGER; int
          Decimal; decimal(10,0)
          numeric( 7 ); decimal(7,0)
          STRUCT < `Id` : DOUBLE PRECISION >; struct<Id:double>
          """)
  void readsOtherSpellings(String written, String printed) {
    assertThat(ColumnType.parse(written)).hasToString(printed);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
          text; Hive has no type 'text'
          array<int; expected '>' at character 10
          int>; expected nothing more
          decimal(2,3); scale must be from 0 to 2, not 3
          """)
  void refusesWhatIsNoType(String type, String reason) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> ColumnType.parse(type))
        .withMessageContaining(reason);
  }

  @Test
  void refusesDeepNesting() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> ColumnType.parse("array<".repeat(100_000)))
        .withMessageEndingWith("it nests more than 100 deep");
  }
}
