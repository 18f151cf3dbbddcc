package dev.skep.coverage.report;

import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.klarna.hiverunner.HiveShell;
import dev.skep.coverage.rules.Goal;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.LongStream;
import org.apache.hadoop.hive.ql.exec.UDF;
import org.apache.hadoop.hive.ql.udf.UDFType;
import org.junit.jupiter.api.Test;

class CoverageTest extends Measured {
  private static final String SHOP =
      """
      CREATE TABLE orders (id INT, customer INT, amount INT);
      CREATE TABLE customers (id INT, country STRING);
      INSERT INTO orders VALUES (1, 1, 5), (2, 1, 50);
      INSERT INTO customers VALUES (1, 'NO'), (2, NULL);
      """;

  @Test
  void pointsThroughImportsVariablesAndCommentsToThePlaceAsWritten() {
    write(
        "daily.hql",
        """
        WITH big AS ( -- Only large ones.
          SELECT * FROM ${db}.orders /* all */ WHERE 1 = 1 AND amount > ${limit} AND id NOT IN (7, 8))
        SELECT c.country, count(*), CASE WHEN sum(amount) > 9 THEN coalesce(c.country, '?') END
        FROM big o
          JOIN customers c ON o.customer = c.id -- skep:unreachable(null) both are keys
        GROUP BY 1 HAVING count(*) > 0;
        """);
    write("forgotten.sql", "SELECT 1;\nSELECT 2;");
    test(
        SHOP + "SET hive.groupby.position.alias=true;",
        "SET hivevar:db=default;\nSET hivevar:limit=10000 / 1000;\nsource daily.hql;");

    assertThat(gaps())
        .containsExactly(
            "forgotten.sql: no test runs this script",
            "daily.hql:2:56: no test makes `amount > ${limit}` NULL",
            "daily.hql:2:78: no test makes `id NOT IN (7, 8)` false",
            "daily.hql:2:78: no test makes `id NOT IN (7, 8)` NULL",
            "daily.hql:3:29: no test reaches the ELSE of `CASE WHEN sum(amount) > 9 THEN coalesce(c.country, '?') END`",
            "daily.hql:3:80: no test gets `'?'` from `coalesce(c.country, '?')`",
            "daily.hql:5:8: no test has a row of big without a match in customers",
            "daily.hql:5:8: no test has a row of big or customers with several matches",
            "daily.hql:6:1: no test has several groups of `c.country`",
            "daily.hql:6:1: no test has several rows in one group of `c.country`",
            "daily.hql:6:19: no test makes `count(*) > 0` false");
  }

  @Test
  void measuresSubqueriesWindowsUnionsAndJoinsInWhere() {
    test(
        SHOP,
        """
        SELECT id FROM customers c
        WHERE EXISTS (SELECT 1 FROM orders WHERE customer = c.id AND amount > 99)
        UNION ALL
        SELECT n FROM (SELECT rank() OVER w AS n FROM orders, customers c WHERE customer = c.id
                       WINDOW w AS (PARTITION BY country ORDER BY amount)) r
        WHERE n = 1;
        SELECT o.id FROM orders o LEFT JOIN customers c USING (id);
        SELECT x FROM orders LATERAL VIEW explode(array(1, 2)) v AS x WHERE x IS NOT NULL;
        """);

    assertThat(gaps())
        .containsExactly(
            "a.hql:1:1: no test gets a row from `SELECT id`",
            "a.hql:2:7: no test makes `EXISTS (SELECT 1 FROM orders WHERE customer = c.id AND am...` true",
            "a.hql:2:42: no test makes `customer = c.id` NULL",
            "a.hql:2:62: no test makes `amount > 99` true",
            "a.hql:2:62: no test makes `amount > 99` NULL",
            "a.hql:4:23: no test has several partitions of `country`",
            "a.hql:4:55: no test has a row of orders without a match in customers",
            "a.hql:4:73: no test makes `customer = c.id` NULL",
            "a.hql:7:37: no test has a row of orders without a match in customers",
            "a.hql:7:37: no test has a row of customers without a match in orders",
            "a.hql:7:37: no test has a row of orders or customers with several matches",
            "a.hql:7:56: no test makes `USING (id)` NULL",
            "a.hql:8:69: no test makes `x IS NOT NULL` false");
  }

  @Test
  void aJoinSeesOnlyTheRowsThatTheJoinsBeforeItKeep() {
    test(
        SHOP + "CREATE TABLE countries AS SELECT 1 AS id UNION ALL SELECT 2",
        """
        SELECT o.id FROM orders o
        JOIN customers c ON o.customer = c.id -- skep:unreachable(null)
        LEFT JOIN countries n ON c.id = n.id -- skep:unreachable(null)
        JOIN countries m ON m.id = c.id + 1 -- skep:unreachable(null)
        """);

    assertThat(gaps())
        .containsExactly(
            "a.hql:2:6: no test has a row of orders without a match in customers",
            "a.hql:3:11: no test has a row of customers without a match in countries",
            "a.hql:4:6: no test has a row of customers without a match in countries");
  }

