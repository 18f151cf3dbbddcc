package dev.skep.pig;

import static dev.skep.pig.Scripts.overNumbers;
import static dev.skep.pig.Scripts.script;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.FileNotFoundException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.pig.EvalFunc;
import org.apache.pig.data.Tuple;
import org.apache.pig.impl.logicalLayer.FrontendException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

public class ErrorTest {
  @TempDir Path folder;

  public static class Picky extends EvalFunc<Integer> {
    @Override
    public Integer exec(Tuple input) {
      throw new IllegalStateException("no good, see line 1:2 ", new ArithmeticException("why"));
    }
  }

  @Test
  void namesFileLineAndColumn() throws Exception {
    Path file =
        Files.writeString(
            folder.resolve("daily.pig"),
            """
            %declare least '1'
            /* two
               lines */
            a = LOAD 'x'
              AS (amount:int); b = FILTER a BY amout > $least;
            """);
    PigTest test = new PigTest(file.toString());
    test.override("a", "a = LOAD 'y'\n\n\n\nAS (amount:int);");
    assertThatThrownBy(test::runScript)
        .isInstanceOf(FrontendException.class)
        .hasMessage(
            """
            %s:5: Invalid field projection. Projected field [amout] does not exist in schema: amount:int.
              5 |   AS (amount:int); b = FILTER a BY amout > 1;
                |                                    ^\
            """
                .formatted(file));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          b = FILTER a n > 1;                      | mismatched input 'n' expecting BY
          b = FILTER c BY n > 1;                   | Undefined alias: c
          b = FOREACH a GENERATE n + 'x';          | incompatible types in Add
          b = FOREACH a GENERATE Nope(n);          | Could not resolve Nope
          b = LOAD 'x' USING Nope();               | Could not resolve Nope
          b = FOREACH a GENERATE n ~ 1;            | '~'
          b = FILTER a BY n > $least;              | The parameter $least has no value
          b = FILTER a BY n > 1                    | This statement does not end
          b = FILTER a BY n == 'x;                 | This statement does not end
          b FILTER a BY n > 1;                     | Pig does not expect 'b'
          1b = LIMIT a 1;                          | Pig does not expect
          b = nope(a);                             | nope
          IMPORT 'nope.pig';                       | nope.pig
          STORE c INTO 'x';                        | Undefined alias: c
          DESCRIBE c;                              | The script has no alias 'c'
          DUMP c;                                  | The script has no alias 'c'
          REGISTER nope.jar                        | nope.jar
          rm nope                                  | does not exist
          """)
  void placesEachKindOfMistake(String statement, String reason) {
    assertThatThrownBy(() -> overNumbers("\n" + statement + "\n\n").runScript())
        .isInstanceOf(FrontendException.class)
        .hasMessageStartingWith("script:3: ")
        .hasMessageContaining(reason)
        .hasMessageContaining("3 | " + statement);
  }

  @Test
  void placesAMistakeInAnOverride() throws Exception {
    PigTest test = overNumbers("b = DISTINCT a;");
    test.override("b", "b = FILTER a\nBY m > 1;");
    assertThatThrownBy(test::runScript).hasMessageStartingWith("override(\"b\"):2: ");
  }

  @ParameterizedTest
  @ValueSource(strings = {"BY m > 1", "n > 1"})
  void placesAMistakeInAMacro(String condition) throws Exception {
    String macro = "DEFINE big(r) RETURNS o {\n\n  $o = FILTER $r " + condition + ";\n};\n";
    Path file = Files.writeString(folder.resolve("macros.pig"), macro);
    assertThatThrownBy(() -> overNumbers("IMPORT '" + file + "';\n\n\nb = big(a);").runScript())
        .hasMessageStartingWith(file + ":3: ")
        .hasMessageContaining("script:5");
    assertThatThrownBy(() -> overNumbers(macro + "b = big(a);").runScript())
        .hasMessageStartingWith("script:4: ")
        .hasMessageContaining("script:6");
  }

  @ParameterizedTest
  @ValueSource(strings = {"c = a;", "c = GROUP a BY n;", "c = LIMIT a 1;"})
  void aFailedJobShowsTheExceptionOfTheUdf(String before) throws Exception {
    PigTest test =
        overNumbers(
            before
                + "\n"
                + "b = FOREACH c GENERATE dev.skep.pig.ErrorTest\\$Picky($0);\n"
                + "STORE b INTO 'out';\n"
                + "rmf other");
    for (int storing = 0; storing < 2; storing++) {
      assertThatThrownBy(() -> test.getAlias("b"))
          .isInstanceOf(FrontendException.class)
          .hasMessageStartingWith("script:3: java.lang.IllegalStateException: no good")
          .cause()
          .isInstanceOf(IllegalStateException.class);
      test.unoverride("STORE");
    }
  }

  @Test
  void aFailedAssertAndAMissingInputAreNamed() {
    assertThatThrownBy(() -> overNumbers("ASSERT a BY n < 3, 'too big';").getAlias("a"))
        .hasMessageStartingWith("script:2: ")
        .hasMessageContaining("too big");
    assertThatThrownBy(() -> script("\na = LOAD 'data/in.txt';").getAlias("a"))
        .hasMessageStartingWith("script:2: ")
        .hasMessageContaining("Input path does not exist");
  }

  @Test
  void refusesFilesThatItCannotRead() throws Exception {
    assertThatThrownBy(() -> new PigTest("nope.pig"))
        .isInstanceOf(FileNotFoundException.class)
        .hasMessageContaining("nope.pig");
    Path latin = Files.writeString(folder.resolve("latin.pig"), "-- é", ISO_8859_1);
    assertThatThrownBy(() -> new PigTest(latin.toString()))
        .hasMessageStartingWith(latin + " is not UTF-8");
    assertThatThrownBy(() -> script("", "x=1", "y").runScript())
        .hasMessageStartingWith("parameters:2: ");
  }

  @Test
  void refusesAScriptThatRunsItself() throws Exception {
    Path file = folder.resolve("loop.pig");
    Files.writeString(file, "run " + file + "\n");
    assertThatThrownBy(() -> new PigTest(file.toString()).runScript())
        .hasMessageStartingWith(file + ":1: Scripts run each other");
  }

  @Test
  void refusesWhatPigsShellCannotRead() {
    assertThatThrownBy(() -> Scripts.overNumbers("b=FILTER a BY n > 1;").getAlias("b"))
        .hasMessageStartingWith(
            "script:2: Pig does not expect 'b=FILTER' here. Its shell needs a space");
  }

  @Test
  void readsTheStatementsThatATestLeavesOut() throws Exception {
    assertThatThrownBy(
            () -> Scripts.overNumbers("STORE a INTO 'out' USNG PigStorage();").getAlias("a"))
        .hasMessageStartingWith("script:2: ")
        .hasMessageContaining("USNG");

    PigTest mocked = Scripts.script("a = LOAD 'x' USING NotHere() AS (n:int,);");
    mocked.mockAlias("a", Scripts.rows("1"), "(n:int)");
    assertThatThrownBy(() -> mocked.getAlias("a")).hasMessageStartingWith("script:1: ");
  }
}
