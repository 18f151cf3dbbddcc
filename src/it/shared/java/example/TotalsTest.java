package example;

import static dev.skep.table.TableAssert.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.klarna.hiverunner.HiveRunnerExtension;
import com.klarna.hiverunner.HiveShell;
import com.klarna.hiverunner.annotations.HiveSQL;
import org.apache.hadoop.hive.ql.exec.UDF;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** Reaches the parts of Hive that most depend on other libraries. */
@ExtendWith(HiveRunnerExtension.class)
class TotalsTest {
  @HiveSQL HiveShell shell;

  @Test
  void formatsTransactionsAndFunctions() {
    shell.execute(
        "CREATE TABLE sale (item STRING, n INT) STORED AS ORC TBLPROPERTIES ('transactional'='true')");
    shell.insertInto("default", "sale").addRow("wax", 1).addRow("wax", 2).commit();
    shell.execute(
        """
        CREATE TEMPORARY FUNCTION twice AS 'example.TotalsTest$Twice';
        UPDATE sale SET n = twice(n);
        CREATE TABLE total STORED AS PARQUET AS SELECT item, sum(n) AS n FROM sale GROUP BY item;
        CREATE TABLE share STORED AS AVRO AS
          SELECT s.n, t.n AS total FROM sale s JOIN total t ON s.item = t.item
        """);

    assertThat(shell.query("SELECT * FROM share")).hasRows("n | total\n2 | 6\n4 | 6");
  }

  /** On mr, only the log tells why a hash table could not be built. */
  @Test
  void aFailureIsExplainedFromTheLog() {
    shell.execute(
        """
        SET hive.execution.engine=mr;
        CREATE TEMPORARY FUNCTION twice AS 'example.TotalsTest$Twice';
        CREATE TABLE t (n INT)
        """);
    shell.insertInto("default", "t").addRow(Integer.MAX_VALUE).commit();

    String join = "SELECT * FROM t a LEFT JOIN t b ON a.n = twice(b.n)";
    String message = assertThrows(RuntimeException.class, () -> shell.query(join)).getMessage();

    assertTrue(message.contains("integer overflow"), message);
  }

  @SuppressWarnings("deprecation")
  public static final class Twice extends UDF {
    public int evaluate(int n) {
      return Math.multiplyExact(n, 2);
    }
  }
}
