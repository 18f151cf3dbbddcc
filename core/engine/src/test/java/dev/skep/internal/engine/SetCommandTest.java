package dev.skep.internal.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import com.klarna.hiverunner.HiveShell;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import org.junit.jupiter.api.Test;

/** No change of a setting, by any route, breaks how Skep runs Hive. */
class SetCommandTest extends OnBothEngines {
  private static final String PLAIN_TABLE = "CREATE TABLE a (n INT) STORED AS ORC";

  @Test
  void theFormInWhichRowsComeBackStays() {
    String key = "hive.server2.thrift.resultset.serialize.in.tasks";
    try (HiveShell shell = builder().setting(key, "true").start()) {
      createNumbers(shell);
      shell.execute("SET " + key + "=true; SET list.sink.output.formatter=none");
      shell.getHiveConf().setBoolean(key, true);
      assertRows(shell, "SELECT max(n + 0) FROM t", "3");
    }
  }

  @Test
  void aScriptsOwnHooksDisplaceNoneOfSkeps() {
    try (HiveShell shell =
        builder()
            .setting("skep.clock", "2024-02-29")
            .resource("hdfs:///words/a.csv", "word\nelm\n")
            .start()) {
      shell.execute(
          """
          SET hive.query.lifetime.hooks=;
          CREATE EXTERNAL TABLE w (w STRING) LOCATION 'hdfs:///words'
            TBLPROPERTIES ('skip.header.line.count' = '1')
          """);
      assertRows(shell, "SELECT w, current_date FROM w GROUP BY w", "elm,2024-02-29");
      assertRows(shell, "SET hive.query.lifetime.hooks", "hive.query.lifetime.hooks=");
    }
  }

  @Test
  void defaultPropertiesMakeATableTransactionalForGood() {
    try (HiveShell shell = builder().start()) {
      shell.execute("SET hive.table.parameters.default=transactional=true;" + PLAIN_TABLE);
      shell.execute("RESET; INSERT INTO a VALUES (1)");
      assertRows(shell, "SELECT n, ROW__ID.writeid FROM a", "1,1");
    }
  }

  @Test
  void resetGoesBackToTheTestsSettingsAndToSkepsChoiceOfManager() {
    try (HiveShell shell = builder().setting("hive.exec.reducers.max", "7").start()) {
      shell.execute(
          """
          SET hive.exec.reducers.max=8;
          SET hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DummyTxnManager
          """);
      String transactional = PLAIN_TABLE + " TBLPROPERTIES ('transactional' = 'true')";
      assertFails(shell, transactional + "; INSERT INTO a VALUES (1)", "transaction manager");
      shell.execute(
          "RESET; DROP TABLE IF EXISTS a;" + transactional + "; INSERT INTO a VALUES (1)");
      assertRows(shell, "SET hive.exec.reducers.max", "hive.exec.reducers.max=7");
    }
  }

  @Test
  void skepsKeysAreCheckedByEveryRoute() throws SQLException {
    try (HiveShell shell = builder().start();
        Connection connection = shell.connection();
        Statement jdbc = connection.createStatement()) {
      assertFails(shell, "SET hiveconf:skep.clokc=2024-01-01", "skep.clock");
      assertFails(shell, "SET system:skep.writablePaths=/skep-data", "once the shell has started");
      assertThatExceptionOfType(SQLException.class)
          .isThrownBy(() -> jdbc.execute("SET skep.maxrows=1"))
          .withMessageContaining("skep.maxRows");
      assertThatIllegalArgumentException()
          .isThrownBy(() -> shell.getHiveConf().set("skep.clokc", "2024-01-01"))
          .withMessageContaining("skep.clock");
      assertThatIllegalArgumentException()
          .isThrownBy(() -> shell.getHiveConf().setBoolean("skep.stockHadoop", true))
          .withMessageContaining("once the shell has started");
      assertThatIllegalArgumentException()
          .isThrownBy(() -> shell.getHiveConf().set(ENGINE, "spark"))
          .withMessageContaining("mr or tez");
      shell.getHiveConf().set("skep.clock", "2024-02-29");
      assertRows(shell, "SELECT current_date", "2024-02-29");
      assertThat(shell.getHiveConf().get(ENGINE)).isEqualTo(engine);
    }
  }
}