  @Test
  void measuresAMergeOnTheRowsBeforeItAndLeavesItsResultAlone() {
    Path merge =
        write(
            "merge.hql",
            """
            MERGE INTO t USING (SELECT * FROM orders) o ON t.id = o.id
            WHEN MATCHED AND o.amount > 9 THEN DELETE
            WHEN MATCHED THEN UPDATE SET v = if(v > 0, v + amount, 0)
            WHEN NOT MATCHED THEN INSERT VALUES (o.id, 0);
            """);
    measured()
        .setupScript(
            SHOP
                + "CREATE TABLE t (id INT, v INT) STORED AS ORC TBLPROPERTIES ('transactional'='true');"
                + "INSERT INTO t VALUES (1, 1)")
        .script(merge)
        .run(
            shell ->
                assertThat(shell.executeQuery("SELECT * FROM t ORDER BY id"))
                    .containsExactly("1\t6", "2\t0"));

    assertThat(gaps())
        .containsExactly(
            "merge.hql:1:20: no test has a row of t without a match in o",
            "merge.hql:1:48: no test makes `t.id = o.id` NULL",
            "merge.hql:2:1: no test takes the arm `WHEN MATCHED AND o.amount > 9 THEN DELETE`",
            "merge.hql:3:56: no test gets `0` from `if(v > 0, v + amount, 0)`");
  }

  @Test
  void addsUpTheTestsThatReadAViewOfTheirFixture() {
    Path views =
        write(
            "views.hql",
            """
            CREATE DATABASE shop; USE shop;
            CREATE TABLE item (price INT NOT NULL, note STRING) STORED AS ORC TBLPROPERTIES ('transactional'='true');
            CREATE VIEW dear AS SELECT * FROM item WHERE price > 9 OR note = 'x';
            USE default;
            """);
    try (HiveShell.Fixture fixture = measured().script(views).fixture(shell -> {})) {
      for (int price : List.of(5, 50)) {
        fixture
            .builder()
            .run(
                shell -> {
                  shell.insertInto("shop", "item").withAllColumns().addRow(price, "x").commit();
                  shell.executeQuery("SELECT * FROM shop.dear");
                });
      }
    }

    assertThat(gaps())
        .containsExactly(
            "views.hql:3:59: no test makes `note = 'x'` false",
            "views.hql:3:59: no test makes `note = 'x'` NULL");
  }

  @Test
  void aStatementThatFailsHasRunAndThoseAfterItHaveNot() {
    assertThatThrownBy(() -> test(SHOP, "SELECT assert_true(id > 1) FROM orders;\nSELECT 1;"))
        .hasMessageContaining("ASSERT_TRUE");

    assertThat(gaps()).containsExactly("a.hql:2:1: no test runs this statement");
  }

  @UDFType(stateful = true)
  @SuppressWarnings("deprecation") // The simple kind of function is enough here.
  public static class Ticket extends UDF {
    static int last;

    public int evaluate() {
      return ++last;
    }
  }

  @Test
  void whatCannotBeMeasuredIsListedAndDoesNotChangeTheResult() {
    test(
        SHOP + "CREATE TEMPORARY FUNCTION ticket AS '" + Ticket.class.getName() + "'",
        """
        SELECT * FROM (SELECT ticket() AS n FROM orders) t WHERE n IS NULL;
        SELECT id FROM orders WHERE id IS NULL AND regexp_extract('a', 'a', id) IS NULL;
        """);

    assertThat(Ticket.last).isEqualTo(2);
    assertThat(gaps())
        .hasSize(5)
        .contains(
            "a.hql:1:58: not measured whether a test makes `n IS NULL` false: a second call of ticket may not do the same",
            "a.hql:2:29: no test makes `id IS NULL` true")
        .anyMatch(gap -> gap.startsWith("a.hql:2:44: not measured"));
    assertThat(run.report(List.of()).total()).hasToString("3/8");
  }

  @Test
  void whatMustNotRunAgainIsFoundBehindAMacroOrAPosition() {
    test(
        SHOP + "SET hive.groupby.position.alias=true",
        """
        CREATE TEMPORARY MACRO odd(n INT) if(reflect('java.lang.Math', 'abs', n) = '1', 1, 0);
        SELECT id FROM orders WHERE odd(id) IS NULL;
        SELECT count(*), if(rand() < 2, 1, 0) FROM orders GROUP BY 2;
        """);

    assertThat(gaps())
        .contains(
            "a.hql:1:35: not measured whether a test takes each arm of `if(reflect('java.lang.Math', 'abs', n) = '1', 1, 0)`: it is in a macro",
            "a.hql:2:29: not measured whether a test makes `odd(id) IS NULL` false: a second call of odd may not do the same")
        .anyMatch(
            gap -> gap.startsWith("a.hql:3:51: not measured whether a test has several rows"));
  }

