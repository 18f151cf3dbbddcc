package example;

import static dev.skep.table.TableAssert.assertThat;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.klarna.hiverunner.HiveRunnerExtension;
import com.klarna.hiverunner.HiveShell;
import com.klarna.hiverunner.annotations.HiveSQL;
import com.klarna.hiverunner.annotations.HiveSetupScript;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@ExtendWith(HiveRunnerExtension.class)
class StockTest {
  @HiveSQL HiveShell shell;

  @HiveSetupScript
  String tables =
      """
      CREATE TABLE stock (item STRING, amount INT)
        STORED AS ORC TBLPROPERTIES ('transactional'='true', 'orc.compress'='SNAPPY');
      CREATE TABLE delivery (item STRING, amount INT) STORED AS AVRO;
      """;

  @BeforeEach
  void fill() {
    shell.insertInto("default", "stock").addRow("wax", 1).commit();
    shell.insertInto("default", "delivery").addRow("wax", 2).addRow("honey", 5).commit();
  }

  @ParameterizedTest
  @ValueSource(strings = {"mr", "tez"})
  void mergesADelivery(String engine) {
    shell.execute("SET hive.execution.engine=" + engine);

    shell.execute(
        """
        MERGE INTO stock USING delivery d ON stock.item = d.item
        WHEN MATCHED THEN UPDATE SET amount = stock.amount + d.amount
        WHEN NOT MATCHED THEN INSERT VALUES (d.item, d.amount)
        """);

    assertThat(shell.query("SELECT * FROM stock"))
        .hasRows(
            """
            item  | amount
            honey | 5
            wax   | 3
            """);
  }

  @Test
  void answersOverJdbc() throws SQLException {
    try (Connection connection = shell.connection();
        ResultSet rows = connection.createStatement().executeQuery("SELECT item FROM stock")) {
      assertTrue(rows.next());
      assertEquals("wax", rows.getString("item"));
    }
  }
}
