package dev.skep.pig;

import static dev.skep.pig.Scripts.overNumbers;
import static dev.skep.pig.Scripts.rows;
import static dev.skep.pig.Scripts.script;
import static dev.skep.pig.Scripts.tuples;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OverrideTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "s =LOAD 'x' AS (n:int);a =s;",
        "a =\n  /* here */ LOAD 'x' AS (n:int);",
        "a =LOAD 'x' AS (n:int);",
        "\t a \t=\r\n LOAD\r\n 'x'\r\n AS (n:int)\r\n;",
        "/* a = 1; */ a = LOAD 'x;y' -- it's; here\n AS (n:int); -- a = LOAD 'z';",
        "aa = LOAD 'x' AS (n:int); A = LOAD 'y'; a = FILTER aa BY n > 0;",
        "s = LOAD 'x' AS (n:int); g = GROUP s ALL; a = FOREACH g { t = LIMIT s 1; GENERATE"
            + " FLATTEN(t); }",
        "a = LOAD 'x' AS (n:int); a = FILTER a BY n < 0;",
        "s = LOAD 'x' AS (n:int); SPLIT s INTO low IF n < 0, a OTHERWISE;",
        "DEFINE two() RETURNS x, y { $x = LOAD 'x' AS (n:int); $y = LIMIT $x 1; }; c, a = two();"
      })
  void findsTheAliasHoweverItIsAssigned(String assignment) throws Exception {
    script(assignment + "\nb = FOREACH a GENERATE n * 2;")
        .assertOutput("a", rows("4"), "b", rows("(8)"));
  }

  @Test
  void leavesAnAliasOfTheSameNameInsideABlockOrMacro() throws Exception {
    overNumbers(
            """
            DEFINE big(in) RETURNS out { a = FILTER $in BY n > 1; $out = GROUP a ALL; };
            g = big(a);
            b = FOREACH g {
              a = FILTER $1 BY n > 2;
              GENERATE COUNT($1), COUNT(a);
            };
            """)
        .assertOutput("b", rows("(2,1)"));
  }

  @Test
  void overridesAndRestoresAStatement() throws Exception {
    PigTest test = overNumbers("b = FILTER a BY n == 1;");
    test.override("b", "c = FILTER a BY n > 1;\nb = FILTER c BY n < 3 -- no semicolon");
    test.assertOutput("b", rows("(2)"));
    test.unoverride("b");
    test.assertOutput("b", rows("(1)"));
  }

  @Test
  void needsNeitherTheLoaderOfAMockedAliasNorTheStorer() throws Exception {
    PigTest test =
        script(
            "a = LOAD 'db.t' USING no.such.Loader();\nstore a into 'db.u' USING no.such.Storer();");
    test.mockAlias("a", rows("1,x"), "n:int, s:chararray", ",");
    test.assertOutput(rows("(1,x)"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"\t", "'", "\\", ";", "\u0001", "|"})
  void inputRowsStayText(String delimiter) throws Exception {
    String text = "$n ${n} -- /* \" \\u0041 Ünï 猫'); DUMP a".replace(delimiter, "");
    script("a = LOAD 'x' AS (s:chararray, n:int);", "n=1")
        .assertOutput("a", rows(text + delimiter + "7"), "a", rows("(" + text + ",7)"), delimiter);
  }

  @Test
  void readsRowsAsALoadWithThatSchemaWould() throws Exception {
    String[] rows = rows("1\t(2,x)\t{(3),(4)}\t[k#5]\textra", "", "oops", "2.5\t(2)\t{}\t[]");
    String schema = "(n:int, t:(i:int, s:chararray), b:{(i:long)}, m:map[int])";
    Files.write(folder.resolve("in"), List.of(rows));
    PigTest test =
        script(
            "a = LOAD '$in' AS " + schema + "; b = FOREACH a GENERATE m#'k' + 1, b;",
            "in=" + folder.resolve("in"));
    List<String> loaded = tuples(test, "a");
    List<String> projected = tuples(test, "b");
    test.mockAlias("a", rows, schema);
    assertThat(tuples(test, "a")).hasSize(4).isEqualTo(loaded);
    assertThat(tuples(test, "b")).isEqualTo(projected);
  }

  @Test
  void mocksAGroupAndAJoinWithTheirOwnSchemas() throws Exception {
    PigTest test =
        script(
            """
            a = LOAD 'a' AS (k:chararray, n:int);
            g = GROUP a BY k;
            sums = FOREACH g GENERATE group, SUM(a.n);
            j = JOIN a BY k, sums BY group;
            out = FOREACH j GENERATE a::n + 1, group;
            """);
    Map<String, String> schemas = test.getAliasToSchemaMap();
    assertThat(schemas).containsOnlyKeys("a", "g", "sums", "j", "out");
    test.mockAlias("g", rows("x\t{(x,1),(x,2)}"), schemas.get("g"));
    test.assertOutput("sums", rows("(x,3)"));
    test.mockAlias("j", rows("x\t1\ty\t9"), schemas.get("j"));
    test.assertOutput("out", rows("(2,y)"));
    test.assertOutput("j", rows("x\t5\tz\t9"), "out", rows("(6,z)"));
  }

  @Test
  void mocksAnAliasWithoutASchemaOrWithoutRows() throws Exception {
    PigTest test = script("a = LOAD 'x'; b = FOREACH a GENERATE $1 + 1; c = GROUP a ALL;");
    test.assertOutput("a", rows("x\t1"), "b", rows("(2)"));
    test.assertOutput("a", rows(), "c", rows());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "STORE a INTO 'x'; STORE b INTO 'y'; c = LIMIT a 1;",
        "STORE b INTO 'y'; b = FILTER a BY n == 1;",
        "STORE @ INTO 'y';",
        "STORE (FILTER a BY n == 2) INTO 'y';",
        "DEFINE save(r) RETURNS void { STORE $r INTO 'y'; }; STORE a INTO 'x'; save(b);",
        "DEFINE save(r) RETURNS void { STORE $r INTO 'y'; }; save(a); STORE b INTO 'x';"
      })
  void checksTheRowsThatAreStoredLast(String stores) throws Exception {
    overNumbers("b = FILTER a BY n == 2;\n" + stores).assertOutput(rows("(2)"));
    assertThat(PigTest.getCluster().exists(new org.apache.hadoop.fs.Path("y"))).isFalse();
  }

  @Test
  void reachesIntoAScriptThatIsRun() throws Exception {
    Path inner =
        Files.writeString(
            folder.resolve("inner.pig"),
            "a = LOAD 'x' AS (n:int);\nb = FILTER a BY n > $least;\nDUMP b;");
    script("run -param least=1 " + inner + "\nSTORE b INTO 'out';")
        .assertOutput("a", rows("1", "2"), "b", rows("(2)"));
  }

  @Test
  void takesParametersAndScriptsAsPeopleSaveThem() throws Exception {
    Path parameters =
        Files.writeString(folder.resolve("p"), "\uFEFF# note\r\nx = é\r\n\r\ny=file\r\n# end");
    Path file =
        Files.writeString(
            folder.resolve("s.pig"),
            """
            \uFEFF%default z 'dé'\r
            a = LOAD 'x' AS (n:int);\r
            b = FOREACH a GENERATE '$x', '$y', '$z';\
            """);
    new PigTest(file.toString(), rows("y=given"), rows(parameters.toString()))
        .assertOutput("a", rows("1"), "b", rows("(é,given,dé)"));
  }

  @Test
  void anUnknownAliasIsAnErrorThatListsTheRealOnes() throws Exception {
    String text = "lines = LOAD 'x' USING no.such.Loader(); words = DISTINCT lines;";
    PigTest mocked = script(text);
    mocked.mockAlias("lnies", rows("x"), "(s:chararray)");
    assertThatIllegalArgumentException()
        .isThrownBy(mocked::runScript)
        .withMessage(
            "The script has no alias 'lnies' (did you mean 'lines'?). Its aliases: lines, words");

    PigTest restored = script(text);
    restored.unoverride("STROE");
    assertThatIllegalArgumentException()
        .isThrownBy(restored::runScript)
        .withMessageContaining("'STROE'");

    assertThatIllegalArgumentException()
        .isThrownBy(() -> overNumbers("STORE a INTO 'x';").assertOutput("total", rows()))
        .withMessage("The script has no alias 'total'. Its aliases: a");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> overNumbers("").assertOutput(rows()))
        .withMessage("The script has no STORE, so name the alias to check. Its aliases: a");
  }

  @Test
  void refusesRowsThatPigStorageWouldMisread() {
    PigTest test = script("a = LOAD 'x';");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> test.mockAlias("a", rows("1", "2\n3")))
        .withMessageStartingWith("Input row 2 has a line break");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> test.mockAlias("a", rows("1"), null, "::"))
        .withMessageContaining("one ASCII character");
  }
}
