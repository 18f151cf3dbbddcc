package com.klarna.hiverunner;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.skep.annotations.ClassFixture;
import dev.skep.testing.OnDefaultHiveOnly;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.hadoop.hive.ql.exec.UDF;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.ResourceLock;
import org.junit.jupiter.api.parallel.Resources;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@ExtendWith(HiveRunnerExtension.class)
@OnDefaultHiveOnly
class ErrorMessageTest {
  private HiveShell shell;

  @ClassFixture
  static void tables(HiveShell shell) {
    shell.execute(
        """
        CREATE TABLE sale (region STRING, amount INT);
        CREATE DATABASE raw;
        CREATE TABLE raw.reading (level INT) STORED AS ORC TBLPROPERTIES ('transactional'='true');
        SET hivevar:columns=region,
          upper(region);
        SET hivevar:typo=regoin;
        SET day=1;
        SET hivevar:loop=${loop}x
        """);
    shell.insertInto("default", "sale").addRow("n", 1).commit();
  }

  @BeforeEach
  void keep(HiveShell injected) {
    shell = injected;
  }

  private String failure(String script) {
    return catchThrowableOfType(IllegalArgumentException.class, () -> shell.execute(script))
        .getMessage();
  }

  @Test
  void pointsIntoAnImportPastCommentsAndVariables(@TempDir Path folder) throws IOException {
    Path load =
        Files.writeString(
            folder.resolve("load.hql"),
            "\n".repeat(36)
                + "SELECT\n"
                + "-- the amout\n"
                + "${columns},\n"
                + "  /* all */ ${columns}, 'amout', sum(amout)\n"
                + "FROM sale GROUP BY region;");
    assertThat(failure("USE default;\n\nsource " + load))
        .startsWith(
            """
            %s:40: Hive does not know column 'amout' (did you mean 'amount'?)
              40 |   /* all */ ${columns}, 'amout', sum(amout)
                 |                                      ^
              imported from SQL:3
              Hive said: \
            """
                .formatted(load))
        .contains("Invalid table alias or column reference 'amout'");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          SELECT s.^amout FROM sale s                 | Hive does not know column 'amout' (did you mean 'amount'?)
          SELECT 1 FROM sale WHERE ^zzz = 1           | Hive does not know column 'zzz'
          SELECT ^${typo} FROM sale                   | Hive does not know column 'regoin' (did you mean 'region'?)
          UPDATE raw.reading SET ^levle = 1           | Hive does not know column 'levle' (did you mean 'level'?)
          DELETE FROM raw.reading WHERE ^levle = 1    | Hive does not know column 'levle' (did you mean 'level'?)
          SELECT * FROM ^sales                        | Hive does not know table 'sales' (did you mean 'sale'?)
          SELECT * FROM raw.^raeding                  | Hive does not know table 'raeding' (did you mean 'reading'?)
          INSERT INTO ^reading VALUES (1)             | Hive does not know table 'reading' (did you mean 'raw.reading'?)
          DESCRIBE ^sales                             | Hive does not know table 'sales' (did you mean 'sale'?)
          USE ^rwa                                    | Hive does not know database 'rwa' (did you mean 'raw'?)
          SELECT ^uper(region) FROM sale              | Hive does not know function 'uper' (did you mean 'upper'?)
          SELECT ${columns} FROM sale WHERE ^GROUP    | cannot recognize input near 'GROUP'
          SELECT ^amount FROM sale GROUP BY region    | Expression not in GROUP BY key 'amount'
          SELECT * FROM ^${db}.sale                   | The variable ${db} is not set
          SELECT * FROM sale WHERE region = '^${hiveconf:r}' | The variable ${hiveconf:r} is not set
          CREATE EXTERNAL TABLE t (a INT) LOCATION '^${hiveconf:root}/t' | The variable ${hiveconf:root} is not set
          SELECT ^${day}                              | The variable ${day} is not set
          ^SELECT ${loop}                             | Variable substitution depth is deeper than
          """)
  void putsTheCaretOnTheFault(String marked, String reason) {
    String statement = marked.replace("^", "");
    assertThat(failure(statement))
        .startsWith("SQL:1: " + reason)
        .contains("\n  1 | " + statement + "\n    | " + " ".repeat(marked.indexOf('^')) + "^");
  }

  @Test
  void textThatOnlyLooksLikeAVariableReachesHive() {
    assertThat(
            shell.executeQuery("SELECT '${a}' FROM sale WHERE region <> '{{ b }}' -- ${hivevar:c}"))
        .containsExactly("${a}");
    shell.execute("SET hive.variable.substitute=false");
    assertThat(shell.executeQuery("SELECT 1 FROM sale WHERE region = '${hiveconf:a}'")).isEmpty();
  }

  /** Fails in a task. */
  @SuppressWarnings("deprecation") // The shortest way to write a function.
  public static final class Explode extends UDF {
    public int evaluate(int value) {
      if (value != 0) {
        throw new ArithmeticException("no amount like " + value);
      }
      return value;
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"mr", "tez"})
  void aFailedJobShowsTheFunctionsOwnException(String engine) {
    assertThat(
            failure(
                """
                SET hive.execution.engine=%s;
                CREATE TEMPORARY FUNCTION blow_up AS '%s';
                SELECT
                  sum(abs(blow_up(amount))) FROM sale
                """
                    .formatted(engine, Explode.class.getName())))
        .startsWith(
            "SQL:4: The function blow_up threw java.lang.ArithmeticException: no amount like 1")
        .containsPattern("\\| {11}\\^\n  at \\S+Explode.evaluate\\(ErrorMessageTest.java:\\d+\\)\n")
        .contains("with the arguments {1}");
  }

  @Test
  void aFunctionThatFailsWhileHivePlansIsNamedToo() {
    shell.execute("CREATE FUNCTION raw.blow_up AS '%s'".formatted(Explode.class.getName()));
    assertThat(failure("SELECT raw.blow_up(7)"))
        .startsWith("SQL:1: The function raw.blow_up threw")
        .contains("Explode.evaluate(");
  }

  @ParameterizedTest
  @ValueSource(strings = {"mr", "tez"})
  @DisabledOnOs(OS.WINDOWS)
  @ResourceLock(Resources.SYSTEM_ERR)
  void hivesOwnOutputGoesIntoTheErrorAndNotToTheConsole(String engine) {
    PrintStream original = System.err;
    ByteArrayOutputStream console = new ByteArrayOutputStream();
    System.setErr(new PrintStream(console));
    try {
      shell.execute("SET hive.execution.engine=" + engine);
      assertThat(failure("SELECT TRANSFORM(region) USING 'ls /no/such/file' AS x FROM sale"))
          .containsPattern("stderr: .*/no/such/file");
      shell.execute("CREATE TABLE o (a INT) STORED AS ORC; ANALYZE TABLE o COMPUTE STATISTICS");
    } finally {
      System.setErr(original);
    }
    assertThat(console.size()).isZero();
  }

  @Test
  void aDfsCommandWorksOrSaysWhyNot() {
    shell.execute(
        """
        dfs -mkdir -p /data/in;
        dfs -setfacl -m user:etl:rwx /data/in;
        dfs -setfacl -R -b hdfs:///data;
        dfs -df hdfs:///data
        """);
    assertThat(failure("dfs -setfacl -b hdfs:///gone")).contains("No such file");
    assertThat(failure("dfs -createSnapshot hdfs:///data"))
        .startsWith("SQL:1: The test's file system cannot do dfs -createSnapshot")
        .doesNotContain("Exception");
    assertThat(failure("dfs -frob")).contains("Unknown command").hasLineCount(3);
  }
}
