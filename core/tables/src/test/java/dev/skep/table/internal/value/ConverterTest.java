package dev.skep.table.internal.value;

import static dev.skep.table.format.TextFormat.DEFAULT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.skep.table.format.TextFormat;
import dev.skep.table.schema.Column;
import dev.skep.table.schema.ColumnType;
import java.math.BigDecimal;
import java.sql.Date;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TimeZone;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConverterTest {

  private record Item(String key, int itemCount) {}

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          boolean       | TRUE                       | true
          int           | 1e3                        | 1000
          int           | ` +7 `                     | 7
          int           | 5.0                        | 5
          bigint        | -9223372036854775808       | -9223372036854775808
          bigint        | 1,234,567                  | 1234567
          decimal(7,2)  | 1.234,5                    | 1234.50
          decimal(7,2)  | 1 234,5                    | 1234.50
          decimal(5,2)  | 1.005                      | 1.01
          decimal(5,2)  | -1.005                     | -1.01
          double        | -inf                       | -Infinity
          double        | -0e0                       | -0.0
          double        | 2e23                       | 2.0E23
          float         | 16777217                   | 1.6777216E7
          string        | ` 007 `                    | " 007 "
          varchar(2)    | 😀😀😀                     | 😀😀
          char(2)       | abc                        | ab
          binary        | 0,1,255                    | 0,1,-1
          binary        | abc                        | abc
          date          | 2024/02/29                 | 2024-02-29
          date          | 29 Feb 2024                | 2024-02-29
          date          | February 29th, 2024        | 2024-02-29
          date          | 29.02.2024                 | 2024-02-29
          date          | 2024-02-29T10:00:00        | 2024-02-29
          timestamp     | 2024-02-29                 | 2024-02-29 00:00:00
          timestamp     | 2024-02-29T10:00:00.5Z     | 2024-02-29 10:00:00.5
          timestamp     | 2024-02-29 10:00:00+02:00  | 2024-02-29 10:00:00
          timestamp     | 2/29/2024 12:05 AM         | 2024-02-29 00:05:00
          timestamp with local time zone | 2024-02-29 10:00:00.0 Europe/Paris | 2024-02-29 09:00:00 UTC
          interval_year_month | -1-6                 | -1-6
          interval_day_time   | 2 10:30:00.5         | 2 10:30:00.500000000
          array<struct<k:string,n:int>> | [{"K":1.50}] | [{"k":"1.50","n":null}]
          map<int,date> | {2: '29 Feb 2024', 1: null} | {"1":null,"2":"2024-02-29"}
          uniontype<int,string> | {"1": 7}           | {"1":"7"}
          """)
  void readsText(String type, String text, String printed) {
    assertThat(ValueText.cell(fixture(text, type), ColumnType.parse(type))).isEqualTo(printed);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          tinyint       | 300                 | out of range
          bigint        | 9223372036854775808 | out of range
          float         | 1e39                | out of range
          int           | abc                 | not a number
          double        | 1d                  | not a number
          double        | .                   | not a number
          int           | 1.5                 | not a whole number
          decimal(5,2)  | 999.995             | room for 3 digits
          decimal(9,3)  | 1,234               | ambiguous, being 1234 or 1.234; state the format
          int           | 1.000               | ambiguous
          decimal(5,2)  | 1e999999999         | at most 2000 digits
          int           | 1e-999999999        | at most 2000 digits
          boolean       | maybe               | neither true nor false
          date          | 03/04/2024          | datePattern, such as "dd/MM/yyyy"
          date          | 29/02/24            | two digits
          date          | 2023-02-29          | no such date
          timestamp     | 2024-02-29 25:00:00 | no such date or time
          timestamp with local time zone | 2024-02-29 10:00:00 | no zone
          binary        | 1,300               | one byte each
          array<int>    | [1,"x"]             | in element 1, it is not a number
          array<int>    | [1] 2               | more text follows
          map<int,int>  | {"1":1,"01":2}      | the key 1 comes twice
          struct<name:int> | {"nmae":1}       | did you mean 'name'?
          uniontype<int> | {"1":1}            | tag of one alternative
          """)
  void refusesText(String type, String text, String reason) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> fixture(text, type))
        .withMessageContaining(reason);
  }

  @Test
  void anErrorNamesRowColumnValueAndType() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> fixture(300, "tinyint"))
        .withMessage("row 1: column 'c' (tinyint) cannot take 300: it is out of range");
  }

  @Test
  void refusesHostileSizesBriefly() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> fixture("[".repeat(1_000_000), "array<int>"))
        .withMessageEndingWith("it nests more than 100 deep");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> fixture("9".repeat(1_000_000), "double"))
        .satisfies(e -> assertThat(e.getMessage()).hasSizeLessThan(250));
  }

  @Test
  void convertsJavaObjects() {
    assertThat(fixture(5, "bigint")).isEqualTo(5L);
    assertThat(fixture(0.1f, "double")).isEqualTo(0.1);
    assertThat(fixture(1.005, "decimal(5,2)")).isEqualTo(new BigDecimal("1.01"));
    assertThat(fixture(new BigDecimal("1E+3"), "string")).isEqualTo("1000");
    assertThat(fixture(new int[] {1, 2}, "array<bigint>")).isEqualTo(List.of(1L, 2L));
    assertThat(fixture(List.of(new Item("a", 1)), "array<struct<item_count:bigint,key:string>>"))
        .isEqualTo(List.of(Map.of("key", "a", "item_count", 1L)));
    assertThatIllegalArgumentException().isThrownBy(() -> fixture(new Object(), "string"));
  }

  @Test
  void zoneAndLocaleDoNotMatter() {
    TimeZone zone = TimeZone.getDefault();
    Locale locale = Locale.getDefault();
    TimeZone.setDefault(TimeZone.getTimeZone("Pacific/Kiritimati"));
    Locale.setDefault(Locale.forLanguageTag("tr-TR-u-nu-arab"));
    try {
      LocalDateTime time = LocalDateTime.of(2024, 4, 30, 23, 0);
      assertThat(fixture(Timestamp.valueOf(time), "timestamp")).isEqualTo(time);
      assertThat(fixture(Instant.parse("2024-04-30T23:00:00Z"), "TIMESTAMP")).isEqualTo(time);
      assertThat(fixture(Date.valueOf("2024-04-30"), "date")).isEqualTo(time.toLocalDate());
      assertThat(fixture("30 april 2024 23:00", "timestamp")).isEqualTo(time);
      assertThat(fixture(time, "string")).isEqualTo("2024-04-30 23:00:00");
    } finally {
      TimeZone.setDefault(zone);
      Locale.setDefault(locale);
    }
  }

  @Test
  void aStatedFormatSettlesWhatIsAmbiguous() {
    TextFormat dayFirst = DEFAULT.withDatePattern("dd/MM/yyyy");

    assertThat(fixture(dayFirst, "3/4/2024", "date")).isEqualTo(LocalDate.of(2024, 4, 3));
    assertThat(fixture(dayFirst, "03/04/2024 10:00", "timestamp"))
        .isEqualTo(LocalDateTime.of(2024, 4, 3, 10, 0));
    assertThatIllegalArgumentException().isThrownBy(() -> fixture(dayFirst, "02/29/2024", "date"));
    assertThatIllegalArgumentException()
        .isThrownBy(() -> fixture(DEFAULT.withDatePattern("dd/mm/yyyy"), "03/04/2024", "date"))
        .withMessageContaining("MM the month");
    assertThat(fixture(DEFAULT.withDecimalSeparator('.'), "1,234", "double")).isEqualTo(1234.0);
    assertThat(fixture(DEFAULT.withDecimalSeparator(','), "1,234", "double")).isEqualTo(1.234);
    assertThat(fixture(DEFAULT.withDecimalSeparator(','), "1.234", "double")).isEqualTo(1234.0);
    assertThat(
            fixture(
                DEFAULT.withZone(ZoneId.of("+01:00")),
                "2024-04-03 10:00",
                "timestamp with local time zone"))
        .isEqualTo(Instant.parse("2024-04-03T09:00:00Z"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {"1.234;2,5", "2,5;1.234"})
  void aDecimalCommaPutsAPointBeforeThreeDigitsInDoubt(String first, String second) {
    Converter converter = Converter.forFixtures(DEFAULT);
    Column column = Column.of("c", "double");
    converter.convert(first, column, "row 1");

    assertThatIllegalArgumentException()
        .isThrownBy(() -> converter.convert(second, column, "row 2"))
        .withMessageContaining("beside 2,5, the point in 1.234 is ambiguous");
  }

  private static Object fixture(Object value, String type) {
    return fixture(DEFAULT, value, type);
  }

  private static Object fixture(TextFormat format, Object value, String type) {
    return Converter.forFixtures(format).convert(value, Column.of("c", type), "row 1");
  }
}
