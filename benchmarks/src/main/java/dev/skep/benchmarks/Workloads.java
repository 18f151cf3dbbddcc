package dev.skep.benchmarks;

import static org.junit.Assert.assertEquals;

import com.klarna.hiverunner.HiveShell;
import com.klarna.hiverunner.StandaloneHiveRunner;
import com.klarna.hiverunner.annotations.HiveSQL;
import com.klarna.hiverunner.annotations.HiveSetupScript;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.Test;
import org.junit.runner.RunWith;

/** One test per class, in the API that Skep and HiveRunner share. */
public final class Workloads {
  private Workloads() {}

  @RunWith(StandaloneHiveRunner.class)
  public abstract static class Workload {
    @SuppressWarnings("NullAway.Init") // The runner sets it.
    @HiveSQL(files = {})
    HiveShell shell;
  }

  /** What isolation alone costs. */
  public static class Empty extends Workload {
    @Test
    public void run() {
      assertEquals(List.of("default"), shell.executeQuery("SHOW DATABASES"));
    }
  }

  /** The usual unit test: a few rows in, one aggregation, rows out. */
  public static class Typical extends Workload {
    @Test
    public void run() {
      shell.execute(
          "CREATE DATABASE raw; CREATE TABLE raw.reading (site STRING, level INT);CREATE DATABASE"
              + " mart; CREATE TABLE mart.peak (site STRING, level INT) STORED AS PARQUET");
      shell
          .insertInto("raw", "reading")
          .addRow("a", 3)
          .addRow("a", 4)
          .addRow("b", 2)
          .addRow("b", 5)
          .commit();
      shell.execute("INSERT INTO mart.peak SELECT site, max(level) FROM raw.reading GROUP BY site");
      assertEquals(List.of("a\t4", "b\t5"), shell.executeQuery("SELECT * FROM mart.peak"));
    }
  }

  /** A small test in a class whose tests all need the same 100 tables. */
  public static class SharedSchema extends Workload {
    private static final AtomicInteger RUNS = new AtomicInteger();

    @HiveSetupScript
    final String schema =
        IntStream.range(0, 100)
            .mapToObj(
                "CREATE TABLE t%d (id INT, name STRING, amount DECIMAL(9,2)) PARTITIONED BY (day STRING) STORED AS ORC;\n"
                    ::formatted)
            .collect(Collectors.joining());

    @Test
    public void run() {
      int run = RUNS.incrementAndGet();
      String table = "t" + run % 100;
      shell
          .insertInto("default", table)
          .addRow(run, "a", "1.5", "x")
          .addRow(1, "a", "2", "y")
          .commit();
      assertEquals(
          List.of("a\t" + (run + 1)),
          shell.executeQuery("SELECT name, sum(id) FROM " + table + " GROUP BY name"));
    }
  }

  /** A multi-stage script: join, aggregation, window, dynamic partitions, sort. */
  public static class Pipeline extends Workload {
    @Test
    public void run() {
      shell.execute(
          "SET hive.exec.dynamic.partition.mode=nonstrict;CREATE TABLE customer (id INT, region"
              + " STRING) STORED AS ORC;CREATE TABLE sale (customer INT, cents INT) STORED AS"
              + " ORC;CREATE TABLE ranked (id INT, cents BIGINT, place INT) PARTITIONED BY (region"
              + " STRING) STORED AS ORC");
      shell.insertInto("default", "customer").addRow(1, "n").addRow(2, "n").addRow(3, "s").commit();
      shell
          .insertInto("default", "sale")
          .addRow(1, 10)
          .addRow(1, 15)
          .addRow(2, 40)
          .addRow(3, 7)
          .commit();
      shell.execute(
          "INSERT OVERWRITE TABLE ranked PARTITION (region)"
              + " SELECT id, cents, rank() OVER (PARTITION BY region ORDER BY cents DESC), region"
              + " FROM (SELECT c.id, c.region, sum(s.cents) cents FROM customer c"
              + " JOIN sale s ON s.customer = c.id GROUP BY c.id, c.region) totals");
      assertEquals(
          List.of("1\t25\t2\tn", "2\t40\t1\tn", "3\t7\t1\ts"),
          shell.executeQuery("SELECT * FROM ranked ORDER BY id"));
    }
  }

  /** A large fixture: 100,000 TSV rows into 50 ORC partitions. */
  public static class Fixture extends Workload {
    private static final Path ROWS = writeRows();

    @Test
    public void run() {
      shell.execute(
          "CREATE TABLE event (id INT, name STRING, score DOUBLE) PARTITIONED BY (slot STRING)"
              + " STORED AS ORC");
      shell.insertInto("default", "event").addRowsFromTsv(ROWS.toFile()).commit();
      assertEquals(2_000, shell.executeQuery("SELECT * FROM event WHERE slot = 's7'").size());
    }

    private static Path writeRows() {
      try {
        Path file = Files.createTempFile("event", ".tsv");
        file.toFile().deleteOnExit();
        return Files.write(
            file,
            IntStream.range(0, 100_000)
                .mapToObj(i -> i + "\tname" + i + "\t" + i / 4.0 + "\ts" + i % 50)
                .toList());
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }
}
