package dev.skep.benchmarks;

import static java.util.stream.Collectors.joining;
import static org.junit.Assert.assertEquals;

import dev.skep.benchmarks.Workloads.Workload;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.Test;

/**
 * Tests that are large in one way each, in the API that Skep and HiveRunner share. Names and
 * literals differ from run to run, so nothing that is keyed by SQL text can help.
 */
public final class LargeWorkloads {
  private static final AtomicInteger RUNS = new AtomicInteger();

  private LargeWorkloads() {}

  private static String each(int count, String separator, IntFunction<String> part) {
    return IntStream.range(0, count).mapToObj(part).collect(joining(separator));
  }

  /**
   * A query for the numbers from 0 up to {@code count} (whole thousands), in a column {@code n}.
   */
  private static String numbers(int count) {
    return """
    (SELECT 1000 * high + low n FROM (SELECT posexplode(split(space(%d), ' ')) AS (high, a)) highs
    LATERAL VIEW posexplode(split(space(999), ' ')) lows AS low, b) numbers\
    """
        .formatted(count / 1_000 - 1);
  }

  /** INSERT, UPDATE, DELETE and MERGE on a transactional table. */
  public static class Transactional extends Workload {
    @Test
    public void run() {
      int run = RUNS.incrementAndGet();
      shell.execute(
          """
          CREATE TABLE stock%1$d (item INT, units INT) STORED AS ORC TBLPROPERTIES ('transactional'='true');
          CREATE TABLE delivery%1$d (item INT, units INT);
          INSERT INTO stock%1$d VALUES (1, 10), (2, 20), (3, %1$d);
          INSERT INTO delivery%1$d VALUES (2, 5), (4, 40);
          UPDATE stock%1$d SET units = units + 1 WHERE item = 1;
          DELETE FROM stock%1$d WHERE item = 3;
          MERGE INTO stock%1$d s USING delivery%1$d d ON s.item = d.item
          WHEN MATCHED THEN UPDATE SET units = s.units + d.units
          WHEN NOT MATCHED THEN INSERT VALUES (d.item, d.units);
          """
              .formatted(run));
      assertEquals(
          List.of("1\t11", "2\t25", "4\t40"),
          shell.executeQuery("SELECT * FROM stock" + run + " ORDER BY item"));
    }
  }

  /** A partitioned transactional table, for which Skep's metastore moves to Derby. */
  public static class OnDerby extends Workload {
    @Test
    public void run() {
      int run = RUNS.incrementAndGet();
      shell.execute(
          """
          CREATE TABLE stock%1$d (item INT, units INT) PARTITIONED BY (site STRING) STORED AS ORC
          TBLPROPERTIES ('transactional'='true');
          INSERT INTO stock%1$d PARTITION (site='a') VALUES (1, 10), (2, %1$d);
          """
              .formatted(run));
      assertEquals(
          List.of("a\t" + (10 + run)),
          shell.executeQuery("SELECT site, sum(units) FROM stock" + run + " GROUP BY site"));
    }
  }

  /** A dynamic insert into 500 partitions, and an aggregation over them. */
  public static class Partitions extends Workload {
    @Test
    public void run() {
      int run = RUNS.incrementAndGet();
      shell.execute(
          """
          SET hive.exec.dynamic.partition.mode=nonstrict;
          SET hive.exec.max.dynamic.partitions.pernode=1000;
          CREATE TABLE visit%1$d (id INT) PARTITIONED BY (slot INT);
          INSERT INTO visit%1$d PARTITION (slot) SELECT n + %1$d, n %% 500 FROM %2$s;
          """
              .formatted(run, numbers(1_000)));
      assertEquals(
          List.of("500\t" + run),
          shell.executeQuery("SELECT count(DISTINCT slot), min(id) FROM visit" + run));
    }
  }

  /** A table of 300 columns, copied through a query. */
  public static class Wide extends Workload {
    @Test
    public void run() {
      int run = RUNS.incrementAndGet();
      String columns = each(300, ", ", i -> "c" + i + "_" + run + " INT");
      shell.execute(
          "CREATE TABLE wide (%1$s) STORED AS ORC; CREATE TABLE copy (%1$s) STORED AS ORC"
              .formatted(columns));
      shell
          .insertInto("default", "wide")
          .addRow(IntStream.range(0, 300).boxed().toArray())
          .commit();
      shell.execute(
          "INSERT INTO copy SELECT "
              + each(300, ", ", i -> "c" + i + "_" + run + " + 1")
              + " FROM wide");
      assertEquals(
          List.of(each(300, "\t", i -> "" + (i + 1))), shell.executeQuery("SELECT * FROM copy"));
    }
  }

  /** A script of 100 statements, a quarter of which run jobs. */
  public static class Script extends Workload {
    @Test
    public void run() {
      int run = RUNS.incrementAndGet();
      shell.execute("CREATE TABLE step0 (n INT)");
      shell.insertInto("default", "step0").addRow(run).commit();
      shell.execute(
          each(
              25,
              "\n",
              i ->
                  """
                  SET hivevar:increment=%2$d;
                  CREATE TABLE step%2$d (n INT);
                  CREATE VIEW next%2$d AS SELECT n + ${increment} AS n FROM step%1$d;
                  INSERT INTO step%2$d SELECT max(n) FROM next%2$d;
                  """
                      .formatted(i, i + 1)));
      assertEquals(List.of("" + (run + 325)), shell.executeQuery("SELECT * FROM step25"));
    }
  }

  /** A result of 100,000 rows. */
  public static class Result extends Workload {
    @Test
    public void run() {
      int run = RUNS.incrementAndGet();
      shell.execute(
          "CREATE TABLE item AS SELECT n, concat('item', n + %d) name, n / 4 price FROM %s"
              .formatted(run, numbers(100_000)));
      assertEquals(100_000, shell.executeQuery("SELECT * FROM item").size());
    }
  }

  /** A join of two tables of a million rows. */
  public static class Join extends Workload {
    @Test
    public void run() {
      int run = RUNS.incrementAndGet();
      shell.execute(
          """
          CREATE TABLE sent STORED AS ORC AS SELECT n id, concat('parcel', n) label FROM %2$s;
          CREATE TABLE arrived STORED AS ORC AS SELECT 999999 - id id, label, %1$d delay FROM sent;
          """
              .formatted(run, numbers(1_000_000)));
      assertEquals(
          List.of("1000000\t" + run),
          shell.executeQuery(
              "SELECT count(*), max(delay) FROM sent s JOIN arrived a ON s.id = a.id WHERE s.label"
                  + " <> a.label"));
    }
  }
}
