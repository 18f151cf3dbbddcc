package dev.skep.pig;

import static dev.skep.pig.Scripts.overNumbers;
import static dev.skep.pig.Scripts.rows;
import static dev.skep.pig.Scripts.script;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.pig.impl.logicalLayer.FrontendException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A script neither acts on the machine that tests it nor depends on its owner's files. */
@DisabledOnOs(OS.WINDOWS)
class DeveloperMachineTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "sh touch DIR/made",
        "run DIR/shell.pig",
        "%declare x `touch DIR/made`",
        "%default x `touch DIR/made`",
        "exec -param_file DIR/shell.params DIR/empty.pig",
        "IMPORT 'DIR/declares.pig';",
        "DEFINE m(r, p) RETURNS o { $o = LIMIT $r 1; }; b = m(a, '`touch DIR/made`');",
        "EXPLAIN -out DIR/made a;",
        "ILLUSTRATE -script DIR/shell.pig;",
        "DEFINE c `cat DIR/made` INPUT('DIR/made'); b = STREAM a THROUGH c; DUMP b;"
      })
  void actsOnlyWhenAsked(String statements) throws Exception {
    write("shell.pig", "sh touch DIR/made\nb = LOAD 'DIR/shell.params';");
    write("shell.params", "x=`touch DIR/made`");
    write(
        "declares.pig", "%declare x `touch DIR/made`\nDEFINE m(r) RETURNS o { $o = LIMIT $r 1; };");
    write("empty.pig", "");
    PigTest test = overNumbers(statements.replace("DIR", folder.toString()) + "\n");
    test.unoverride("DUMP");

    assertThatThrownBy(test::runScript)
        .isInstanceOf(FrontendException.class)
        .hasMessageContaining("would act on this machine");
    assertThat(folder.resolve("made")).doesNotExist();
  }

  @Test
  void refusesACommandInTheBodyOfAMacro() {
    String macro =
        "DEFINE m(r) RETURNS o {\n%declare x `touch " + folder + "/made`\n$o = LIMIT $r 1; };";

    assertThatThrownBy(() -> overNumbers(macro + "\nb = m(a);").runScript())
        .hasMessageContaining("would act on this machine");
    assertThat(folder.resolve("made")).doesNotExist();
  }

  @Test
  void namesTheLineAndBothWaysOut() throws Exception {
    Path made = folder.resolve("made");
    PigTest test = overNumbers("sh touch " + made + "\n");
    assertThatThrownBy(test::runScript)
        .hasMessage(
            """
            script:2: This sh command would act on this machine, outside the test's folder. Skip it \
            with override("sh", ""), or allow it with unoverride("sh").
              2 | sh touch %s\
            """,
            made);

    test.override("sh", "");
    test.runScript();
    assertThat(made).doesNotExist();

    test.unoverride("sh");
    test.runScript();
    assertThat(made).exists();
  }

  @Test
  void treatsSqlLikeSh() throws Exception {
    PigTest test = overNumbers("sql drop table t;");
    assertThatThrownBy(test::runScript)
        .hasMessageStartingWith("script:2: This sql command would act");

    test.override("sh", "");
    test.assertOutput("a", rows("(1)", "(2)", "(3)"));
  }

  @Test
  void runsACommandInBackticksOnlyIfItsResultIsNeeded() throws Exception {
    String text = "%default n `echo 1`\na = LOAD 'x' AS (n:int); b = FILTER a BY n == $n;";
    script(text, "n=2").assertOutput("a", rows("1", "2"), "b", rows("(2)"));

    PigTest test = script(text);
    assertThatThrownBy(test::runScript).hasMessageStartingWith("script:1: The command `echo 1`");
    test.unoverride("sh");
    test.assertOutput("a", rows("1", "2"), "b", rows("(1)"));
  }

  @Test
  void readsNothingFromTheHomeFolder() throws Exception {
    write(".pigbootup", "fromHome = LOAD 'x';");
    write(".pigrc", "pig.load.default.statements=DIR/.pigbootup");
    String home = System.setProperty("user.home", folder.toString());
    try {
      assertThat(overNumbers("").getAliasToSchemaMap()).containsOnlyKeys("a");
      assertThatThrownBy(() -> script("b = LIMIT fromHome 1;").runScript())
          .hasMessageContaining("fromHome");
    } finally {
      System.setProperty("user.home", home);
    }
  }

  @Test
  void aSetCannotReplaceTheGuardedFileSystem() throws Exception {
    Path out = Path.of("not-in-the-project");
    PigTest test =
        overNumbers(
            """
            SET fs.file.impl 'org.apache.hadoop.fs.LocalFileSystem';
            SET fs.default.name 'unknown:///';
            SET skep.writablePaths '.';
            STORE a INTO '%s';
            """
                .formatted(out));
    test.unoverride("STORE");
    test.runScript();

    assertThat(out).doesNotExist();
    assertThat(PigTest.getCluster().readLines(out.toString())).containsExactly("1", "2", "3");
  }

  private void write(String name, String text) throws Exception {
    Files.writeString(folder.resolve(name), text.replace("DIR", folder.toString()) + "\n");
  }
}
