package dev.skep.table.internal.read;

import static dev.skep.table.format.TextFormat.DEFAULT;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Arrays.asList;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.skep.table.format.TextFormat;
import dev.skep.table.schema.Column;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class RowSourceTest {

  private static final Column ID = Column.of("id", "int");
  private static final Column NAME = Column.of("full_name", "string");
  private static final List<Column> PEOPLE = List.of(ID, NAME);
  private static final List<Column> TEXTS =
      List.of(Column.of("k", "string"), Column.of("v", "string"));

  static Stream<Arguments> waysToSaveTheSameRows() {
    return Stream.of(
        arguments("tsv", "1\tAnn\n2\t\n"),
        arguments("tsv", "\ufeff1\tAnn\t\t\r\n\r\n\t\r\n 2 \t"),
        arguments("tsv", "People\t\n\nFull Name\t ID\nAnn\t1\n\t2\n"),
        arguments("csv", "id,full_name\n1,Ann\n2,\n"),
        arguments("csv", "\ufeffFULL_NAME; id;;\r\nAnn;1;;\r\n;;;\r\n;2;;\r\n"),
        arguments("csv", "\"id\",\"full_name\"\n\"1\",\"Ann\"\n\"\",\"\"\n\"2\",\"\""),
        arguments("csv", "id, Full Name\n1, Ann\n2, \n"),
        arguments("csv", "person.id,person.full_name\n1,Ann\n2,\n"),
        arguments("tsv", "p.id\tp.full_name\n1\tAnn\n2\t\n"),
        arguments("csv", "sep=:\nid:full_name\n1: \"Ann\"\n2:"),
        arguments("csv", "id\nPeople, as of May\n\n|id|full_name\n|1|Ann\n|2|"),
        arguments("json", "[{\"id\": 1, \"fullName\": \"Ann\"}, {\"ID\": \"2\"}]"),
        arguments(
            "jsonl",
            "\ufeff{\"id\":1.0,\"full_name\":\"Ann\"}\r\n\r\n{\"id\":2,\"full_name\":null}"),
        arguments("md", "\n  id | full_name\n  1  | Ann\n\n  2  | NULL\n"),
        arguments("md", "| id | full_name |\n|---:|:--|\n| 1 | \"Ann\" |\n| 2 | |"),
        arguments("md", "+--+--+\n|id|full_name|\n+--+--+\n|1|Ann|\n|2|NULL|\n+--+--+"));
  }

  @ParameterizedTest
  @MethodSource("waysToSaveTheSameRows")
  void readsAFileAsTheCleanOne(String extension, String text) {
    assertThat(rows(file(extension, text, DEFAULT), PEOPLE))
        .containsExactly(asList(1, "Ann"), asList(2, null));
  }

  static Stream<Arguments> badFiles() {
    return Stream.of(
        arguments(
            "tsv", "1\tAnn\n\n2", "f.tsv:3: the row has 1 cell for 2 columns (id, full_name)"),
        arguments("tsv", "1\tAnn\tx", "f.tsv:1: the row has 3 cells for 2 columns"),
        arguments("csv", "id,ful_name\n1,Ann", "f.csv:1: there is no column 'ful_name' (did you"),
        arguments("csv", "id,pet.full_name\n1,Rex", "f.csv:1: there is no column 'pet.full_name'"),
        arguments("csv", "1,Ann\n2,Bo", "f.csv:1: there is no column '1'"),
        arguments("csv", "id,ID\n1,2", "f.csv:1: the column 'id' is named twice"),
        arguments("csv", ",id\n0,1", "f.csv:2: \"0\" stands in a column without a name"),
        arguments("csv", "sep=,\nid,full_name\n1,\"a\nb\"\nx,c", "f.csv:5: column 'id' (int)"),
        arguments("csv", "id,full_name\n1,\"Ann\n2,Bo\n", "f.csv:2: a quoted cell must end"),
        arguments("csv", "id,full_name\n1,Ann\nid,full_name", "f.csv:3: the header comes again"),
        arguments("json", "[\n{\"id\":1},\n{\"id\":\"x\"}]", "f.json:3: column 'id' (int)"),
        arguments("json", "[{\"id\":1},\n", "f.json:2: cannot read this JSON"),
        arguments("json", "{\"id\":1,\"id\":2}", "f.json:1: cannot read this JSON: Duplicate"),
        arguments("json", "[[1,\"Ann\"]]", "f.json:1: a row is a JSON object"),
        arguments("md", "id | full_name\n1 | \"Ann", "f.md:2: a quoted cell must end"),
        arguments("tsv", "", "f.tsv:1: the file is empty"),
        arguments("csv", "\ufeff\r\n", "f.csv:1: the file is empty"),
        arguments("json", " ", "f.json:1: the file is empty"),
        arguments("md", "", "f.md:1: the file is empty"),
        arguments("csv", "2,Bo\nid,full_name\n1,Ann", "f.csv:1: this line stands above the header"),
        arguments("csv", "2,\nid,full_name\n1,Ann", "f.csv:1: this line stands above the header"),
        arguments("tsv", "2\t\nid\tfull_name\n", "f.tsv:1: this line stands above the header"),
        arguments("xlsx", "", "f.xlsx: its name does not tell what kind of file it is"));
  }

  @ParameterizedTest
  @MethodSource("badFiles")
  void namesPlaceAndCause(String extension, String text, String message) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> rows(file(extension, text, DEFAULT), PEOPLE))
        .withMessageStartingWith(message);
  }

  static Stream<Arguments> doubtfulExpectedRows() {
    return Stream.of(
        arguments(
            "csv",
            "People\nid,full_name\n1,Ann",
            "f.csv:1: this line stands above the header on line 2"),
        arguments("csv", ",\nid,full_name\n1,Ann", "f.csv:1: this line stands above"),
        arguments("tsv", "People\nid\tfull_name\n1\tAnn", "f.tsv:1: this line stands above"),
        arguments("csv", "id\n1\n\n", "f.csv:3: this empty last line could be a NULL or no row"),
        arguments(
            "csv", "\"id\",\"full_name\"\n\"1\",\"\"", "f.csv:2: where every cell is quoted"));
  }

  @ParameterizedTest
  @MethodSource("doubtfulExpectedRows")
  void guessesForAFixtureButNotForExpectedRows(String extension, String text, String message) {
    assertThat(rows(file(extension, text, DEFAULT), PEOPLE).get(0).get(0)).isEqualTo(1);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> expected(file(extension, text, DEFAULT)))
        .withMessageStartingWith(message);
  }

  @Test
  void anExpectedRowOfEmptyCellsIsARowOfNulls() {
    assertThat(expected(file("csv", "\nid,full_name\n,\n\n1,Ann\n\n", DEFAULT)))
        .containsExactly(asList(null, null), asList(1, "Ann"));
    assertThat(expected(file("tsv", "\t\n", DEFAULT))).containsExactly(asList(null, null));
  }

  @Test
  void aHeaderAloneIsNoRows() {
    assertThat(expected(file("csv", "id,full_name\n", DEFAULT))).isEmpty();
    assertThat(expected(file("tsv", "id\tfull_name", DEFAULT))).isEmpty();
    assertThat(expected(file("json", "[]", DEFAULT))).isEmpty();
  }

  @Test
  void dashesAreDataUnlessTheyDrawTheTable() {
    assertThat(rows(RowSource.inline("k | v\n-- |\n- | -", DEFAULT), TEXTS))
        .containsExactly(asList("--", null), asList("-", "-"));
    assertThat(rows(RowSource.inline("k\n---\n+-+", DEFAULT), TEXTS))
        .containsExactly(asList("+-+", null));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"\"1\"\t\"Ann\"", "1\t\"A\tnn\"", "1\t\"Ann\"\t\"x\"", "\"id\"\t\"full_name\"\n"})
  void aTsvFileWithQuotedCellsIsToldSo(String text) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> rows(file("tsv", text, DEFAULT), PEOPLE))
        .withMessageContaining("in TSV quotes are data. Read the file as CSV");
  }

  @Test
  void inADelimitedFileQuotesAreDataAndTheNullTextIsTheOnlyNull() {
    TextFormat format = DEFAULT.withDelimiter("||").withNullText("\\N");

    assertThat(rows(file("dat", "\"a\"||\\N\n||\n", format), TEXTS))
        .containsExactly(asList("\"a\"", null), asList("", ""));
  }

  @Test
  void aSpaceAfterTheSeparatorIsDataUnlessTheHeaderHasOneToo() {
    assertThat(rows(file("csv", "k,v\n a, b ", DEFAULT), TEXTS))
        .containsExactly(asList(" a", " b "));
    assertThat(rows(file("csv", "k, v\n a,  b \nc, \" d\"\ne,f", DEFAULT), TEXTS))
        .containsExactly(asList(" a", " b "), asList("c", " d"), asList("e", "f"));
    assertThat(rows(file("csv", "k, v\na, b", DEFAULT.withDelimiter(",")), TEXTS))
        .containsExactly(asList("a", " b"));
  }

  @Test
  void aLineOfNamesThatCouldBeARowMustBeExplained() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> rows(file("tsv", "k\tv\na\tb", DEFAULT), TEXTS))
        .withMessageStartingWith("f.tsv:1: this line could be a header or a row");
    assertThat(rows(file("tsv", "k\tv\na\tb", DEFAULT.withHeader()), TEXTS)).hasSize(1);
    assertThat(rows(file("tsv", "k\tv\na\tb", DEFAULT.withoutHeader()), TEXTS)).hasSize(2);
    assertThat(rows(file("tsv", "a\tb\nk\tv", DEFAULT), TEXTS)).hasSize(2);
  }

  @Test
  void inAOneColumnFileAnEmptyRowIsNull() {
    assertThat(rows(file("tsv", "1\n\n3\n", DEFAULT), List.of(ID)))
        .containsExactly(asList(1), asList((Object) null), asList(3));
    assertThat(rows(file("csv", "id\n\n3\n", DEFAULT), PEOPLE))
        .containsExactly(asList(null, null), asList(3, null));
  }

  @Test
  void cellsBeyondTheChosenColumnsAreRefusedUnlessLeadingOnesAreAskedFor() {
    List<String> chosen = List.of("full_name");

    assertThatIllegalArgumentException()
        .isThrownBy(() -> rows(file("tsv", "Ann\tx", DEFAULT).withColumns(chosen), PEOPLE))
        .withMessageStartingWith("f.tsv:1: the row has 2 cells for 1 column");

    assertThat(rows(file("tsv", "Ann\tx\n\nBo\t", DEFAULT).withLeadingColumns(chosen), PEOPLE))
        .containsExactly(asList(null, "Ann"), asList(null, "Bo"));
    assertThatIllegalArgumentException()
        .isThrownBy(
            () -> rows(file("tsv", "Ann\nBo\tx", DEFAULT).withLeadingColumns(chosen), PEOPLE))
        .withMessageStartingWith("f.tsv:2: the row has 2 cells, but line 1 has 1");
  }

  @Test
  void inlineCellsAreTrimmedUnlessQuoted() {
    String table =
        """
        k          | v
        NULL       | "NULL"
        ""         | " a | ""b"" "
        "C:\\new"  | e"a\\tb"
        a \\| b    | 5" nail
        """;

    assertThat(rows(RowSource.inline(table, DEFAULT), TEXTS))
        .containsExactly(
            asList(null, "NULL"),
            asList("", " a | \"b\" "),
            asList("C:\\new", "a\tb"),
            asList("a | b", "5\" nail"));
  }

  @Test
  void sparseMapsAreReadByTheColumnsTypesAndSayWhichTheyName() {
    List<Column> columns = List.of(Column.of("x", "int"), ID, NAME);
    List<TypedRow> rows = new ArrayList<>();
    RowSource source =
        RowSource.maps(
            List.of(Map.of("full_name", "007"), Map.of("id", "007")),
            index -> new SourceLine("t.yaml", 10L + index),
            DEFAULT);

    assertThat(source.readExpected(columns, rows::add)).containsExactly(1, 2);
    assertThat(rows)
        .containsExactly(
            new TypedRow(
                new SourceLine("t.yaml", 10),
                asList(null, null, "007"),
                BitSet.valueOf(new long[] {0b100})),
            new TypedRow(
                new SourceLine("t.yaml", 11),
                asList(null, 7, null),
                BitSet.valueOf(new long[] {0b010})));
  }

  @Test
  void aFormatStatesEncodingDatesAndNumbers(@TempDir Path folder) throws IOException {
    Path file = folder.resolve("f.csv");
    Files.writeString(file, "city;day;total\nKöln;03.04.2024;1.234\n", ISO_8859_1);
    List<Column> columns =
        List.of(
            Column.of("city", "string"), Column.of("day", "date"), Column.of("total", "decimal"));
    TextFormat german =
        DEFAULT.withCharset(ISO_8859_1).withDatePattern("dd.MM.yyyy").withDecimalSeparator(',');

    assertThat(rows(RowSource.file(Input.of(file), german), columns))
        .containsExactly(asList("Köln", LocalDate.of(2024, 4, 3), new BigDecimal(1234)));
    assertThatIllegalArgumentException()
        .isThrownBy(() -> rows(RowSource.file(Input.of(file), DEFAULT), columns))
        .withMessageStartingWith(file + " is not UTF-8 text");
  }

  @Test
  void anyTextSurvivesCsv() {
    Random random = new Random(1);
    List<String> pieces = List.of("a", ",", ";", "\"", "\n", " ", "NULL", "é", "k");
    for (int round = 0; round < 300; round++) {
      String separator = round % 2 == 0 ? "," : ";";
      StringBuilder csv = new StringBuilder("k" + separator + "v\r\n");
      List<List<Object>> written = new ArrayList<>();
      for (int row = 0; row < 4; row++) {
        String text = random.ints(random.nextInt(5), 0, 9).mapToObj(pieces::get).collect(joining());
        String cell = '"' + text.replace("\"", "\"\"") + '"';
        boolean both = random.nextBoolean();
        written.add(asList(text, both ? text : null));
        csv.append(cell).append(separator).append(both ? cell : "").append("\r\n");
      }

      assertThat(rows(file("csv", csv.toString(), DEFAULT), TEXTS)).isEqualTo(written);
    }
  }

  private static RowSource file(String extension, String text, TextFormat format) {
    return RowSource.file(Input.text(text, new SourceLine("f." + extension, 1)), format);
  }

  private static List<List<Object>> rows(RowSource source, List<Column> columns) {
    List<List<Object>> rows = new ArrayList<>();
    source.readFixture(columns, row -> rows.add(row.values()));
    return rows;
  }

  private static List<List<Object>> expected(RowSource source) {
    List<List<Object>> rows = new ArrayList<>();
    source.readExpected(PEOPLE, row -> rows.add(row.values()));
    return rows;
  }
}
