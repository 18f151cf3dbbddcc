package dev.skep.pig;

import static dev.skep.pig.Scripts.overNumbers;
import static dev.skep.pig.Scripts.rows;
import static dev.skep.pig.Scripts.script;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AssertOutputTest {
  @TempDir Path folder;

  private static PigTest holding(String... rows) throws IOException {
    PigTest test = script("peak = LOAD 'x' AS (site:chararray, level:int); STORE peak INTO 'y';");
    test.mockAlias("peak", rows);
    return test;
  }

  @Test
  void marksTheFieldsThatDiffer() {
    assertThatThrownBy(() -> holding("a\t5", "b\t1").assertOutput(rows("(a,4)", "(b,1)", "(c,)")))
        .isInstanceOf(org.junit.ComparisonFailure.class)
        .hasMessage(
            """
            peak: 1 row differs, 1 is missing, 1 matches
                | site | level
              ~ | a    | 5 (expected 4)
              - | c    | ""\
            """);
  }

  @Test
  void showsWholeTuplesWhenTheirFieldsDoNotLineUp() {
    assertThatThrownBy(() -> holding("a,b\t5").assertOutput(rows("a,b,5")))
        .hasMessageContaining("tuple")
        .hasMessageContaining("(a,b,5) (expected a,b,5)");
  }

  @Test
  void orderCountsOnlyWhenAskedAndDuplicatesAlways() throws Exception {
    PigTest test = holding("a\t1", "b\t2", "b\t2");
    test.assertOutputAnyOrder(rows("(b,2)", "(a,1)", "(b,2)"));
    assertThatThrownBy(() -> test.assertOutput(rows("(b,2)", "(a,1)", "(b,2)")))
        .isInstanceOf(AssertionError.class)
        .hasMessageContaining("order");
    for (String[] wrong :
        List.of(
            rows(),
            rows("(a,1)", "(b,2)"),
            rows("(a,1)", "(a,1)", "(b,2)"),
            rows("(a, 1)", "(b,2)", "(b,2)"),
            rows("(a,01)", "(b,2)", "(b,2)"))) {
      assertThatThrownBy(() -> test.assertOutputAnyOrder(wrong))
          .isInstanceOf(AssertionError.class)
          .hasMessageStartingWith("peak: ");
    }
  }

  @Test
  void anEmptyFieldIsNotTheTextNull() {
    for (String wrong : List.of("(NULL,1)", "(null,1)", "(\\N,1)", "( ,1)")) {
      assertThatThrownBy(() -> holding("\t1").assertOutput(rows(wrong)))
          .isInstanceOf(AssertionError.class);
    }
    assertThatThrownBy(() -> holding().assertOutput(rows("(,)")))
        .isInstanceOf(AssertionError.class);
  }

  @Test
  void readsExpectedTuplesAsPeopleSaveThem() throws Exception {
    Path file = Files.writeString(folder.resolve("expected"), "\uFEFF(é,1) \r\n\r\n(b,2)\r\n\r\n");
    PigTest test = holding("é\t1", "b\t2");
    test.assertOutput(file.toFile());
    test.assertOutput("peak", rows("(é,1)\n(b,2)"));
  }

  @Test
  void oneTupleDoesNotPassForTwo() throws Exception {
    PigTest test = overNumbers("c = FILTER a BY n == 1; b = FOREACH c GENERATE 'x)\\n(y';");
    test.assertOutput("b", rows("(x)\n(y)"));
    assertThatThrownBy(() -> test.assertOutput("b", rows("(x)", "(y)")))
        .isInstanceOf(AssertionError.class);
  }
}
