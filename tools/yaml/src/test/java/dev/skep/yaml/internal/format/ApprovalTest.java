package dev.skep.yaml.internal.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.skep.table.Table;
import dev.skep.table.internal.compare.Difference;
import dev.skep.table.schema.Column;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class ApprovalTest {
  private static final List<Column> COLUMNS =
      List.of(
          Column.of("id", "int"), Column.of("name", "string"), Column.of("tags", "array<string>"));

  private static final String ORDERED = "table: t\nordered: true\nrows:\n";
  private static final String CHANGES_BLOCK_SCALAR =
      "the edit would change the value of a cell under '|' or '>'; write that cell in double quotes";

  @TempDir Path folder;

  @Test
  void changesOnlyTheCellsAndRowsThatDiffer() throws IOException {
    assertThat(
            approve(
                """
                t:   # the table
                  # 😀 first
                  - {name: "Ann",  id: 01}   # stays
                  - {name: Bob, id: 2}  # gets a new name
                  - {id: 3}
                  # last
                u: []
                """,
                row(4, "a, b"),
                row(3, "Cy"),
                row(2, "null"),
                row(1, "Ann")))
        .isEqualTo(
            """
            t:   # the table
              # 😀 first
              - {name: "Ann",  id: 01}   # stays
              - {name: "null", id: 2}  # gets a new name
              - {id: 3, name: Cy}
              - {name: "a, b", id: 4}
              # last
            u: []
            """);
  }

  @Test
  void keepsTheCommentsOfRowsThatGo() throws IOException {
    assertThat(approve("t:  # all\n- id: 1  # one\n  name: a\n- {id: 2}\n"))
        .isEqualTo("t: []  # all\n# one\n");
  }

  @Test
  void keepsTheCommentsInsideWhatItReplaces() throws IOException {
    assertThat(
            approve(
                "t:\n- id: 1\n- # a so-called\n  id: 7\n  # why\n  name: '#'  # z\n", row(1, null)))
        .isEqualTo("t:\n- id: 1\n  name: null\n# a so-called\n# why\n# z\n");
    assertThat(approve("t: [  # none yet\n  ]\n", row(1, "a")))
        .isEqualTo("# none yet\nt:\n  - {id: 1, name: a, tags: [\"1\"]}\n");
    assertThat(approve("t:\n- id: 1\n  name: |  # text\n    # b\n", row(1, "a")))
        .isEqualTo("t:\n- id: 1\n  # text\n  name: a\n");
    assertThat(approve("t: [\n  {id: 9},  # nine\n  {id: 1},\n  {id: 8}\n  ]\n", row(1, "a")))
        .isEqualTo("t: [\n  # nine\n  {id: 1}\n  ]\n");
  }

  @Test
  void movesARowWithItsComments() throws IOException {
    String head = "table: t\nordered: true\nrows:";
    List<?>[] rows = {row(9, "bob"), row(7, "cy"), row(5, "ann")};

    assertThat(
            approve(
                head + "\n# first\n- {name: ann, id: 10} # A\n- name: bob  # B\n  id: 09\n", rows))
        .isEqualTo(
            head
                + "\n- name: bob  # B\n  id: 09\n- {name: cy, id: 7}\n# first\n- {name: ann, id: 5} # A\n");
    assertThat(
            approve(
                head + " [\n  {name: ann, id: 10}, # A\n  {name: bob, id: 09}  # B\n  ]\n", rows))
        .isEqualTo(
            head
                + " [\n  {name: bob, id: 09},  # B\n  {name: cy, id: 7},\n  {name: ann, id: 5} # A\n  ]\n");
    assertThat(approve(head + " |\n  name | id\n  ann  | 10\n  bob  | 09\n", rows))
        .isEqualTo(head + " |\n  name | id\n  bob  | 09\n  cy   | 7\n  ann  | 5\n");
    assertThatThrownBy(() -> approve(head + " [{id: 5}, # A\n  {id: 9}]\n", rows))
        .hasMessageStartingWith("its rows change places");
  }

  @Test
  void keepsTheLinesThatContinueACommentWithTheirRow() throws IOException {
    String one = "- {id: 1}  # one is\n           # the oldest\n";
    String two = "# above two\n- {id: 2}  # two\n";

    assertThat(approve(ORDERED + one + two, row(2, ""), row(1, ""))).isEqualTo(ORDERED + two + one);
    assertThat(approve(ORDERED + one, row(1, ""), row(3, "")))
        .isEqualTo(ORDERED + one + "- {id: 3}\n");
  }

  @Test
  void movesNoCommentIntoABlockScalar() throws IOException {
    String one = "- {id: 1, name: a}\n      # why one\n";
    String two = "- id: 2\n  name: |-\n    b\n";

    assertThat(approve(ORDERED + one + two, row(2, "b"), row(1, "a")))
        .isEqualTo(ORDERED + two + one);
    assertRefused(one.replace("\n ", "\n\n ") + two, row(2, "b"), row(1, "a"));
  }

  @Test
  void leavesNoCommentOfARemovedRowInABlockScalar() throws IOException {
    String one = "- id: 1\n  name: |-\n    a\n";

    assertThat(approve(ORDERED + one + "- {id: 2, name: b}\n     # about two\n", row(1, "a")))
        .isEqualTo(ORDERED + one + "# about two\n");
    assertRefused(one + "- {id: 2, name: b}\n\n     # about two\n", row(1, "a"));
  }

  @Test
  void refusesToChangeABlockScalarAtTheEndOfTheFile() throws IOException {
    assertRefused("- id: 1\n  name: |\n    a\n- {id: 2, name: b}", row(2, "b"), row(1, "a\n"));
    assertRefused("- id: 1\n  name: >\n    a", row(1, "a"), row(2, "b"));
  }

  @Test
  void refusesToPartABlockScalarFromItsBlankLines() throws IOException {
    String one = "- id: 1\n  name: |+\n    a\n\n";

    assertRefused(one + "- {id: 2, name: b}\n", row(2, "b"), row(1, "a\n\n"));
    assertRefused(one, row(1, "a\n\n"), row(2, "b"));
    assertRefused(one + "- id: 2\n  name: |+\n    a\n", row(2, "a\n"), row(1, "a\n\n"));
  }

  @Test
  void writesTheRightValuesOrNothingAroundBlockScalars() throws IOException {
    List<String> styles = List.of("|", "|-", "|+", ">", ">+");
    List<String> gaps = List.of("", "\n", "   # c\n", "\n      # c\n", "# c\n");
    List<String> names = List.of("a", "a\n", "a\n\n");
    Random random = new Random(1);
    int approved = 0;
    for (int round = 0; round < 1000; round++) {
      StringBuilder rows = new StringBuilder("query: |\n  SELECT 1\nordered: true\nrows:\n");
      for (int id = 0; id < 3; id++) {
        String name = random.nextInt(3) == 0 ? "a" : styles.get(random.nextInt(5)) + "\n    a";
        rows.append("- id: %s\n  name: %s\n%s".formatted(id, name, gaps.get(random.nextInt(5))));
      }
      String before = random.nextBoolean() ? rows.toString() : rows.toString().stripTrailing();
      List<?>[] actual = new List<?>[random.nextInt(5)];
      Arrays.setAll(actual, i -> row(random.nextInt(4), names.get(random.nextInt(3))));

      String after;
      try {
        after = approve(random.nextBoolean() ? before : before.replace("\n", "\r\n"), actual);
      } catch (IllegalArgumentException e) {
        assertThat(e).as(before).hasMessage(CHANGES_BLOCK_SCALAR);
        continue;
      }

      approved++;
      assertThat(difference(check(folder.resolve("t.skep.yaml")), actual)).as(after).isEmpty();
    }
    assertThat(approved).isGreaterThan(700);
  }

  @Test
  void describesRowsThatOnlyChangePlaces() throws IOException {
    Path file = write("table: t\nordered: true\nrows:\n- {id: 1}\n- {id: 2}\n");

    assertThat(approval(file, Table.of(COLUMNS, List.of(row(2, ""), row(1, "")))).description())
        .containsSubsequence(
            "  -     - {id: 1}", "  -     - {id: 2}", "  +     - {id: 2}", "  +     - {id: 1}");
  }

  @Test
  void goesOnComparingAColumnThatOnlyARemovedRowNamed() throws IOException {
    assertThat(approve("t: [{id: 1}, {id: 2, name: b}]\n", row(1, null)))
        .isEqualTo("t: [{id: 1, name: null}]\n");
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void leavesAReadOnlyFileAloneEvenForTheSuperuser() throws IOException {
    Path file = write("t: []\n");
    Approval approval = approval(file, Table.of(COLUMNS, List.of(row(1, "a"))));
    Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("r--r--r--"));

    assertThatThrownBy(() -> Approval.write(List.of(approval), file, Project.NONE))
        .hasMessage("it is read-only");
  }

  @Test
  void writesNoKeyTwice() throws IOException {
    Path file = write("t: []\n");
    Column id = COLUMNS.get(0);
    Approval approval = approval(file, Table.of(List.of(id, id), List.of(List.of(1, 2))));

    assertThatThrownBy(() -> Approval.write(List.of(approval), file, Project.NONE))
        .hasMessageContaining("comes twice");
    assertThat(file).content().endsWith("t: []\n");
  }

  @Test
  void givesAnEmptyListAllColumns() throws IOException {
    assertThat(approve("t: []  # soon\n", row(2, null), row(1, "2024-03-01 10:00:00")))
        .isEqualTo(
            """
            t:  # soon
              - {id: 1, name: 2024-03-01 10:00:00, tags: ["1"]}
              - {id: 2, name: null, tags: ["2"]}
            """);
  }

  @Test
  void keepsAListInBracketsOnItsLine() throws IOException {
    assertThat(approve("t: [{id: 1}, {id: 2}, {id: 3}]\n", row(2, ""))).isEqualTo("t: [{id: 2}]\n");
    assertThat(approve("t: [{id: 1}]\n", row(1, ""), row(2, "")))
        .isEqualTo("t: [{id: 1}, {id: 2}]\n");
  }

  @Test
  void doesNotTakeAHashInAValueForAComment() throws IOException {
    assertThat(approve("{t: []}\n", row(1, "order #1")))
        .isEqualTo("{t: [{id: 1, name: \"order #1\", tags: [\"1\"]}]}\n");
  }

  @Test
  void keepsATableAligned() throws IOException {
    assertThat(
            approve(
                """
                t: |  # rows
                  | name | id |
                  |------|----|
                  | Ann  | 01 |
                  | Bob  | 2  |

                u: []
                """,
                row(1, "Ann"),
                row(2, "Roberta"),
                row(300, null)))
        .isEqualTo(
            """
            t: |  # rows
              | name    | id  |
              |---------|-----|
              | Ann     | 01  |
              | Roberta | 2   |
              | NULL    | 300 |

            u: []
            """);
  }

  @Test
  void editsARowThatLacksTheOuterPipesOfItsHeader() throws IOException {
    assertThat(approve("t: |\n  | id | name | tags |\n  1 | z | [\"1\"]\n", row(1, "x")))
        .isEqualTo("t: |\n  | id | name | tags |\n  1 | x | [\"1\"]\n");
    assertThat(approve("t: |\n  | id | name |\n  7 | z\n", row(1, "x")))
        .isEqualTo("t: |\n  | id | name |\n  1 | x\n");
  }

  @Test
  void keepsALineBreakAfterAHeaderWithNoRows() throws IOException {
    assertThat(approve("t: |\n  id\n  1")).isEqualTo("t: |\n  id\n");
    assertThat(approve("t: &r |-\n  id\n  1\n")).isEqualTo("t: &r |\n  id\n");
    assertThat(approve("t: |2-\n  id\n  1")).isEqualTo("t: |2\n  id\n");
  }

  @Test
  void writesNothingThatIsYamlButNoTestFile() throws IOException {
    Path file = write("t: []\n");
    Approval approval =
        approval(file, Table.of(List.of(Column.of(" ", "int")), List.of(List.of(1))));

    assertThatThrownBy(() -> Approval.write(List.of(approval), file, Project.NONE))
        .hasMessageStartingWith("with the new rows, ")
        .hasMessageEndingWith("this expected row names no column");
    assertThat(file).content().endsWith("t: []\n");
  }

  @Test
  void escapesTheCharactersThatYamlDoesNotAllow() throws IOException {
    assertThat(approve("t: [{name: a}]\n", row(1, "\ufffe")))
        .isEqualTo("t: [{name: \"\\ufffe\"}]\n");
    assertThat(approve("t: |\n  name\n  a\n", row(1, "\uffff")))
        .isEqualTo("t: |\n  name\n  e\"\\uffff\"\n");
  }

  @Test
  void refusesAMapWithANullKey() throws IOException {
    Table actual =
        Table.of(
            List.of(Column.of("m", "array<map<string,int>>")),
            List.of(List.of(List.of(Collections.singletonMap(null, 1)))));
    for (String expect : List.of("t: []\n", "t: |\n  m\n")) {
      Path file = write(expect);
      assertThatThrownBy(() -> approval(file, actual))
          .hasMessage("a map in its rows has a NULL key, which a test file cannot hold");
    }
  }

  @Test
  void describesAChangeOfTheSpacesAroundAPipeInAValue() throws IOException {
    Table actual = Table.of(COLUMNS, List.of(row(1, "a|b"), row(2, "c")));

    assertThat(approval(write("t:\n- {name: \"a | b\"}\n- {name: c}\n"), actual).description())
        .endsWith("approved\n  -     - {name: \"a | b\"}\n  +     - {name: \"a|b\"}");
    assertThat(approval(write("t: |\n  name\n  \"a | b\"\n  c\n"), actual).description())
        .endsWith("approved\n  -       \"a | b\"\n  +       \"a|b\"");
  }

  @Test
  void leavesRowsAloneThatAreUsedElsewhere() {
    assertThatThrownBy(() -> approve("t: &same [{id: 1}]\nu: *same\n"))
        .hasMessageContaining("an alias");
    assertThatThrownBy(() -> approve("t: [&row {id: 1}]\nu: [{<<: *row}]\n"))
        .hasMessageContaining("an alias");
    assertThatThrownBy(() -> approve("t: [{&key id: 1}]\nu: [{*key : 2}]\n"))
        .hasMessageContaining("an alias");
    assertThatThrownBy(() -> approve("t: [{name: a}]\n", row(1, "${day}")))
        .hasMessageContaining("would be read as a variable");
  }

  @Test
  void leavesAFileAloneThatWasSavedMeanwhile() throws IOException {
    Path file = write("t: []\n");
    Approval approval = approval(file, Table.of(COLUMNS, List.of(row(1, "a"))));
    String saved = Files.readString(write("t: []  # new\n"));

    assertThatThrownBy(() -> Approval.write(List.of(approval), file, Project.NONE))
        .hasMessageContaining("has changed");
    assertThat(file).hasContent(saved);
  }

  @Test
  void makesEveryLayoutExpectAnyRows() throws IOException {
    List<String> layouts =
        List.of(
            "[]",
            "[{id: 1, name: a}, {id: 2}, {id: 3, tags: [x]},]",
            "[\n    {id: 1, name: a},  # c1\n    {id: 2, name: }  # c2\n  ]",
            "\n  - {id: 1, name: a}  # c1\n  # c2\n  - {id: 2, name: b}",
            "\n    -   id: 1  # c1\n        name:\n    -   name: |\n          b\n        tags:\n          - '2'\n        id: 2  # c2",
            "|\n    id | name | tags\n    1  | a    | [\"1\"]\n    2  | \"|\"  | NULL",
            "|-\n    name|id\n    a|1\n\n    bb|2",
            "|\n    +----+\n    | name |\n    +----+\n    | a |\n    +----+",
            "|\n    name",
            "\n  - # c1 so-so\n    id: 1\n    # c2\n    name: a\n  - &unused\n    id: 2\n  -\n    id: 3",
            "\n  - {id: 1,  # c1\n     name: a}\n  - name:  # c2\n      b\n    id: 2",
            "[ {id: 1, name: a}  # c1\n  , {id: 2,  # c2\n     name: b}\n  ]",
            "[\n    {id: 1,  # c1\n     name: a},\n    {id: 2}, {id: 3},  # c2\n    {id: 0}\n  ]",
            "[\n    # c1\n    {id: 1},\n    {id: 2,  # c2\n     name: b}\n    ,\n    {id: 3},\n  ]",
            "[  # c1\n  ]  # c2");
    List<String> names =
        Arrays.asList(
            null,
            "a",
            "b",
            "",
            " x",
            "NULL",
            "~",
            "a: b",
            "a #b",
            "|",
            "\"",
            "'",
            "\\",
            "a\nb",
            "\t",
            "é😀",
            "007",
            "-",
            "---",
            "[",
            "*x",
            "1:2",
            "e\"",
            "\u2028",
            "true",
            "\ufffe",
            "|\"\uffff");
    Random random = new Random(1);
    for (int round = 0; round < 3000; round++) {
      String rows = layouts.get(round % layouts.size());
      String before =
          "table: t\nordered: %s\nrows: %s\ntolerance: 0  # end\n"
              .formatted(random.nextBoolean(), rows);
      List<?>[] actual = new List<?>[random.nextInt(5)];
      Arrays.setAll(actual, i -> row(random.nextInt(4), names.get(random.nextInt(names.size()))));

      String after;
      try {
        after = approve(random.nextBoolean() ? before : before.replace("\n", "\r\n"), actual);
      } catch (IllegalArgumentException e) {
        assertThat(e).as(before).hasMessageStartingWith("its rows change places");
        assertThat(rows).containsAnyOf("\n  , {", "}, {");
        continue;
      }

      assertThat(difference(check(folder.resolve("t.skep.yaml")), actual)).as(after).isEmpty();
      assertThat(after.replace("\r\n", "\n"))
          .doesNotContain("\r")
          .endsWith("\ntolerance: 0  # end\n");
      assertThat(after)
          .contains(Stream.of("# c1", "# c2", "# end").filter(before::contains).toList());
    }
  }

  private void assertRefused(String rows, List<?>... actual) throws IOException {
    Path file = write(ORDERED + rows);

    assertThatThrownBy(() -> approval(file, Table.of(COLUMNS, List.of(actual))))
        .hasMessage(CHANGES_BLOCK_SCALAR);
  }

  private static List<?> row(int id, @Nullable String name) {
    return Arrays.asList(id, name, List.of(String.valueOf(id)));
  }

  /** Approves the rows for the first check of an 'expect', and returns that 'expect'. */
  private String approve(String expect, List<?>... rows) throws IOException {
    Path file = write(expect);
    Check check = check(file);
    if (difference(check, rows).isPresent()) {
      Table actual = Table.of(COLUMNS, List.of(rows));
      Approval.write(
          List.of(Approval.of(check, check.expectation(text -> text), actual)), file, Project.NONE);
    }
    return Files.readString(file).replaceFirst("(?s).*expect:\\R", "").replaceAll("(?m)^ {4}", "");
  }

  private static Optional<Difference> difference(Check check, List<?>[] rows) {
    return check.expectation(text -> text).difference("t", COLUMNS, List.of(rows));
  }

  private static Approval approval(Path file, Table actual) {
    Check check = check(file);
    return Approval.of(check, check.expectation(text -> text), actual);
  }

  private static Check check(Path file) {
    return TestReader.read(file, named -> {}).get(0).checks().get(0);
  }

  private Path write(String expect) throws IOException {
    String head = "run: {sql: x}\ntests:\n- name: t\n  expect:\n";
    return Files.writeString(
        folder.resolve("t.skep.yaml"),
        (expect.contains("\r") ? head.replace("\n", "\r\n") : head)
            + expect.replaceAll("(?m)^(?=.)", "    "));
  }
}
