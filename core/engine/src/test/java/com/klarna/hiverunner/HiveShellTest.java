package com.klarna.hiverunner;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import com.klarna.hiverunner.annotations.HiveSQL;
import dev.skep.script.Script;
import dev.skep.testing.OnDefaultHiveOnly;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@ExtendWith(HiveRunnerExtension.class)
@OnDefaultHiveOnly
class HiveShellTest {
  @HiveSQL(autoStart = false)
  HiveShell shell;

  @TempDir Path folder;

  @Test
  void quotesAndCommentsSurviveHiveServersOwnCommentRemoval() {
    shell.start();
    assertThat(
            shell.executeQuery(
                """
                /* it's -- first */ SELECT 'dir\\\\', '--a;', "b'--" AS `c'--;`, -- it's
                  /* "; /* nested */ */ 'd
                # e';
                """))
        .containsExactly("dir\\\t--a;\tb'--\td\n# e");
  }

  @Test
  void rowsComeAsTextOrAsValues() {
    shell.start();
    String query = "SELECT 1, CAST(NULL AS INT), 1.50, CAST('é' AS BINARY), array('a')";
    assertThat(shell.executeQuery(query + ";", "|", "-")).containsExactly("1|-|1.5|é|[\"a\"]");
    assertThat(shell.executeStatement(query).get(0)).startsWith(1, null, "1.5");
    assertThat(shell.executeQuery("CREATE TABLE t (a INT)")).isEmpty();
  }

  @Test
  void showCreateTablePrintsNothing() {
    shell.start();
    shell.execute("CREATE TABLE t (a INT)");
    PrintStream console = System.err;
    ByteArrayOutputStream printed = new ByteArrayOutputStream();
    System.setErr(new PrintStream(printed, true, UTF_8));
    try {
      assertThat(shell.executeQuery("SHOW CREATE TABLE t")).contains("  `a` int)");
    } finally {
      System.setErr(console);
    }
    assertThat(printed.toString(UTF_8)).isEmpty();
  }

  @Test
  void aQueryIsExactlyOneStatement() {
    shell.start();
    shell.execute("-- nothing");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> shell.executeQuery("-- nothing"))
        .withMessage("executeQuery takes one statement, but the text holds none.");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> shell.query("CREATE TABLE t (a INT);\nSELECT 2"))
        .withMessageStartingWith("SQL:2: query takes one statement, and a second begins here");
    assertThat(shell.executeQuery("SHOW TABLES")).isEmpty();
  }

  @Test
  void accentsArriveFromAFileInAnotherCharset() throws IOException {
    Path file = Files.writeString(folder.resolve("a.hql"), "SELECT 'café'", ISO_8859_1);
    shell.start();
    assertThat(shell.executeQuery(ISO_8859_1, file.toFile())).containsExactly("café");
  }

  @Test
  void whatAScriptSetsIsSeenByImportsAndFixtures() throws IOException {
    Files.writeString(
        folder.resolve("shop.hql"), "CREATE DATABASE shop; CREATE TABLE shop.t (a INT)");
    shell.setCwd(folder);
    shell.start();
    shell.execute("SET d=shop; source ${hiveconf:d}.hql");
    shell.insertInto("${hiveconf:d}", "t").addRow(7).commit();
    assertThat(shell.executeQuery("SELECT * FROM shop.t")).containsExactly("7");
    assertThat(shell.expandVariableSubstitutes("${hiveconf:d} ${other}"))
        .isEqualTo("shop ${other}");
  }

  @Test
  void aCallerCanRunAScriptStatementByStatement() {
    shell.start();
    List<String> seen = new ArrayList<>();
    shell.forEachStatement(
        Script.of("a.yaml", "SET hivevar:n=2;\nSELECT ${n}").startingAt(10),
        statement -> seen.add(statement.location() + " " + shell.query(statement).rows()));
    assertThat(seen).containsExactly("a.yaml:10 []", "a.yaml:11 [[2]]");
  }

  @Test
  void callsAtTheWrongTimeSayWhatToDo() throws IOException {
    OutputStream resource = shell.getResourceOutputStream("${hiveconf:hadoop.tmp.dir}/a/b.txt");
    resource.write("early".getBytes(UTF_8));
    assertThatIllegalStateException()
        .isThrownBy(() -> shell.executeQuery("SELECT 1"))
        .withMessage(
            "executeQuery needs a started shell. Call start() first, or leave out autoStart ="
                + " false.");
    shell.start();
    assertThatIllegalStateException()
        .isThrownBy(() -> shell.setHiveVarValue("a", "b"))
        .withMessageStartingWith("setHiveVarValue must come before start()");
    assertThatIllegalStateException()
        .isThrownBy(shell::start)
        .withMessageContaining("already started");
    assertThatIllegalStateException().isThrownBy(() -> resource.write(1));
    assertThat(Path.of(shell.getHiveConf().get("hadoop.tmp.dir"), "a/b.txt")).hasContent("early");
  }

  @Test
  void aResourceMayHaveAClusterPath() {
    shell.addResource("hdfs://prod/data/x/part-0", "5");
    shell.start();
    shell.execute("CREATE EXTERNAL TABLE x (a INT) LOCATION 'hdfs://prod/data/x'");
    assertThat(shell.executeQuery("SELECT * FROM x")).containsExactly("5");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"/skep-data/a", "a", "${hiveconf:hadoop.tmp.dir}/../../a", "${hiveconf:unset}/a"})
  void aResourceOutsideTheFolderIsRefused(String target) {
    shell.addResource(target, "text");
    assertThatIllegalArgumentException()
        .isThrownBy(shell::start)
        .withMessageContaining(
            target.contains("unset") ? "is not set" : "outside the test's folder");
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTC", "Pacific/Kiritimati", "America/Los_Angeles"})
  void theFrozenClockReadsTheSameInAnyZone(String zone) {
    String now = "SELECT current_date, current_timestamp, from_unixtime(unix_timestamp())";
    shell.setHiveConfValue("hive.local.time.zone", zone);
    shell.setClock(LocalDateTime.of(2024, 2, 29, 0, 0));
    shell.start();
    assertThat(shell.executeQuery(now))
        .containsExactly("2024-02-29\t2024-02-29 00:00:00\t2024-02-29 00:00:00");
    shell.setClock(LocalDateTime.of(1999, 12, 31, 23, 59, 59, 500_000_000));
    assertThat(shell.executeQuery(now))
        .containsExactly("1999-12-31\t1999-12-31 23:59:59.5\t1999-12-31 23:59:59");
  }

  @ParameterizedTest
  @ValueSource(strings = {"mr", "tez"})
  void theFrozenClockReachesJobsViewsAndDefaults(String engine) {
    shell.setHiveConfValue("hive.execution.engine", engine);
    shell.setHiveConfValue("skep.clock", "2024-02-29");
    shell.start();
    shell.execute(
        """
        CREATE TABLE t (a INT, made DATE DEFAULT current_date());
        INSERT INTO t (a) VALUES (1);
        CREATE VIEW v AS SELECT made, date_add(current_date, a) AS due FROM t
        """);
    assertThat(shell.executeQuery("SELECT * FROM v")).containsExactly("2024-02-29\t2024-03-01");
  }
}