  @Test
  void aRandomSampleIsNotMeasuredOnOtherRows() {
    test(
        SHOP,
        """
        SELECT * FROM (SELECT id FROM orders ORDER BY rand() LIMIT 1) s WHERE id IS NULL;
        SELECT * FROM (SELECT id FROM orders DISTRIBUTE BY rand()) s WHERE id IS NULL;
        """);

    assertThat(gaps())
        .containsExactly(
            "a.hql:1:71: not measured whether a test makes `id IS NULL` true: a second call of rand may not do the same",
            "a.hql:1:71: not measured whether a test makes `id IS NULL` false: a second call of rand may not do the same",
            "a.hql:2:68: no test makes `id IS NULL` true");
  }

  @Test
  void aViewCountsOnlyWhenItsOwnQueryIsRead() {
    test(
        SHOP + "SET skep.mock=mocked",
        """
        CREATE VIEW unread AS SELECT id FROM orders WHERE id IS NULL;
        CREATE VIEW mocked AS SELECT id FROM orders WHERE id IS NULL;
        SELECT * FROM mocked;
        """);

    assertThat(gaps())
        .containsExactly(
            "a.hql:1:51: no test makes `id IS NULL` true",
            "a.hql:1:51: no test makes `id IS NULL` false",
            "a.hql:2:51: no test makes `id IS NULL` true",
            "a.hql:2:51: no test makes `id IS NULL` false");
  }

  @Test
  void noRowComesToAQueryThatHiveSkipsAsItsTargetExists() {
    test(
        """
        CREATE TABLE t (n INT); INSERT INTO t VALUES (1), (NULL);
        CREATE TABLE p (n INT) PARTITIONED BY (d STRING); ALTER TABLE p ADD PARTITION (d = 'old');
        """,
        """
        CREATE TABLE IF NOT EXISTS u AS SELECT n FROM t WHERE n IS NULL;
        CREATE TABLE IF NOT EXISTS u AS SELECT n FROM t WHERE n IS NULL;
        INSERT OVERWRITE TABLE p PARTITION (d = 'new') IF NOT EXISTS SELECT n FROM t WHERE n IS NULL;
        INSERT OVERWRITE TABLE p PARTITION (d = 'old') IF NOT EXISTS SELECT n FROM t WHERE n IS NULL;
        """);

    assertThat(gaps()).map(gap -> gap.split(":", -1)[1]).containsExactly("2", "2", "4", "4");
  }

  @Test
  void noRowComesToAStatementThatDoesNotCompile() {
    assertThatThrownBy(() -> test(SHOP, "SELECT missing FROM orders WHERE id IS NULL"))
        .hasMessageContaining("missing");

    assertThat(gaps())
        .containsExactly("a.hql:1:1: no test runs this statement: Hive does not compile it");
    assertThat(run.report(List.of()).total()).hasToString("0/3");
  }

  @Test
  void aScriptHasNoFewerRulesBeforeItsFirstTest() {
    String script =
        """
        SET hivevar:n=5;
        SELECT if(amount > 0, 1, 0), count(*) FROM orders, customers c
        WHERE customer = c.id AND amount > ${n} GROUP BY amount ORDER BY 2 LIMIT ${n};
        """;
    write("a.hql", script);
    assertThat(run.report(List.of(folder)).total()).hasToString("0/17");

    test(SHOP, script);
    assertThat(run.report(List.of(folder)).total().total()).isEqualTo(17);
  }

  @Test
  void aTemplateThatNoTestRunsHasTheRulesOfAllItsBranches() {
    write("a.hql", "SELECT 1 FROM {{ t }} {% if a %}WHERE a > 1{% endif %};");
    write("b.hql", "SELECT 1 FROM {% if a %}t WHERE a > 1{% else %}u WHERE b > 1{% endif %};");

    assertThat(run.report(List.of(folder)).scripts())
        .map(script -> script.share().toString())
        .containsExactly("0/5", "0/9");
  }

  @Test
  void eachScriptCountsOnceWhateverItsFolderIsCalled() throws IOException {
    write("etl/target/load.hql", "SELECT 2");
    Files.createSymbolicLink(folder.resolve("link.hql"), write("common/real.hql", "SELECT 1"));
    measured().script(folder.resolve("link.hql")).run(shell -> {});

    assertThat(gaps()).containsExactly("etl/target/load.hql: no test runs this script");
    assertThat(run.report(List.of(folder)).total()).hasToString("1/2");
  }

