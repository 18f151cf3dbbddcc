package dev.skep.benchmarks;

import static dev.skep.table.TableAssert.assertThat;
import static org.junit.Assert.assertEquals;

import com.klarna.hiverunner.HiveShell;
import dev.skep.script.Lexer;
import dev.skep.script.Script;
import dev.skep.table.Table;
import dev.skep.table.schema.Column;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.Test;

/** Pairs that show how Skep scales, and features that no peer has. */
public final class SkepWorkloads {
  private SkepWorkloads() {}

  /** 100,000 TSV rows into one ORC table. */
  public static class Load100k {
    private static final Path ROWS = tsv(100_000);

    @Test
    public void run() {
      load(ROWS, 100_000);
    }
  }

  /** Ten times {@link Load100k}. */
  public static class Load1m {
    private static final Path ROWS = tsv(1_000_000);

    @Test
    public void run() {
      load(ROWS, 1_000_000);
    }
  }

  /** A script of 1 MB into statements. */
  public static class Split1Mb {
    @Test
    public void run() {
      split(1 << 20);
    }
  }

  /** Ten times {@link Split1Mb}. */
  public static class Split10Mb {
    @Test
    public void run() {
      split(10 << 20);
    }
  }

  /** {@link Workloads.Typical}, with its statements sent through JDBC. */
  public static class OverJdbc {
    @Test
    public void run() throws SQLException {
      try (HiveShell shell = HiveShell.builder().start();
          Statement jdbc = shell.connection().createStatement()) {
        jdbc.execute("CREATE DATABASE raw");
        jdbc.execute("CREATE TABLE raw.reading (site STRING, level INT)");
        jdbc.execute("CREATE DATABASE mart");
        jdbc.execute("CREATE TABLE mart.peak (site STRING, level INT) STORED AS PARQUET");
        shell
            .insertInto("raw", "reading")
            .addRow("a", 3)
            .addRow("a", 4)
            .addRow("b", 2)
            .addRow("b", 5)
            .commit();
        jdbc.execute(
            "INSERT INTO mart.peak SELECT site, max(level) FROM raw.reading GROUP BY site");
        ResultSet rows = jdbc.executeQuery("SELECT * FROM mart.peak");
        assertEquals(4, rows.next() ? rows.getInt(2) : 0);
      }
    }
  }

  /** A result of 100,000 rows against a file that has them in the opposite order. */
  public static class Compare100k {
    private static final Path EXPECTED =
        write(Stream.concat(Stream.of("id\tname\tscore"), lines(100_000)));
    private static final Table ACTUAL =
        Table.of(
            List.of(
                Column.of("id", "int"), Column.of("name", "string"), Column.of("score", "double")),
            IntStream.range(0, 100_000)
                .map(i -> 99_999 - i)
                .mapToObj(i -> List.of(i, "name" + i, i / 4.0))
                .toList());

    @Test
    public void run() {
      assertThat(ACTUAL).hasRows(EXPECTED);
    }
  }

  private static void load(Path rows, int count) {
    try (HiveShell shell = HiveShell.builder().start()) {
      shell.execute("CREATE TABLE event (id INT, name STRING, score DOUBLE) STORED AS ORC");
      shell.insertInto("default", "event").addRowsFromTsv(rows).commit();
      assertEquals(List.of("" + count), shell.executeQuery("SELECT count(*) FROM event"));
    }
  }

  private static void split(int bytes) {
    String statement = "SELECT 'a;b', `c` /* it's */ FROM t -- ; \nWHERE d = \"e\\\\\";\n";
    int count = bytes / statement.length();
    assertEquals(count, Lexer.split(Script.of("large.hql", statement.repeat(count))).size());
  }

  private static Path tsv(int rows) {
    return write(lines(rows));
  }

  private static Stream<String> lines(int rows) {
    return IntStream.range(0, rows).mapToObj(i -> i + "\tname" + i + "\t" + i / 4.0);
  }

  private static Path write(Stream<String> lines) {
    try {
      Path file = Files.createTempFile("rows", ".tsv");
      file.toFile().deleteOnExit();
      return Files.write(file, lines.toList());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
