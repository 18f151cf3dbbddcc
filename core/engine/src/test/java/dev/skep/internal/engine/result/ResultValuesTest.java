package dev.skep.internal.engine.result;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.klarna.hiverunner.HiveShell;
import dev.skep.table.Table;
import dev.skep.table.TableAssert;
import java.util.List;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF.DeferredObject;
import org.apache.hadoop.hive.serde2.SerDeUtils;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorFactory;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ResultValuesTest {

  private static HiveShell shell;

  /** Prints a value as HiveServer2 does. */
  public static final class HivesOwnText extends GenericUDF {
    private ObjectInspector argument;

    @Override
    public ObjectInspector initialize(ObjectInspector[] arguments) {
      argument = arguments[0];
      return PrimitiveObjectInspectorFactory.javaStringObjectInspector;
    }

    @Override
    public Object evaluate(DeferredObject[] arguments) throws HiveException {
      return SerDeUtils.getJSONString(arguments[0].get(), argument);
    }

    @Override
    public String getDisplayString(String[] children) {
      return "own_text";
    }
  }

  @BeforeAll
  static void start() {
    shell = HiveShell.builder().start();
    shell.execute("CREATE TEMPORARY FUNCTION own_text AS '" + HivesOwnText.class.getName() + "'");
    shell.execute(
        "CREATE TABLE t (s STRUCT<fullName:STRING>, b ARRAY<BINARY>, c ARRAY<CHAR(3)>) STORED AS ORC");
    shell
        .insertInto("default", "t")
        .addRow(List.of("Ann"), List.of("a,b", new byte[] {-1}, "", "null"), List.of("a"))
        .commit();
  }

  @AfterAll
  static void stop() {
    shell.close();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "s",
        "b",
        "c",
        "named_struct('f', CAST(0.1 AS FLOAT), 'd', 1.50BD, 'y', 1Y, 'n', NULL, 'b', true, 'v', CAST('a' AS VARCHAR(3)))",
        "map(DATE '2024-02-29', array(TIMESTAMP '2024-02-29 10:00:00', TIMESTAMP '0001-01-01 00:00:00.5', NULL))",
        "struct(INTERVAL '1-6' YEAR TO MONTH, INTERVAL '-2 10:30:00.5' DAY TO SECOND, 'a\"\\\\\\n')",
        "array(CAST('2024-02-29 10:00:00' AS TIMESTAMP WITH LOCAL TIME ZONE))",
        "create_union(1, 7, s.fullName)"
      })
  void theTextOfANestedValueIsHiveServer2s(String value) {
    Object[] row =
        shell.executeStatement("SELECT %s, own_text(%1$s) FROM t".formatted(value)).get(0);

    assertThat(row[0]).isEqualTo(row[1]);
  }

  @ParameterizedTest
  @ValueSource(strings = {"SELECT b FROM t", "SELECT b, s, s.fullName AS k FROM t SORT BY k"})
  void nestedBinaryKeepsEveryByte(String query) {
    assertThat(((List<?>) shell.query(query).value(0, "b")).toArray())
        .isEqualTo(new byte[][] {"a,b".getBytes(UTF_8), {-1}, {}, "null".getBytes(UTF_8)});
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT c FROM t",
        "SELECT array(CAST('a' AS CHAR(3))) c",
        "SELECT array(c[0]) c FROM t SORT BY 1"
      })
  void paddingDoesNotCountInsideAnArray(String query) {
    TableAssert.assertThat(shell.query(query)).hasRows("c\n[\"a\"]");
  }

  @Test
  void spacesCountInANestedStringBesideAChar() {
    Table table = shell.query("SELECT named_struct('c', CAST('a' AS CHAR(3)), 's', 'b ') v");

    TableAssert.assertThat(table).hasRows("v\n{c: 'a', s: 'b '}");
    assertThatThrownBy(() -> TableAssert.assertThat(table).hasRows("v\n{c: 'a', s: 'b'}"))
        .isInstanceOf(AssertionError.class);
  }

  @Test
  void aDotInAnAliasIsPartOfTheName() {
    assertThat(shell.query("SELECT 1 AS `avg. price`, t.* FROM t").columnNames())
        .containsExactly("avg. price", "s", "b", "c");
    assertThat(shell.query("SELECT * FROM (SELECT 1 AS `a.b`) x").columnNames())
        .containsExactly("a.b");
  }
}
