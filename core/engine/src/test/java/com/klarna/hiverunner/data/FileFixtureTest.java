package com.klarna.hiverunner.data;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.skep.table.format.TextFormat;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.apache.hive.hcatalog.data.schema.HCatSchema;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FileFixtureTest extends OnSandbox {

  @TempDir Path folder;

  @BeforeEach
  void createTable() {
    sql("CREATE TABLE t (id INT, name STRING)");
  }

  @Test
  void readsEachKindFromTheClassPath() {
    into("t")
        .addRowsFromTsv("fixtures/people.tsv")
        .addRowsFromCsv("fixtures/people.csv")
        .addRowsFromJson("/fixtures/people.jsonl")
        .commit();

    assertThat(query("SELECT * FROM t")).containsExactly("1|Ann", "2|B;ob", "3|Eve");
  }

  @Test
  void readsEachKindFromAFileAtOnce() throws IOException {
    InsertIntoTable insert =
        into("t")
            .addRowsFromTsv(file("\ufeff1\t\r\n\r\n"))
            .addRowsFromCsv(file("ID\n2\n"))
            .addRowsFromJson(file("[{\"name\": \"c\"}]"))
            .addRowsFromDelimited(file("4::\n5::NULL"), "::", "NULL")
            .addRowsFromDelimited(file("6,"), ",", null);
    Files.delete(folder.resolve("rows"));
    insert.commit();

    assertThat(query("SELECT * FROM t"))
        .containsExactly("1|null", "2|null", "null|c", "4|", "5|null", "6|");
  }

  @Test
  void aSpreadsheetsFileGivesTypedAndNestedValues() throws IOException {
    sql(
        """
        CREATE TABLE u (paid BOOLEAN, n INT, day DATE, note STRING,
          items ARRAY<STRUCT<k:STRING,n:INT>>) STORED AS ORC\
        """);
    String sheet =
        """
        \ufeffOrders;;;;\r
        ;;;;\r
        Day; N ;PAID;Note;Items;;\r
        29 Feb 2024; 1e3 ;TRUE;" 007;\r
        x";"[{""k"":""a"",""n"":1}]";;\r
        """;

    into("u").addRowsFromCsv(file(sheet)).commit();

    assertThat(query("SELECT * FROM u"))
        .containsExactly("true|1000|2024-02-29| 007;\nx|[{\"k\":\"a\",\"n\":1}]");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> into("u").addRowsFromCsv(file("n;day\n1;03/04/2024")))
        .withMessageContainingAll("rows:2: column 'day'", "ambiguous", "datePattern");
  }

  @Test
  void aFormatAppliesToFiles() throws IOException {
    Path latin = Files.writeString(folder.resolve("latin"), "name\nÅsa", ISO_8859_1);

    into("t").withFormat(TextFormat.DEFAULT.withCharset(ISO_8859_1)).addRowsFromCsv(latin).commit();

    assertThat(query("SELECT name FROM t")).containsExactly("Åsa");
  }

  @Test
  void aHeaderSelectsItsColumns() throws IOException {
    into("t")
        .addRowsFrom(file("NAME\tId\nAnn\t1"), new TsvFileParser().withHeader())
        .addRow("Bob", 2)
        .commit();

    assertThat(query("SELECT * FROM t")).containsExactly("1|Ann", "2|Bob");
  }

  @Test
  void cellsBeyondTheSelectedColumnsAreRefused() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> into("t").withColumns("name").addRowsFromTsv(file("Ann\tx\ty")))
        .withMessageContaining("the row has 3 cells for 1 column (name)");
  }

  @Test
  void aRowOfTheWrongWidthIsRefusedWithItsLine() {
    InsertIntoTable insert = into("t");

    assertThatIllegalStateException()
        .isThrownBy(() -> insert.addRowsFromTsv(file("1\ta\n2")))
        .withMessageContaining("rows:2: the row has 1 cell for 2 columns");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> insert.addRowsFromTsv(file("1\ta\n2\tb\tc")))
        .withMessageContaining("rows:2: the row has 3 cells for 2 columns");

    insert.commit();
    assertThat(contents("t")).isEmpty();
  }

  @Test
  void aValueThatTheTableCannotHoldIsRefusedWithItsLine() throws IOException {
    assertThatIllegalArgumentException()
        .isThrownBy(into("t").addRowsFromCsv(file("id,name\n1,a\n2,\"b\nc\""))::commit)
        .withMessageContaining("rows:3: column 'name' (string) cannot take \"b\\nc\"");
  }

  @Test
  void aUsersParserIsToldTheTable() {
    sql(
        """
        CREATE TABLE u (id INT, tags ARRAY<STRUCT<k:CHAR(2)>>, either UNIONTYPE<INT,STRING>,
          at_ TIMESTAMP WITH LOCAL TIME ZONE) PARTITIONED BY (p DECIMAL(3,1))\
        """);
    FileParser parser =
        new FileParser() {
          @Override
          public List<Object[]> parse(File file, HCatSchema schema, List<String> names) {
            assertThat(schema.getFieldNames()).containsExactly("id", "tags", "either", "at_", "p");
            assertThat(schema.get(4).getTypeString()).isEqualTo("decimal(3,1)");
            assertThat(names).containsExactly("p", "id");
            return List.<Object[]>of(new Object[] {"1.5", file.getName()});
          }

          @Override
          public List<String> getColumnNames(File file) {
            return List.of("P", "Id");
          }

          @Override
          public boolean hasColumnNames() {
            return true;
          }
        };

    into("u").addRowsFrom(new File("7"), parser).commit();

    assertThat(query("SELECT id, p FROM u")).containsExactly("7|1.5");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> into("u").addRowsFrom(new File("x"), parser))
        .withMessageStartingWith("x, row 1: column 'id' (int) cannot take \"x\"");
  }

  @Test
  void aSubclassOfTheTsvParserIsCalled() throws IOException {
    TsvFileParser shouting =
        new TsvFileParser() {
          @Override
          public List<Object[]> parse(File file, HCatSchema schema, List<String> names) {
            List<Object[]> rows = super.parse(file, schema, names);
            rows.forEach(row -> row[1] = row[1].toString().toUpperCase(Locale.ROOT));
            return rows;
          }
        };

    into("t").addRowsFrom(file("id\tname\n1\tAnn"), shouting.withHeader()).commit();

    assertThat(query("SELECT * FROM t")).containsExactly("1|ANN");
  }

  private File file(String text) throws IOException {
    return Files.writeString(folder.resolve("rows"), text).toFile();
  }
}
