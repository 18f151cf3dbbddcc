package dev.skep.internal.engine;

import static dev.skep.internal.engine.OnBothEngines.assertFails;
import static dev.skep.internal.engine.OnBothEngines.assertRows;
import static org.assertj.core.api.Assertions.assertThat;

import com.klarna.hiverunner.HiveShell;
import com.sun.management.UnixOperatingSystemMXBean;
import dev.skep.testing.OnDefaultHiveOnly;
import java.io.File;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.List;
import java.util.function.ObjIntConsumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;

/**
 * Many mixed tests in one JVM leave it as the first few did. A long run prints its figures:
 *
 * <pre>mvn -Dquick -pl hive/hive40 -am package -Dtest=SoakTest -Dsoak.tests=1000</pre>
 */
@DisabledOnOs(OS.WINDOWS)
@OnDefaultHiveOnly
class SoakTest {
  private static final String TESTS = "soak.tests";
  private static final long MEGABYTE = 1 << 20;

  /** Each has a number of its own in its SQL, so that no two tests are the same. */
  private static final List<ObjIntConsumer<HiveShell>> KINDS =
      List.of(
          (shell, i) -> assertRows(shell, "SHOW TABLES", "t"),
          (shell, i) -> assertRows(shell, "SELECT sum(n) + " + i + " FROM t", "" + (6 + i)),
          (shell, i) ->
              assertRows(
                  shell,
                  "SELECT a.n + %d, rank() OVER (ORDER BY b.n) FROM t a JOIN t b ON a.n = b.n + 2"
                      .formatted(i),
                  (3 + i) + ",1"),
          SoakTest::partitions,
          SoakTest::transactions,
          SoakTest::functions,
          SoakTest::failures,
          SoakTest::formats,
          SoakTest::clusterPaths,
          SoakTest::settings);

  /** Each kind once on each engine. */
  private static final int ROUND = 2 * KINDS.size();

  private File engineFolder;

  @Test
  void useOfResourcesLevelsOff() {
    int rounds = Integer.getInteger(TESTS, 2 * ROUND) / ROUND;
    // The first fifth loads classes and fills pools and bounded caches.
    int warmUp = Math.max(1, rounds / 5);
    Use warm = run(0, warmUp);
    Use end = run(warmUp, rounds);

    assertThat(end.threads()).as("threads").isLessThanOrEqualTo(warm.threads() + 16);
    assertThat(end.openFiles()).as("open files").isLessThanOrEqualTo(warm.openFiles() + 8);
    assertThat(end.heap()).as("heap, MB").isLessThanOrEqualTo(warm.heap() + 32);
    assertThat(end.metaspace()).as("metaspace, MB").isLessThanOrEqualTo(warm.metaspace() + 16);
    assertThat(end.files()).as("files").isLessThanOrEqualTo(warm.files() + 16);
  }

  private Use run(int firstRound, int endRound) {
    for (int round = firstRound; round < endRound; round++) {
      long start = System.nanoTime();
      for (int i = round * ROUND; i < (round + 1) * ROUND; i++) {
        runTest(i);
      }
      if (System.getProperty(TESTS) != null) {
        long millis = Duration.ofNanos(System.nanoTime() - start).toMillis() / ROUND;
        System.out.printf("%d tests, %d ms each, %s%n", (round + 1) * ROUND, millis, measure());
      }
    }
    return measure();
  }

  private void runTest(int i) {
    HiveShell.builder()
        .setting(OnBothEngines.ENGINE, i % 2 == 0 ? "mr" : "tez")
        .timeout(Duration.ofMinutes(5))
        .run(
            shell -> {
              engineFolder = shell.getBaseDir().getParent().toFile();
              OnBothEngines.createNumbers(shell);
              KINDS.get(i / 2 % KINDS.size()).accept(shell, i);
            });
  }

