package dev.skep.table;

import static dev.skep.table.TableAssert.assertThat;
import static dev.skep.table.TestTables.row;
import static dev.skep.table.TestTables.table;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.skep.table.format.TextFormat;
import dev.skep.table.schema.Column;
import java.io.File;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.opentest4j.AssertionFailedError;

class TableAssertTest {

  private final Table peak =
      table("site:string,level:int", row("a", 4), row("b", null)).named("mart.peak");

  @Test
  void takesExpectedRowsFromATableOrAFileForTheColumnsTheyName() {
    assertThat(peak)
        .hasRows("LEVEL | site\nNULL | b\n4 | a")
        .hasRowsInOrder("site\na\nb")
        .hasRowsFromResource("expected/peak.csv")
        .hasRowsInOrder(new File("src/test/resources/expected/peak.csv"))
        .withFormat(TextFormat.DEFAULT.withNullText("-"))
        .hasRows("level\n4\n-");
  }

  @Test
  void pairsTheNearestRowsAndMarksTheCells() {
    Table actual =
        table("site:string,level:int", row("z", 1), row("a", 5), row("b", 2)).named("mart.peak");

    AssertionFailedError failure =
        failure(() -> assertThat(actual).hasRows("site | level\nc | NULL\na | 4\nb | 2"));

    assertThat(failure)
        .hasMessage(
            """
            mart.peak: 1 row differs, 1 is missing, 1 is unexpected, 1 matches
                | site | level
              ~ | a    | 5 (expected 4)
              - | c    | NULL
              + | z    | 1\
            """);
    assertThat(failure.getExpected().getStringRepresentation())
        .isEqualTo("site | level\na    | 4\nc    | NULL\nb    | 2");
    assertThat(failure.getActual().getStringRepresentation())
        .isEqualTo("site | level\na    | 5\nz    | 1\nb    | 2");
  }

  @Test
  void saysWhenOnlyTheOrderIsWrong() {
    assertThat(failure(() -> assertThat(peak).hasRowsInOrder("site\nb\na")))
        .hasMessage(
            """
            mart.peak: all 2 rows match, but their order differs from row 1 on
                | site
              ~ | a (expected b)
              ~ | b (expected a)\
            """);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          string        |            | "NULL"              | NULL (expected "NULL")
          string        |            | ""                  | NULL (expected "")
          string        | NULL       | NULL                | "NULL" (expected NULL)
          string        | `a `       | a                   | "a " (expected a)
          string        | 100%s      | x                   | 100%s (expected x)
          string        | e\u0301    | \u00e9              | e\\u0301 (expected \\u00e9)
          void          |            | ""                  | NULL (expected "")
          varchar(2)    | ab         | abc                 | ab (expected abc)
          int           | 4          | 4.4                 | 4 (expected 4.4)
          tinyint       | 44         | 300                 | 44 (expected 300)
          decimal(5,2)  | 1.01       | 1.005               | 1.01 (expected 1.005)
          float         | 16777216   | 16777217            | 1.6777216E7 (expected 16777217)
          double        | 0          | 1e-400              | 0.0 (expected 1E-400)
          date          | 2024-02-29 | 2024-02-29 10:00:00 | 2024-02-29 (expected 2024-02-29 10:00:00)
          timestamp     | 2024-02-29 | 2024-02-29 00:00+01:00 | 2024-02-29 00:00:00 (expected 2024-02-29T00:00+01:00)
          array<int>    | [1,2]      | [2,1]               | [1,2] (expected [2,1])
          """)
  void tellsApart(String type, String actual, String expected, String cell) {
    assertThat(failure(() -> assertThat(table("c:" + type, row(actual))).hasRows("c\n" + expected)))
        .hasMessage("table: 1 row differs\n    | c\n  ~ | %s", cell);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          double            | NaN           | nan
          double            | -0.0          | 0
          float             | 0.1           | 0.10000000149011612
          decimal(5,2)      | 1.50          | 1.5
          char(3)           | `a  `         | a
          binary            | ab            | 97,98
          map<char(2),float> | {"a ":-0.0,"b":1} | {"b":1,"a":0}
          """)
  void countsAsTheSame(String type, String actual, String expected) {
    assertThat(table("c:" + type, row(actual))).hasRows("c\n" + expected);
  }

  @Test
  void aToleranceTellsDecimalsApartThatADoubleCannot() {
    Table actual =
        table("d:decimal(38,2)", row("100000000000000000000.01"), row("100000000000000000001"));

    assertThat(actual)
        .withTolerance(0.01)
        .hasRows("d\n100000000000000000001\n100000000000000000000");
    assertThat(
            failure(
                () ->
                    assertThat(actual)
                        .withTolerance(0.01)
                        .hasRows("d\n100000000000000000000\n100000000000000000002")))
        .hasMessageContaining("1 matches");
  }

