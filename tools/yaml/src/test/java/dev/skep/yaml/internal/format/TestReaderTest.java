package dev.skep.yaml.internal.format;

import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.skep.script.Script;
import dev.skep.table.schema.Column;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TestReaderTest {
  private static final String HEAD = "tests:\n  - name: one\n    run: a.hql\n";

  @TempDir Path folder;

  @BeforeEach
  void writeScript() throws IOException {
    Files.writeString(folder.resolve("a.hql"), "SELECT 1;");
  }

  @Test
  void readsTheKeysOfAFileOnceForAllOfItsTests() throws IOException {
    Files.writeString(folder.resolve("own.hql"), "SELECT 2;");

    List<YamlTest> tests =
        read(
            """
            setup: a.hql
            given: {t: [{a: 1}]}
            tests:
              - {name: one, run: own.hql, expect: {t: []}}
              - {name: two, run: {sql: SELECT 3}, expect: {t: []}}
            """);

    assertThat(tests.get(1).given().get(0)).isSameAs(tests.get(0).given().get(0));
    assertThat(tests.get(0).sources())
        .containsOnly(folder.resolve("a.hql"), folder.resolve("own.hql"));
    assertThat(tests.get(1).sources()).containsOnly(folder.resolve("a.hql"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '`',
      textBlock =
          """
          expct: {t: []}                       => 4: unknown key 'expct' (did you mean 'expect'?)
          run: a.hql                           => 4: the key 'run' comes twice; it is also on line 3
          expect: {t: [{a: 1, a: 2}]}          => 4: the key 'a' comes twice
          given: {t: []}                       => 2: the test has no 'expect'
          expect:                              => 4: 'expect' is empty
          expect: [{}]                         => 4: 'expect' is empty
          expect: {t: }                        => 4: 't' is empty or null; it must be a list of rows ([] for none)
          expect: {t: ''}                      => 4: 't' is blank
          expect: {t: [{}]}                    => 4: this expected row names no column
          expect: {t: [[1, 2]]}                => 4: an item of 't' is a list; it must be a row
          expect: {t: {a: 1}}                  => 4: 't' is a map; it must be a list of rows
          expect: {t: {rows: []}}              => 4: to give a table's check more keys, write 'table: t'
          expect: {a.t: [], ordered: true}     => 4: 'a.t' cannot stand beside the keys of a check
          expect: {query: SELECT 1}            => 4: this check has no 'rows'
          expect: {table: t, cte: c, rows: []} => 4: a check has one of 'table', 'query' and 'cte'
          expect: {rows: [], ordered: 1}       => 4: 'ordered' is text; it must be true or false
          expect: {rows: [], tolerance: -1}    => 4: 'tolerance' cannot be '-1': it is a number, 0 or more
          expect: {error: ' '}                 => 4: 'error' is blank
          expect: {error: x, rows: []}         => 4: a test expects one 'error'
          expect: {t: gone.csv}                => 4: there is no file 'gone.csv' in
          expect: {t: [{a: !x 1}]}             => 4: YAML takes '!x' for a tag
          expect: {t: [{a: 1}                  => 5: this is not valid YAML
          expect: {t: [{m: {a:1}}]}            => 4: YAML takes 'a:1' for a key with no value
          expect: {t: [{ a: 1,50 }]}           => 4: YAML takes '50' for a key with no value
          expect: {t: [{a: {{ ds }}}]}         => 4: a key is a map; it must be text, so put a value that begins with {
          expect: &loop [*loop]                => 4: this nests deeper than the limit of 100
          """)
  void namesTheLineOfAFault(String line, String message) {
    assertRefused(HEAD + "    " + line + "\n", message);
  }

  @Test
  void refusesAFileThatWouldCheckNothing() {
    assertRefused("# later\n", "1: the file is empty");
    assertRefused("setup: a.hql\n", "1: the file has no 'tests'");
    assertRefused("tests: []\n", "1: 'tests' is empty");
    assertRefused("tests:\n- {name: a, expect: {t: []}}", "2: the test has nothing to 'run'");
    String test = HEAD + "    expect: {t: []}\n";
    assertRefused(test + test.substring(7), "5: the test on line 2 has the same name");
    assertRefused(test + "---\n" + test, "5: this is not valid YAML: but found another document");
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '`',
      textBlock =
          """
          expect: SELECT 'a: b'    => put the value in quotes
          expect: "\\d"            => a backslash is written twice
          expect: {t: [{a: ${x}}]} => a value with a variable goes in quotes
          """)
  void saysHowToWriteWhatYamlTakesForItsOwn(String line, String advice) {
    assertThatThrownBy(() -> read(HEAD + "    " + line + "\n")).hasMessageContaining(advice);
  }

  @Test
  void refusesLinesThatYamlWouldJoin() {
    String expect = HEAD + "    expect:\n";
    assertRefused(expect + "t:\n  a | b\n  1 | 2".indent(6), "5: YAML joins these lines");
    assertRefused(
        expect + "rows: []\nquery: SELECT 1 -- one\n  WHERE false".indent(6),
        "6: YAML joins these lines");
  }

  @Test
  void refusesWhatIsPastALimit() {
    assertRefused("#".repeat(YamlParser.MAX_BYTES + 1), "1: the file is over the limit of 4 MB");
    assertRefused("\ntests: " + "[".repeat(50_000), "2: this nests deeper than the limit of 100");
    StringBuilder doubling = new StringBuilder("k0: &k0 [a, a]\n");
    for (int i = 1; i < 60; i++) {
      doubling.append("k%d: &k%1$d [*k%d, *k%2$d]\n".formatted(i, i - 1));
    }
    assertThatThrownBy(() -> read(doubling.toString())).hasMessageContaining("2 million values");
  }

  @Test
  void keepsScalarsAsText() throws IOException {
    YamlTest test =
        read("""
        tests:
          - name: one
            given:
              t:
                - {a: no, b: 007, c: 1.10, d: 12:30}
                - {a: null, b: "null", c: '', d: ~}
            expect: {query: SELECT 1, rows: []}
        """)
            .get(0);

    assertThat(givenRows(test))
        .containsExactly(
            List.of("no", "007", "1.10", "12:30"), Arrays.asList(null, "null", "", null));
  }

  @Test
  void readsAFileAsWindowsSavesIt() throws IOException {
    String yaml =
        HEAD + "    expect: {t: []}\n    given:\n      t: |\n        a | b\n        é | 😀\n";

    YamlTest test = read("\ufeff" + yaml.replace("\n", "\r\n")).get(0);

    assertThat(givenRows(test)).containsExactly(Arrays.asList("é", "😀", null, null));
    Path utf16 = Files.writeString(folder.resolve("w.skep.yaml"), yaml, UTF_16);
    assertThatThrownBy(() -> TestReader.read(utf16, file -> {})).hasMessageContaining("not UTF-8");
  }

  @Test
  void addsATestsKeysToTheFiles() throws IOException {
    List<YamlTest> tests =
        read(
            """
            setup: a.hql
            run: a.hql
            variables: {x: 1, y: 2}
            given: {t: [&row {a: 1, b: 2}]}
            tests:
              - &first
                name: one
                setup: {sql: SELECT 2}
                variables: {y: 3}
                given: {t: [{<<: *row, b: 3}]}
                expect: {t: []}
              - {<<: *first, name: two, run: {sql: SELECT 3}}
            """);

    YamlTest two = tests.get(1);
    assertThat(two.setup()).extracting(Script::text).containsExactly("SELECT 1;", "SELECT 2");
    assertThat(two.steps())
        .extracting(step -> ((Step.Sql) step).script().text())
        .containsExactly("SELECT 3");
    assertThat(two.variables().texts()).isEqualTo(Map.of("x", "1", "y", "3"));
    assertThat(givenRows(two)).extracting(row -> row.get(0) + "" + row.get(1)).contains("12", "13");
  }

  @Test
  void anyDamageGivesTestsOrAnErrorWithItsLine() throws IOException {
    Files.writeString(folder.resolve("a.csv"), "a");
    String whole = SchemaTest.EVERY_KEY;
    String noise = ":-|>{}[]&*!#'\"\\,\t\n ?%@<\0~";
    Random random = new Random(7);
    int refused = 0;
    for (int i = 0; i < 500; i++) {
      int at = random.nextInt(whole.length());
      StringBuilder damaged = new StringBuilder(whole).delete(at, at + random.nextInt(12));
      damaged.insert(at, noise.charAt(random.nextInt(noise.length())));
      try {
        assertThat(read(damaged.toString())).hasSize(3);
      } catch (BadFileException e) {
        assertThat(e).hasMessageFindingMatch("^.*t\\.skep\\.yaml:\\d+: \\S");
        refused++;
      }
    }
    assertThat(refused).isBetween(50, 490);
  }

  private static List<List<Object>> givenRows(YamlTest test) {
    List<Column> columns =
        List.of("a", "b", "c", "d").stream().map(name -> Column.of(name, "string")).toList();
    List<List<Object>> rows = new ArrayList<>();
    test.given()
        .forEach(
            given ->
                given
                    .rows()
                    .with(text -> text)
                    .readFixture(columns, row -> rows.add(row.values())));
    return rows;
  }

  private void assertRefused(String yaml, String message) {
    assertThatThrownBy(() -> read(yaml))
        .isInstanceOf(BadFileException.class)
        .hasMessageStartingWith(folder.resolve("t.skep.yaml") + ":" + message);
  }

  private List<YamlTest> read(String yaml) throws IOException {
    return TestReader.read(Files.writeString(folder.resolve("t.skep.yaml"), yaml), file -> {});
  }
}
