package dev.skep.benchmarks;

import static org.junit.Assert.assertEquals;

import com.klarna.hiverunner.HiveShell;
import com.klarna.hiverunner.StandaloneHiveRunner;
import com.klarna.hiverunner.annotations.HiveResource;
import com.klarna.hiverunner.annotations.HiveSQL;
import com.klarna.hiverunner.annotations.HiveSetupScript;
import java.util.List;
import org.junit.Test;
import org.junit.runner.RunWith;

/**
 * Ten tests of the kinds that HiveRunner suites have. {@link WholeSuite} makes twenty classes of
 * it, whose number changes the names, the file format, the columns and the values.
 */
@RunWith(StandaloneHiveRunner.class)
public class SuiteClass {
  private static final int NUMBER = 0;
  private static final String SHOP = "shop" + NUMBER;
  private static final String FORMAT =
      List.of("TEXTFILE", "ORC", "PARQUET", "SEQUENCEFILE").get(NUMBER % 4);

  @HiveSetupScript
  final String tables =
      """
      CREATE DATABASE %1$s;
      USE %1$s;
      CREATE TABLE customer (id INT, name STRING, tags STRING, extra%3$d %4$s) STORED AS %2$s;
      CREATE TABLE sale (id INT, customer INT, cents BIGINT, ds STRING) STORED AS %2$s;
      CREATE TABLE total (customer INT, cents BIGINT) PARTITIONED BY (ds STRING) STORED AS %2$s;
      """
          .formatted(
              SHOP, FORMAT, NUMBER, List.of("DOUBLE", "BOOLEAN", "ARRAY<INT>").get(NUMBER % 3));

  @HiveResource(targetFile = "${hiveconf:hadoop.tmp.dir}/log/part.csv")
  final String log = "a,{\"n\":" + NUMBER + "}\nb,{}\n";

  @SuppressWarnings("NullAway.Init") // The runner sets it.
  @HiveSQL(files = {})
  HiveShell shell;

  private void addRows() {
    shell
        .insertInto(SHOP, "customer")
        .withColumns("id", "name", "tags")
        .addRow(1, "first", "x,y")
        .addRow(2, "second", "y")
        .addRow(3, "third", null)
        .commit();
    shell
        .insertInto(SHOP, "sale")
        .addRow(1, 1, 10L, "2024-01-01")
        .addRow(2, 1, 20L + NUMBER, "2024-01-02")
        .addRow(3, 2, 5L, "2024-01-02")
        .commit();
  }

  private void check(String query, String... rows) {
    assertEquals(List.of(rows), shell.executeQuery(query));
  }

  @Test
  public void tablesExist() {
    check("SHOW TABLES", "customer", "sale", "total");
  }

  @Test
  public void filter() {
    addRows();
    check("SELECT upper(name) FROM customer WHERE tags IS NULL OR id > 3 + " + NUMBER, "THIRD");
  }

  @Test
  public void externalFile() {
    shell.execute(
        "CREATE EXTERNAL TABLE log (k STRING, body STRING) ROW FORMAT DELIMITED FIELDS TERMINATED"
            + " BY ',' LOCATION '${hiveconf:hadoop.tmp.dir}/log'");
    check("SELECT k, get_json_object(body, '$.n') FROM log", "a\t" + NUMBER, "b\tNULL");
  }

  @Test
  public void outerJoin() {
    addRows();
    check(
        "SELECT name FROM customer c LEFT JOIN sale s ON s.customer = c.id WHERE s.id IS NULL",
        "third");
  }

  @Test
  public void staticPartition() {
    addRows();
    shell.execute(
        """
        SET hivevar:ds=2024-01-02;
        ALTER TABLE total DROP IF EXISTS PARTITION (ds='${hivevar:ds}');
        INSERT OVERWRITE TABLE total PARTITION (ds='${hivevar:ds}')
        SELECT customer, sum(cents) FROM sale WHERE ds = '${hivevar:ds}' GROUP BY customer;
        """);
    check("SELECT cents FROM total WHERE ds = '2024-01-02' AND customer = 1", "" + (20 + NUMBER));
  }

  @Test
  public void dynamicPartitions() {
    addRows();
    shell.execute(
        "SET hive.exec.dynamic.partition.mode=nonstrict;"
            + " INSERT INTO total PARTITION (ds) SELECT customer, cents, ds FROM sale");
    check("SHOW PARTITIONS total", "ds=2024-01-01", "ds=2024-01-02");
  }

  @Test
  public void latestRow() {
    addRows();
    check(
        "SELECT id FROM (SELECT id, row_number() OVER (PARTITION BY customer ORDER BY ds DESC) n"
            + " FROM sale) ranked WHERE n = 1 ORDER BY id",
        "2",
        "3");
  }

  @Test
  public void lateralView() {
    addRows();
    shell.execute(
        "CREATE TABLE tagged STORED AS %s AS SELECT tag, count(*) n FROM customer LATERAL VIEW explode(split(tags, ',')) t AS tag GROUP BY tag"
            .formatted(FORMAT));
    check("SELECT n FROM tagged WHERE tag = 'y'", "2");
  }

  @Test
  public void viewWithUnion() {
    addRows();
    shell.execute(
        "CREATE VIEW ids AS WITH paid AS (SELECT customer id FROM sale)"
            + " SELECT id FROM paid UNION ALL SELECT id FROM customer");
    check("SELECT count(DISTINCT id), count(*) FROM ids", "3\t6");
  }

  @Test
  public void function() {
    addRows();
    shell.execute(
        "CREATE TEMPORARY FUNCTION backwards%d AS 'org.apache.hadoop.hive.ql.udf.UDFReverse'"
            .formatted(NUMBER));
    check("SELECT backwards" + NUMBER + "(name) FROM customer WHERE id = 1", "tsrif");
  }
}