  private static void partitions(HiveShell shell, int i) {
    shell.execute(
        """
        CREATE DATABASE d%1$d;
        USE d%1$d;
        CREATE TABLE p (n INT) PARTITIONED BY (d INT) STORED AS ORC;
        INSERT INTO p SELECT n, n + %1$d FROM default.t
        """
            .formatted(i));
    assertRows(shell, "SELECT n FROM p WHERE d > " + (i + 2), "3");
  }

  private static void transactions(HiveShell shell, int i) {
    shell.execute("CREATE TABLE a (n INT) STORED AS ORC TBLPROPERTIES ('transactional'='true')");
    shell.insertInto("default", "a").addRow(-1).addRow(-2).commit();
    shell.execute("UPDATE a SET n = " + i + " WHERE n = -1");
    assertRows(shell, "SELECT * FROM a", "" + i, "-2");
  }

  private static void functions(HiveShell shell, int i) {
    shell.execute(
        "SET skep.jars=*=classpath; CREATE FUNCTION f%d AS '%s' USING JAR 'hdfs:///udfs.jar'"
            .formatted(i, Functions.Twice.class.getName()));
    assertRows(shell, "SELECT sum(f" + i + "(n)) FROM t", "12");
  }

  private static void failures(HiveShell shell, int i) {
    Functions.create(shell, "boom", Functions.Throw.class);
    assertFails(shell, "SELECT c" + i + " FROM t", "c" + i);
    assertFails(shell, "INSERT INTO t SELECT IF(n > 1, boom(n), n) FROM t", "no number like 2");
    assertFails(shell, "INSERT INTO t SELECT boom(sum(n)) FROM t", "no number like 6");
  }

  private static void formats(HiveShell shell, int i) {
    String format = List.of("PARQUET", "AVRO").get(i / ROUND % 2);
    shell.execute("CREATE TABLE f STORED AS %s AS SELECT n AS c%d FROM t".formatted(format, i));
    assertRows(shell, "SELECT c" + i + " FROM f", "1", "2", "3");
  }

  private static void clusterPaths(HiveShell shell, int i) {
    shell.execute(
        """
        INSERT OVERWRITE DIRECTORY 'hdfs:///x%1$d' SELECT TRANSFORM (n) USING 'cat' AS n FROM t;
        CREATE EXTERNAL TABLE x (n INT) LOCATION 'hdfs:///x%1$d'
        """
            .formatted(i));
    assertRows(shell, "SELECT * FROM x", "1", "2", "3");
  }

  private static void settings(HiveShell shell, int i) {
    shell.execute(
        """
        SET hivevar:i=%d;
        SET hive.metastore.try.direct.sql=false;
        CREATE TEMPORARY MACRO raised(n INT) n + ${i};
        CREATE VIEW v AS SELECT max(n) AS n FROM t
        """
            .formatted(i));
    assertRows(shell, "SELECT raised(n) FROM v", "" + (3 + i));
  }

  private record Use(
      int threads, long heap, long metaspace, long openFiles, long files, long kilobytesOnDisk) {}

  private Use measure() {
    // With a lease in hand, the reset after the last test has ended.
    try (HiveShell unused = HiveShell.builder().start()) {
      System.gc();
      return new Use(
          ManagementFactory.getThreadMXBean().getThreadCount(),
          ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed() / MEGABYTE,
          ManagementFactory.getMemoryPoolMXBeans().stream()
                  .filter(pool -> pool.getName().equals("Metaspace"))
                  .mapToLong(pool -> pool.getUsage().getUsed())
                  .sum()
              / MEGABYTE,
          ((UnixOperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean())
              .getOpenFileDescriptorCount(),
          filesIn(engineFolder).count(),
          filesIn(engineFolder).mapToLong(File::length).sum() / 1024);
    }
  }

  /** Unlike {@code Files.walk}, this bears files being deleted in the background. */
  private static Stream<File> filesIn(File folder) {
    return Stream.concat(
        Stream.of(folder),
        Stream.ofNullable(folder.listFiles()).flatMap(Stream::of).flatMap(SoakTest::filesIn));
  }
}
