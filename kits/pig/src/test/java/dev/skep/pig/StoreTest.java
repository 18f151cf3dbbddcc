package dev.skep.pig;

import static dev.skep.pig.Scripts.overNumbers;
import static dev.skep.pig.Scripts.rows;
import static dev.skep.pig.Scripts.script;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StoreTest {
  private final Cluster cluster = PigTest.getCluster();
  @TempDir Path folder;

  private static org.apache.hadoop.fs.Path path(Object name) {
    return new org.apache.hadoop.fs.Path(name.toString());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "out",
        "src/out",
        "out.gz",
        "/user/etl/out",
        "hdfs://prod/data/out",
        "s3a://bucket/out"
      })
  void storesOnTheClusterAndNotInTheProject(String location) throws Exception {
    PigTest test = overNumbers("STORE a INTO '" + location + "';");
    test.runScript();
    assertThat(cluster.exists(path(location))).isFalse();

    test.unoverride("STORE");
    test.runScript();
    test.runScript();
    assertThat(cluster.readLines(location)).containsExactly("1", "2", "3");
    assertThat(Path.of(location)).doesNotExist();

    script("");
    assertThat(cluster.exists(path(location))).as("seen by the next test").isFalse();
  }

  @Test
  void aHiddenFileIsReadIfTheTestNamesIt() throws Exception {
    PigTest test = overNumbers("STORE a INTO 'out' USING PigStorage(',', '-schema');");
    test.unoverride("STORE");
    test.runScript();

    assertThat(cluster.readLines("out")).containsExactly("1", "2", "3");
    assertThat(cluster.readLines("out/.pig_header")).containsExactly("n");
  }

  @Test
  void storesOnceForSeveralQuestions() throws Exception {
    Path out = folder.resolve("out");
    PigTest test =
        overNumbers(
            "STORE a INTO 'tmp';\nmv tmp "
                + out
                + "\nb = LOAD '"
                + out
                + "' AS (n:int);\nc = FILTER b BY n > 2;");
    test.unoverride("store");
    test.assertOutput("c", rows("(3)"));
    test.assertOutput("b", rows("(1)", "(2)", "(3)"));
    assertThat(out.resolve("part-m-00000")).hasContent("1\n2\n3");
  }

  @Test
  void storesSeveralAliasesAndLoadsOneBack() throws Exception {
    PigTest test =
        overNumbers(
            """
            SPLIT a INTO low IF n < 2, high OTHERWISE;
            STORE low INTO 'low';
            STORE high INTO 'high';
            b = LOAD 'high';
            STORE b INTO 'copy';
            """);
    test.unoverride("STORE");
    test.runScript();
    assertThat(cluster.readLines("low")).containsExactly("1");
    assertThat(cluster.readLines("copy")).containsExactly("2", "3");
    assertThat(cluster.delete(path("copy"))).isTrue();
    assertThat(cluster.delete(path("copy"))).isFalse();
  }

  @Test
  void aStagedFileStaysUntilTheTestDeletesItWhateverScriptsDo() throws Exception {
    cluster.update(path(Files.writeString(folder.resolve("in"), "1\n")), path("staged.txt"));
    cluster.copyFromLocalFile(rows("2"), "hdfs://prod/in/a");
    try {
      script("rm staged.txt").runScript();
      script("a = LOAD 'staged.txt'; b = LOAD 'hdfs://prod/in/*'; c = UNION a, b;")
          .assertOutputAnyOrder("c", rows("(1)", "(2)"));
      assertThat(Path.of("staged.txt")).doesNotExist();
    } finally {
      cluster.delete(path("staged.txt"));
      cluster.delete(path("hdfs://prod/in"));
    }
    assertThatThrownBy(() -> script("a = LOAD 'staged.txt';").getAlias("a"))
        .hasMessageContaining("does not exist");
  }

  @Test
  void followsAChangeOfFolder() throws Exception {
    Files.writeString(folder.resolve("in"), "1\n");
    Files.writeString(folder.resolve("old"), "");
    script("cd " + folder + "\nrm old\na = LOAD 'in';").assertOutput("a", rows("(1)"));
    assertThat(folder.resolve("old")).doesNotExist();
  }

  @Test
  void printsOnlyOnceDumpIsOn() throws Exception {
    PigTest test =
        overNumbers(
            "b = ORDER a BY n;\nDESCRIBE b;\nDUMP b;\nEXPLAIN b;\npwd\nSTORE b INTO 'out';");
    test.unoverride("STORE");
    assertThat(printed(test)).isEmpty();
    test.unoverride("DUMP");
    assertThat(printed(test))
        .startsWith("b: {n: int}\n(1)\n(2)\n(3)\n")
        .contains("Map Reduce Plan");
  }

  private static String printed(PigTest test) throws Exception {
    PrintStream out = System.out;
    PrintStream err = System.err;
    ByteArrayOutputStream printed = new ByteArrayOutputStream();
    try (PrintStream capture = new PrintStream(printed, true, UTF_8)) {
      System.setOut(capture);
      System.setErr(capture);
      test.runScript();
    } finally {
      System.setOut(out);
      System.setErr(err);
    }
    return printed.toString(UTF_8).replace("\r", "");
  }
}
