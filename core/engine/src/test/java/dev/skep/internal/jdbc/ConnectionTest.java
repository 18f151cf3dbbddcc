package dev.skep.internal.jdbc;

import static dev.skep.testing.Versions.HIVE_3;
import static dev.skep.testing.Versions.byVersion;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.klarna.hiverunner.HiveShell;
import dev.skep.internal.hive.HiveVersion;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.sql.Statement;
import java.sql.Timestamp;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.udf.UDFType;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF.DeferredObject;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorFactory;
import org.apache.hive.jdbc.HiveConnection;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class ConnectionTest {
  private final HiveShell shell = HiveShell.builder().start();
  private final Connection connection = shell.connection();

  @AfterEach
  void end() {
    shell.close();
  }

  static List<String> column(ResultSet rows, String name) throws SQLException {
    List<String> values = new ArrayList<>();
    try (rows) {
      while (rows.next()) {
        values.add(rows.getString(name));
      }
    }
    return values;
  }

  @Test
  void sharesTheSessionBothWays() throws SQLException {
    shell.execute(
        "CREATE DATABASE shop; USE shop; SET hivevar:n=7; CREATE TEMPORARY TABLE t (n INT)");
    try (Statement statement = connection.createStatement()) {
      assertThat(connection).isInstanceOf(HiveConnection.class);
      assertThat(connection.getSchema()).isEqualTo("shop");
      assertThat(statement.executeUpdate("INSERT INTO t VALUES (${n}), (8)"))
          .isEqualTo(byVersion(0, 2));
      statement.execute("SET hivevar:least=8");
      connection.setSchema("default");
    }
    connection.close();

    assertThat(shell.executeQuery("SELECT current_database(), n FROM shop.t WHERE n < ${least}"))
        .containsExactly("default\t7");
    assertThat(shell.connection().isValid(0)).isTrue();
  }

  @Test
  void givesTypedValuesAndColumns() throws SQLException {
    try (PreparedStatement query =
        connection.prepareStatement(
            """
            SELECT ? AS text, CAST(? AS DECIMAL(5,2)) AS price, CAST(1.1 AS FLOAT), 2Y, unhex('00ff'),
              TIMESTAMP '2024-02-29 10:00:00', array(1), CAST(NULL AS INT), NULL, INTERVAL '1' DAY\
            """)) {
      query.setString(1, "it's");
      query.setInt(2, 3);
      ResultSet row = query.executeQuery();
      assertThat(row.next()).isTrue();
      assertThat(row.getString("text")).isEqualTo("it's");
      assertThat(row.getObject("price")).isEqualTo(new BigDecimal("3.00"));
      assertThat(row.getFloat(3)).isEqualTo(1.1f);
      assertThat(row.getObject(4)).isEqualTo((byte) 2);
      assertThat(row.getObject(5)).isEqualTo(new byte[] {0, -1});
      assertThat(row.getObject(6)).isEqualTo(Timestamp.valueOf("2024-02-29 10:00:00"));
      assertThat(row.getString(7)).isEqualTo("[1]");
      assertThat(row.getObject(8)).isNull();
      assertThat(row.getObject(9)).isNull();
      assertThat(row.getString(10)).isEqualTo("1 00:00:00.000000000");
      ResultSetMetaData columns = row.getMetaData();
      assertThat(columns.getPrecision(2)).isEqualTo(5);
      assertThat(columns.getColumnTypeName(7)).isEqualTo("array");
      assertThat(row.next()).isFalse();
    }
  }

  @Test
  void fetchesInBatchesAndFromTheStartAgain() throws SQLException {
    try (Statement statement =
        connection.createStatement(ResultSet.TYPE_SCROLL_INSENSITIVE, ResultSet.CONCUR_READ_ONLY)) {
      statement.setFetchSize(2);
      ResultSet rows = statement.executeQuery("SELECT explode(array(1, 2, 3, 4, 5)) AS n");
      assertThat(List.of(rows.next(), rows.next(), rows.next())).containsOnly(true);
      rows.beforeFirst();
      assertThat(column(rows, "n")).containsExactly("1", "2", "3", "4", "5");
    }
  }

  @Test
  void describesTheCatalog() throws SQLException {
    shell.execute(
        """
        CREATE TABLE customer (id INT, name STRING, PRIMARY KEY (id) DISABLE);
        CREATE TABLE sale (buyer INT, FOREIGN KEY (buyer) REFERENCES customer (id) DISABLE)\
        """);
    DatabaseMetaData catalog = connection.getMetaData();

    assertThat(catalog.getDatabaseProductVersion()).isEqualTo(HiveVersion.installed().release());
    if (!HIVE_3) { // Hive 3's driver does not support the question.
      assertThat(catalog.nullsAreSortedHigh()).isTrue();
    }
    assertThat(column(catalog.getSchemas(), "TABLE_SCHEM")).containsExactly("default");
    assertThat(column(catalog.getTables(null, null, "c%", null), "TABLE_NAME"))
        .containsExactly("customer");
    assertThat(column(catalog.getColumns(null, "default", "customer", null), "TYPE_NAME"))
        .containsExactly("INT", "STRING");
    assertThat(column(catalog.getPrimaryKeys(null, "default", "customer"), "COLUMN_NAME"))
        .containsExactly("id");
    assertThat(
            column(
                catalog.getCrossReference(null, "default", "customer", null, "default", "sale"),
                "FKCOLUMN_NAME"))
        .containsExactly("buyer");
    assertThat(column(catalog.getTypeInfo(), "TYPE_NAME")).contains("DECIMAL");
    assertThat(column(catalog.getTableTypes(), "TABLE_TYPE")).contains("VIEW");
    assertThat(column(catalog.getCatalogs(), "TABLE_CAT")).isEmpty();
    assertThat(column(catalog.getFunctions(null, null, "upper"), "FUNCTION_NAME"))
        .containsExactly("upper");
  }

  @Test
  void failsWithHivesStateAndKeepsTheGuards() throws SQLException {
    try (Statement statement = connection.createStatement()) {
      assertThatThrownBy(() -> statement.executeQuery("SELECT * FROM missing"))
          .hasMessageContaining("Table not found 'missing'")
          .isInstanceOfSatisfying(
              SQLException.class, e -> assertThat(e.getSQLState()).isEqualTo("42S02"));
      assertThatThrownBy(() -> statement.execute("ADD JAR hdfs:///udfs.jar"))
          .hasMessageContaining("skep.jars");
      statement.execute("SET hive.exec.parallel=true");
    }
    assertThat(shell.getHiveConf().get("hive.exec.parallel")).isEqualTo("false");
  }

  @Test
  void honoursAQueryTimeout() throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.execute("CREATE TEMPORARY FUNCTION hang AS '" + Hang.class.getName() + "'");
      assertThat(column(statement.executeQuery("SELECT 1 AS n"), "n")).containsExactly("1");
      statement.setQueryTimeout(1);
      assertThatThrownBy(() -> statement.execute("SELECT hang()"))
          .isInstanceOf(SQLTimeoutException.class);
    }
    assertThat(shell.executeQuery("SHOW DATABASES")).containsExactly("default");
  }

  @UDFType(deterministic = false)
  public static class Hang extends GenericUDF {
    @Override
    public ObjectInspector initialize(ObjectInspector[] arguments) {
      return PrimitiveObjectInspectorFactory.javaIntObjectInspector;
    }

    @Override
    public Object evaluate(DeferredObject[] arguments) throws HiveException {
      try {
        Thread.sleep(60_000);
        return 1;
      } catch (InterruptedException e) {
        throw new HiveException(e);
      }
    }

    @Override
    public String getDisplayString(String[] children) {
      return "hang()";
    }
  }

  @Test
  void endsWithItsTest() throws SQLException {
    Statement statement = connection.createStatement();
    shell.close();

    assertThat(connection.isClosed()).isTrue();
    assertThatThrownBy(() -> statement.execute("CREATE TABLE late (n INT)"))
        .isInstanceOf(SQLException.class)
        .hasMessageContaining("its test has ended");
  }
}
