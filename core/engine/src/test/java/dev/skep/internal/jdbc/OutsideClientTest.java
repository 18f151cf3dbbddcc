package dev.skep.internal.jdbc;

import static dev.skep.internal.jdbc.ConnectionTest.column;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.klarna.hiverunner.HiveShell;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.metastore.HiveMetaStoreClient;
import org.apache.hadoop.hive.metastore.api.Database;
import org.apache.hadoop.hive.metastore.api.NoSuchObjectException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class OutsideClientTest {
  private final HiveShell shell =
      HiveShell.builder()
          .variable("table", "item")
          .setupScript("CREATE DATABASE shop; CREATE TABLE shop.item (n INT)")
          .start();

  @AfterEach
  void end() {
    shell.close();
  }

  @Test
  void aJdbcClientSeesTheTablesInASessionOfItsOwn() throws SQLException {
    shell.insertInto("shop", "item").addRow(1).commit();
    shell.execute("CREATE TEMPORARY TABLE mine (n INT)");
    assertThat(shell.jdbcUrl())
        .matches("jdbc:hive2://127\\.0\\.0\\.1:\\d+/default;password=[\\w-]{36};user=skep")
        .isEqualTo(shell.jdbcUrl());

    String url = shell.jdbcUrl().replace("/default", "/shop") + "#more=10";
    try (Connection client = DriverManager.getConnection(url, "any", "any");
        Statement statement = client.createStatement()) {
      assertThat(column(statement.executeQuery("SELECT n + ${more} AS n FROM ${table}"), "n"))
          .containsExactly("11");
      statement.execute(
          "CREATE TABLE copy STORED AS ORC TBLPROPERTIES ('transactional'='true') AS SELECT * FROM"
              + " item");
    }

    assertThat(shell.executeQuery("SELECT current_database(), n FROM shop.copy"))
        .containsExactly("default\t1");
    assertThat(shell.executeQuery("SHOW TABLES")).containsExactly("mine");
  }

  @Test
  void theJdbcPortTakesOnlyThisTestsPassword() {
    String url = shell.jdbcUrl();
    String password = url.substring(url.indexOf("password="));
    String bare = url.substring(0, url.indexOf(';'));

    for (String wrong :
        List.of(bare, bare + ";user=skep;password=guess", url.replace(";user", "x;user"))) {
      assertThatThrownBy(() -> DriverManager.getConnection(wrong)).isInstanceOf(SQLException.class);
    }
    shell.close();
    try (HiveShell next = HiveShell.builder().start()) {
      assertThat(next.jdbcUrl()).doesNotContain(password);
    }
  }

  @Test
  void aJdbcClientThatClosesLeavesTheTestsAddedFiles() throws Exception {
    Path words = Files.writeString(shell.getBaseDir().resolve("words.txt"), "elm\n");
    shell.execute("dfs -put " + words + " hdfs:///words.txt; ADD FILE hdfs:///words.txt");
    Path added = Path.of(shell.executeQuery("LIST FILES").get(0));

    DriverManager.getConnection(shell.jdbcUrl()).close();

    assertThat(added).hasContent("elm");
  }

  @Test
  void aMetastoreClientReadsAndChangesTheTestsMetastore() throws Exception {
    Configuration conf = new Configuration(false);
    conf.set("metastore.thrift.uris", shell.metastoreUri());

    try (HiveMetaStoreClient client = new HiveMetaStoreClient(conf)) {
      assertThat(client.isLocalMetaStore()).isFalse();
      assertThat(client.getAllTables("shop")).containsExactly("item");
      assertThat(client.getFields("shop", "item")).hasSize(1);
      assertThatThrownBy(() -> client.getDatabase("missing"))
          .isInstanceOf(NoSuchObjectException.class);
      client.createDatabase(new Database("mart", null, null, null));
    }

    assertThat(shell.executeQuery("SHOW DATABASES")).containsExactly("default", "mart", "shop");
  }

  @Test
  void theEndOfTheTestSendsClientsAway() throws Exception {
    Connection client = DriverManager.getConnection(shell.jdbcUrl());
    assertThat(shell.metastoreUri()).startsWith("thrift://127.0.0.1:");
    Thread[] servers =
        Thread.getAllStackTraces().keySet().stream()
            .filter(thread -> thread.getName().equals("skep-loopback"))
            .toArray(Thread[]::new);
    assertThat(servers).hasSizeGreaterThanOrEqualTo(3).allMatch(Thread::isDaemon);

    shell.close();

    for (Thread server : servers) {
      server.join(10_000);
    }
    assertThat(servers).noneMatch(Thread::isAlive);
    assertThat(client.isValid(0)).isFalse();
    try (HiveShell next = HiveShell.builder().start()) {
      assertThat(next.executeQuery("SHOW DATABASES")).containsExactly("default");
    }
  }
}
