package dev.skep.samples;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.klarna.hiverunner.HiveRunnerExtension;
import com.klarna.hiverunner.HiveShell;
import com.klarna.hiverunner.annotations.HiveSQL;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.metastore.HiveMetaStoreClient;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** Data-access code and outside clients, on the test's Hive. */
@ExtendWith(HiveRunnerExtension.class)
class JdbcTest {
  @HiveSQL(files = "readings/schema.hql")
  HiveShell shell;

  /** The code under test. */
  static int highestLevel(Connection connection, String site) throws SQLException {
    try (PreparedStatement query =
        connection.prepareStatement("SELECT max(level) FROM raw.reading WHERE site = ?")) {
      query.setString(1, site);
      ResultSet row = query.executeQuery();
      row.next();
      return row.getInt(1);
    }
  }

  @BeforeEach
  void readings() {
    shell.insertInto("raw", "reading").addRow("a", 3).addRow("a", 4).commit();
  }

  @Test
  void throughTheShellsSession() throws SQLException {
    assertEquals(4, highestLevel(shell.connection(), "a"));
  }

  @Test
  void throughAUrl() throws SQLException {
    try (Connection connection = DriverManager.getConnection(shell.jdbcUrl())) {
      assertEquals(4, highestLevel(connection, "a"));
    }
  }

  @Test
  void throughTheMetastore() throws Exception {
    Configuration conf = new Configuration(false);
    conf.set("metastore.thrift.uris", shell.metastoreUri());

    try (HiveMetaStoreClient client = new HiveMetaStoreClient(conf)) {
      assertEquals(List.of("reading"), client.getAllTables("raw"));
    }
  }
}