  @Test
  void arraysMayHaveAnyOrderInTheNamedColumnsOnly() {
    Table actual =
        table(
            "a:array<struct<n:decimal(3,1),t:array<string>>>,b:array<int>",
            row("[{n: 10, t: ['Aa', 'BB']}, null, {n: 9.5, t: ['BB', 'Aa']}]", List.of(1, 2, 2)));

    assertThat(actual)
        .withAnyOrderIn("A", "b")
        .withTolerance(0.1)
        .hasRows("a | b\n[null, {n: 9.45, t: ['Aa', 'BB']}, {n: 9.9, t: ['BB', 'Aa']}] | [2,1,2]");
    assertThat(failure(() -> assertThat(actual).withAnyOrderIn("b").hasRows("b\n[2,1,1]")))
        .hasMessageContaining("1 row differs");
    assertThat(failure(() -> assertThat(actual).hasRows("b\n[2,1,2]")))
        .hasMessageContaining("1 row differs");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> assertThat(actual).withAnyOrderIn("c").hasRows("b\n[1,2,2]"))
        .withMessageContaining("no such column is compared");
  }

  @Test
  void aToleranceCoversNestedFloatingPointAndDecimals() {
    Table actual = table("f:float,a:array<double>,d:decimal(3,2)", row(1.1f, List.of(1 / 3.0), 1));

    assertThat(actual).withTolerance(0.1).hasRows("f | a\n1.0 | [0.3]");
    assertThat(actual).withTolerance(0.1).hasRows("d\n1.1");
    assertThat(failure(() -> assertThat(actual).withTolerance(0.1).hasRows("f | d\n1.0 | 1.11")))
        .hasMessageEndingWith("~ | 1.1 | 1 (expected 1.11)");
    assertThatIllegalArgumentException().isThrownBy(() -> assertThat(actual).withTolerance(-1));
  }

  @Test
  void columnsOfOneNameAreTakenInTurn() {
    Table twins = table("id:int,id:string", row(1, "x"));

    assertThat(twins).hasRows("id | id\n1 | x");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> assertThat(twins).hasRows("id\n1"))
        .withMessageContaining("several columns are named 'id'");
  }

  @Test
  void aMessageStaysShortAndStillShowsWhatDiffers() {
    String columns =
        IntStream.range(0, 40).mapToObj(i -> "c" + i + ":string").collect(joining(","));
    Object[][] rows = new Object[300][40];
    for (int i = 0; i < rows.length; i++) {
      rows[i][0] = i;
      rows[i][39] = "x".repeat(500) + "old";
    }
    String expected = table(columns, rows).toString().replace("old", "new");

    assertThat(failure(() -> assertThat(table(columns, rows)).hasRows(expected)).getMessage())
        .startsWith("table: 300 rows differ")
        .contains("xold (expected ...x")
        .endsWith("xnew)\n  ... and 290 more\n  (12 of 40 columns shown)")
        .hasSizeLessThan(2_500);
  }

  @Test
  void checksEmptinessAndSchema() {
    assertThat(table("a:int")).isEmpty().hasRows("a");
    assertThat(peak)
        .isNotEmpty()
        .hasRowCount(2)
        .hasColumnNames("SITE", "level")
        .hasColumns(Column.of("site", "string"), Column.of("level", "int"));

    assertThat(failure(() -> assertThat(peak).isEmpty()))
        .hasMessageStartingWith("mart.peak: 2 rows are unexpected");
    assertThat(failure(() -> assertThat(peak).as("May").hasRowCount(3)))
        .hasMessage("[May] mart.peak: the row count is 2 (expected 3)");
    assertThat(assertThrows(AssertionError.class, () -> assertThat(table("a:int")).isNotEmpty()))
        .hasMessage("table: expected rows, but there are none");
    assertThat(failure(() -> assertThat(peak).hasColumns(Column.of("site", "int"))))
        .hasMessage(
            """
            mart.peak: the columns differ
              actual:   site string, level int
              expected: site int\
            """);
  }

  @Test
  void worksAsASoftAssertion() {
    SoftAssertions softly = new SoftAssertions();

    softly.proxy(TableAssert.class, Table.class, peak).hasRows("site\nx").isEmpty();

    assertThat(softly.errorsCollected()).hasSize(2);
  }

  /** Users keep approved files, so this one must pass unchanged in every release. */
  @Test
  void keepsTheApprovedFormat() {
    Table table =
        table(
            "n:double,text:string,at:timestamp,bytes:binary,tags:map<string,decimal(3,1)>",
            row(10, "", "2024-02-29 10:00:00.120", new byte[] {0, -1}, Map.of("b|", 1.5, "a", 2.5)),
            row("2e23", "a\tb", null, "abc", Map.of()),
            row(9, "NULL", "2024-02-29", null, null),
            row(null, " é|\"", null, null, null));

    assertThat(table).matchesApproved();
    assertThat(peak).matchesApproved("peak");
    assertThatIllegalStateException()
        .isThrownBy(() -> assertThat(table).withTolerance(1).matchesApproved());
    assertThat(new File(".approval_tests_temp")).doesNotExist();
  }

  private static AssertionFailedError failure(Executable assertion) {
    return assertThrows(AssertionFailedError.class, assertion);
  }
}