  @Test
  void asksForTwoDifferentRowsThatTieWhereverRowsCan() {
    test(
        SHOP + "INSERT INTO orders VALUES (2, 1, 50)",
        """
        SELECT id, row_number() OVER (PARTITION BY customer ORDER BY amount) FROM orders;
        SELECT id, row_number() OVER (PARTITION BY customer) FROM orders;
        SELECT id, amount AS a FROM orders ORDER BY a LIMIT 1;
        SELECT * FROM orders ORDER BY 2 LIMIT 1;
        SELECT id, amount FROM orders UNION ALL SELECT id, 0 FROM customers ORDER BY amount LIMIT 1;
        SELECT id, amount FROM orders UNION SELECT 7, 8 ORDER BY id LIMIT 1;
        SELECT *, lag(id) OVER w FROM orders WINDOW w AS (ORDER BY id);
        """);

    assertThat(run.report(List.of()).scripts().get(0).findings())
        .filteredOn(found -> found.goal() == Goal.TIE)
        .map(found -> found.hits() + requireNonNullElse(found.obstacle(), ""))
        .containsExactly("0", "1", "0", "1", "1", "0", "0");
    assertThat(gaps())
        .contains("a.hql:3:36: no test has two different rows that tie in `ORDER BY a`");
  }

  @Test
  void asksForNoTieWhereNoRowsCanTie() {
    test(
        SHOP,
        """
        SELECT *, row_number() OVER (PARTITION BY customer ORDER BY amount, o.id) FROM orders o;
        SELECT id, id + amount FROM orders WHERE customer = 1 ORDER BY amount, 1 LIMIT 1;
        SELECT customer, sum(amount) s FROM orders GROUP BY customer ORDER BY s, customer LIMIT 1;
        WITH s AS (SELECT customer, sum(amount) total FROM orders GROUP BY customer)
        SELECT *, rank() OVER (ORDER BY customer) FROM s;
        SELECT * FROM (SELECT *, row_number() OVER (PARTITION BY id ORDER BY amount, customer) n
                       FROM orders) r WHERE n = 1 ORDER BY id LIMIT 1;
        SELECT 'a' k, count(*) FROM orders UNION ALL SELECT 'b' k, count(*) FROM customers
        ORDER BY k LIMIT 1;
        SELECT id, sum(amount) OVER (PARTITION BY customer) FROM orders ORDER BY rand() LIMIT 1;
        """);

    assertThat(run.report(List.of()).scripts().get(0).findings())
        .noneMatch(found -> found.goal() == Goal.TIE);
  }

  @Test
  void aLongChainOfCtesIsMeasuredThroughTablesThatLeaveNoTrace() {
    StringBuilder chain = new StringBuilder("WITH c0 AS (SELECT pos AS v FROM n)");
    for (int i = 1; i <= 14; i++) {
      chain.append("\n, c%s AS (SELECT v FROM c%s WHERE v <> %1$s)".formatted(i, i - 1));
    }
    measured()
        .setupScript(
            "CREATE TABLE n AS SELECT pos FROM (SELECT posexplode(split(space(19), ' '))) s")
        .script(write("a.hql", chain + " SELECT * FROM c14"))
        .run(shell -> assertThat(shell.executeQuery("SHOW TABLES")).containsExactly("n"));

    assertThat(run.report(List.of()).scripts().get(0).findings())
        .filteredOn(found -> found.goal() == Goal.TRUE)
        .map(Finding::hits)
        .isEqualTo(LongStream.range(0, 14).map(i -> 19 - i).boxed().toList());
  }

  @Test
  void eachTargetOfAnInsertHasItsOwnJoinInWhere() {
    test(
        SHOP + "CREATE TABLE a (id INT); CREATE TABLE b (id INT)",
        """
        FROM orders o, customers c
        INSERT INTO a SELECT o.id WHERE o.id = c.id
        INSERT INTO b SELECT o.id WHERE o.amount = c.id
        """);

    assertThat(gaps()).contains("a.hql:3:33: no test makes `o.amount = c.id` true");
  }

  @Test
  void largeTablesAreNotPairedRowByRow() {
    test(
        "CREATE TABLE n AS SELECT pos AS k FROM (SELECT posexplode(split(space(4999), ' '))) s",
        "SELECT a.k FROM n a JOIN n b ON a.k = b.k + 1 AND a.k IS NOT NULL");

    assertThat(gaps())
        .contains(
            "a.hql:1:26: no test has a row of a or b with several matches",
            "a.hql:1:33: no test makes `a.k = b.k + 1` NULL",
            "a.hql:1:51: not measured whether a test makes `a.k IS NOT NULL` false: Skep looks at no more than 100,000 rows or pairs of rows")
        .noneMatch(gap -> gap.contains("true") || gap.contains("match in"));
  }
}
