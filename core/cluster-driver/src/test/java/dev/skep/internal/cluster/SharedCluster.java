package dev.skep.internal.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import com.klarna.hiverunner.HiveShell;
import dev.skep.hadoop.internal.Folders;
import dev.skep.hadoop.internal.log.EngineLog;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/**
 * One HiveServer2 for all tests, with other people's tables on it. After each test they must be as
 * they were, and nothing else may be left.
 */
final class SharedCluster implements BeforeAllCallback, AfterEachCallback {
  private Running running;

  @Override
  public void beforeAll(ExtensionContext context) {
    running =
        context
            .getRoot()
            .getStore(ExtensionContext.Namespace.GLOBAL)
            .getOrComputeIfAbsent(Running.class);
  }

  @Override
  public void afterEach(ExtensionContext context) throws SQLException {
    assertThat(running.state()).isEqualTo(running.original);
  }

  String url() {
    return running.server.url();
  }

  String port(String name) {
    return running.server.port(name);
  }

  /** A file in the server's working folder. */
  String file(String name) {
    return running.folder.resolve(name).toString();
  }

  HiveShell.Builder builder() {
    return HiveShell.builder()
        .setting("skep.jdbcUrl", url())
        .setting("skep.jdbcUser", HiveServer2Process.USER)
        .setting("skep.jdbcPassword", HiveServer2Process.PASSWORD);
  }

  /** Runs a statement as another of the cluster's users would, and gives its first column. */
  List<String> asSomeoneElse(String sql) throws SQLException {
    return running.run(sql);
  }

  /** The folder that holds the databases' folders. */
  String warehouse() {
    return running.warehouse;
  }

  static final class Running implements AutoCloseable {
    private final Path folder = Files.createTempDirectory("cluster-");
    private final HiveServer2Process server = new HiveServer2Process(folder);
    private final Connection connection;
    private final String warehouse;
    private final List<List<String>> original;

    Running() throws IOException, SQLException {
      EngineLog.install();
      connection =
          DriverManager.getConnection(
              server.url(), HiveServer2Process.USER, HiveServer2Process.PASSWORD);
      run("CREATE DATABASE prod");
      run(
          "CREATE TABLE prod.sale (n INT) PARTITIONED BY (d INT) STORED AS ORC TBLPROPERTIES ('transactional'='true')");
      run("CREATE TABLE prod.renamed (n INT) TBLPROPERTIES ('name'='prod.sale')");
      run("CREATE FUNCTION prod.theirs AS 'org.apache.hadoop.hive.ql.udf.UDFPI'");
      run("INSERT INTO prod.sale PARTITION (d=1) VALUES (7)");
      run("CREATE TABLE default.precious AS SELECT 'keep me' AS note");
      warehouse = run("SET hive.metastore.warehouse.dir").get(0).replaceFirst(".*?=", "");
      original = state();
    }

    List<List<String>> state() throws SQLException {
      return List.of(
          run("SHOW DATABASES"),
          run("SHOW TABLES IN default"),
          run("SHOW TABLES IN prod"),
          run("SELECT n FROM prod.sale"),
          run("SELECT note FROM default.precious"),
          run("dfs -ls -C -R " + warehouse));
    }

    List<String> run(String sql) throws SQLException {
      List<String> values = new ArrayList<>();
      try (Statement statement = connection.createStatement()) {
        if (statement.execute(sql)) {
          for (ResultSet rows = statement.getResultSet(); rows.next(); ) {
            values.add(rows.getString(1));
          }
        }
      }
      return values;
    }

    @Override
    public void close() throws IOException, InterruptedException, SQLException {
      try (server) {
        connection.close();
      }
      Folders.delete(folder);
    }
  }
}
