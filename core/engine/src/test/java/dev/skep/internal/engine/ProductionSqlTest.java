package dev.skep.internal.engine;

import static dev.skep.testing.Versions.HIVE_3;
import static dev.skep.testing.Versions.byVersion;
import static org.assertj.core.api.Assertions.assertThat;

import com.klarna.hiverunner.HiveShell;
import com.klarna.hiverunner.data.ShoutingSerDe;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** SQL that production Hive runs gives the right values under default settings. */
class ProductionSqlTest extends OnBothEngines {
  private HiveShell shell;

  @BeforeEach
  void start() {
    shell = builder().start();
    createNumbers(shell);
  }

  @AfterEach
  void close() {
    shell.close();
  }

  private void assertRows(String query, String... rows) {
    assertRows(shell, query, rows);
  }

  private String plan(String query) {
    return String.join("\n", shell.executeQuery("EXPLAIN " + query));
  }

  @Test
  void setOperationsQualifyAndScalarSubqueries() {
    assertRows("SELECT n FROM t EXCEPT SELECT n + 1 FROM t", "1");
    assertRows("SELECT n FROM t INTERSECT SELECT n + 1 FROM t", "2", "3");
    String qualify = "SELECT n FROM t QUALIFY rank() OVER (ORDER BY n DESC) = 1";
    if (HIVE_3) {
      assertFails(shell, qualify, "QUALIFY");
    } else {
      assertRows(qualify, "3");
    }
    assertRows("SELECT n FROM t WHERE n > (SELECT avg(n) FROM t)", "3");
  }

  @Test
  void aSmallTableIsJoinedInTheMapper() {
    String join = "SELECT a.n, b.n FROM t a LEFT JOIN t b ON a.n = b.n + 1";
    assertThat(plan(join)).contains("Map Join Operator");
    assertRows(join, "1,NULL", "2,1", "3,2");
  }

  @Test
  void dynamicPartitions() {
    shell.execute(
        """
        CREATE TABLE p (n INT) PARTITIONED BY (a STRING, b STRING);
        INSERT INTO p PARTITION (a = 'x', b) SELECT n, elt(n, 'a/b=c', 'é 1') FROM t
        """);
    assertRows("SELECT * FROM p", "1,x,a/b=c", "2,x,é 1", "3,x,__HIVE_DEFAULT_PARTITION__");
    shell.execute("ALTER TABLE p DROP PARTITION (b < 'b')");
    assertRows("SELECT n FROM p WHERE b LIKE '% 1'", "2");
  }

  @Test
  void updateDeleteAndMerge() {
    shell.execute(
        """
        CREATE TABLE a STORED AS ORC TBLPROPERTIES ('transactional'='true') AS SELECT n, 'old' AS s FROM t;
        UPDATE a SET s = 'updated' WHERE n = 1;
        DELETE FROM a WHERE n = 2;
        MERGE INTO a USING (SELECT n FROM t WHERE n > 1) t ON a.n = t.n
          WHEN MATCHED THEN UPDATE SET s = 'merged'
          WHEN NOT MATCHED THEN INSERT VALUES (t.n, 'new')
        """);
    assertRows("SELECT * FROM a", "1,updated", "2,new", "3,merged");
  }

  @Test
  void aMaterializedViewAnswersQueriesUntilItIsStale() {
    shell.execute(
        """
        CREATE TABLE a (k INT, n INT) STORED AS ORC TBLPROPERTIES ('transactional' = 'true');
        INSERT INTO a VALUES (1, 2), (1, 3);
        CREATE MATERIALIZED VIEW total AS SELECT k, sum(n) AS s FROM a GROUP BY k
        """);
    String sum = "SELECT k, sum(n) FROM a GROUP BY k";
    shell.execute("SET hive.explain.user=false");
    assertThat(plan("EXTENDED " + sum)).contains("default.total");
    shell.execute("INSERT INTO a VALUES (1, 4)");
    assertRows("SELECT * FROM total", "1,5");
    assertRows(sum, "1,9");
    shell.execute("ALTER MATERIALIZED VIEW total REBUILD");
    assertRows("SELECT * FROM total", "1,9");
  }

  @Test
  void transformRunsACommandOrAnAddedScript(@TempDir Path folder) throws IOException {
    assertRows("SELECT TRANSFORM (n, -n) USING 'cat' AS a, b FROM t", "1,-1", "2,-2", "3,-3");
    Path script =
        Files.writeString(
            Files.createDirectory(folder.resolve("my scripts")).resolve("skep-prefix.sh"),
            "sed s/^/x/");
    shell.execute("ADD FILE " + script.toUri());
    assertRows("SELECT TRANSFORM (n) USING 'sh skep-prefix.sh' AS a FROM t", "x1", "x2", "x3");
    assertThat(Path.of("skep-prefix.sh")).doesNotExist();
  }

  @Test
  void aFailedCommandSaysWhy() {
    assertFails(shell, "dfs -cat hdfs:///missing", "hdfs:///missing", "No such file");
    assertFails(shell, "SET system:skep.missing", "skep.missing is undefined");
    assertFails(shell, "SET hive.cbo.enabled=true", "hive.cbo.enabled does not exist");
    assertFails(shell, "ADD FILE /skep-missing.py", "/skep-missing.py does not exist");
  }

  @Test
  void smallFilesAreMergedWholeAfterAJobThatStoppedAtALimit() {
    for (String format : List.of("orc", "rcfile")) {
      shell.execute(
          """
          CREATE TABLE merged_%1$s STORED AS %1$s AS
          SELECT n FROM t UNION ALL SELECT 9 UNION ALL SELECT * FROM (SELECT n FROM t LIMIT 1) one
          """
              .formatted(format));
      assertRows("SELECT * FROM merged_" + format, "1", "1", "2", "3", "9");
    }
  }

  @Test
  void aCteThatIsUsedManyTimes() {
    assertRows("WITH s AS (SELECT sum(n) FROM t) SELECT * FROM s a, s b, s c, s d", "6,6,6,6");
  }

  @Test
  void aScriptMayAskForAClustersMemory() {
    shell.execute(
        """
        SET mapreduce.task.io.sort.mb=2000;
        SET hive.tez.container.size=262144;
        SET tez.runtime.io.sort.mb=131072
        """);
    assertRows("SELECT n % 2, count(*) FROM t GROUP BY n % 2", "0,1", "1,2");
  }

  @Test
  void aStatementThatWaitsForACompactionGetsOne() {
    shell.execute("CREATE TABLE a (n INT) STORED AS ORC TBLPROPERTIES ('transactional'='true')");
    shell.insertInto("default", "a").addRow(1).commit();
    shell.insertInto("default", "a").addRow(2).commit();
    shell.execute("ALTER TABLE a COMPACT 'major' AND WAIT");
    assertRows("SELECT n, INPUT__FILE__NAME LIKE '%/base%' FROM a", "1,true", "2,true");
  }

  @Test
  void namesOfCtesAndViewsInMixedCase() {
    shell.execute(
        "CREATE VIEW BigOnes AS WITH Big AS (SELECT N FROM T WHERE n > 1) SELECT * FROM BIG");
    assertRows(
        "WITH MyCte AS (SELECT * FROM bigONES) SELECT MYCTE.n FROM myCte JOIN BigOnes B ON b.n ="
            + " MyCte.N + 1",
        "2");
  }

  @Test
  void msckRepairFindsPartitions() {
    shell.execute(
        """
        CREATE EXTERNAL TABLE p (n INT) PARTITIONED BY (day %s) LOCATION '/skep-data/p';
        dfs -mkdir -p /skep-data/p/day=2024-02-29 /skep-data/p/day=2024-03-01;
        dfs -cp ${hiveconf:hive.metastore.warehouse.dir}/t/* /skep-data/p/day=2024-02-29;
        MSCK REPAIR TABLE p
        """
            // Hive 3's SYNC fails on a DATE.
            .formatted(byVersion("STRING", "DATE")));
    assertRows("SHOW PARTITIONS p", "day=2024-02-29", "day=2024-03-01");
    assertRows("SELECT day, sum(n) FROM p GROUP BY day", "2024-02-29,6");
    shell.execute("dfs -rm -r /skep-data/p/day=2024-03-01; MSCK REPAIR TABLE p SYNC PARTITIONS");
    assertRows("SHOW PARTITIONS p", "day=2024-02-29");
  }

  @Test
  void loadDataCopiesALocalFileAndMovesAnother(@TempDir Path folder) throws IOException {
    Path file = Files.writeString(folder.resolve("n.txt"), "7\n");
    shell.execute("LOAD DATA LOCAL INPATH '%s' INTO TABLE t".formatted(file));
    assertThat(file).exists();
    assertRows("SELECT count(*), max(n) FROM t", "4,7");
    shell.execute("LOAD DATA INPATH '%s' OVERWRITE INTO TABLE t".formatted(file));
    assertThat(file).doesNotExist();
    assertRows("SELECT * FROM t", "7");
  }

  @Test
  void analyzeGathersStatistics() {
    shell.execute(
        "ANALYZE TABLE t COMPUTE STATISTICS; ANALYZE TABLE t COMPUTE STATISTICS FOR COLUMNS");
    assertRows("SHOW TBLPROPERTIES t ('numRows')", byVersion("3,NULL", "numRows,3"));
    assertThat(shell.executeQuery("DESCRIBE FORMATTED t n"))
        .map(row -> row.replace("NULL", "").strip().replaceAll("\\s+", " "))
        .contains("min 1", "max 3", "distinct_count 3");
  }

  @Test
  void functionsAndSerDesFromTheClassPath() {
    Functions.create(shell, "twice", Functions.Twice.class);
    Functions.create(shell, "product", Functions.Product.class);
    Functions.create(shell, "count_to", Functions.CountTo.class);
    assertRows("SELECT product(twice(i)) FROM t LATERAL VIEW count_to(n) c AS i", "768");
    shell.execute(
        """
        CREATE TABLE loud (word STRING) ROW FORMAT SERDE '%s' STORED AS TEXTFILE;
        INSERT INTO loud VALUES ('hey')
        """
            .formatted(ShoutingSerDe.class.getName()));
    assertRows("SELECT * FROM loud", "HEY");
  }

  @Test
  void compressedFiles() {
    shell.execute(
        """
        CREATE TABLE o STORED AS ORC TBLPROPERTIES ('orc.compress' = 'SNAPPY') AS SELECT n FROM t;
        CREATE TABLE p STORED AS PARQUET TBLPROPERTIES ('parquet.compression' = 'SNAPPY') AS SELECT n FROM o;
        SET hive.exec.compress.output=true;
        SET mapreduce.output.fileoutputformat.compress.codec=org.apache.hadoop.io.compress.GzipCodec;
        CREATE TABLE g AS SELECT n FROM p;
        SET mapreduce.output.fileoutputformat.compress.codec=org.apache.hadoop.io.compress.Lz4Codec;
        CREATE TABLE l AS SELECT n FROM g
        """);
    assertRows("SELECT sum(n), max(INPUT__FILE__NAME) LIKE '%.gz' FROM g", "6,true");
    assertRows("SELECT sum(n), max(INPUT__FILE__NAME) LIKE '%.lz4' FROM l", "6,true");
  }

  @Test
  void aFunctionsOwnExceptionComesOutOfEveryPlaceWhereItRuns() {
    Functions.create(shell, "boom", Functions.Throw.class);
    for (String query :
        List.of(
            "SELECT boom(2)",
            "SELECT boom(n) FROM t WHERE n = 2",
            "SELECT sum(boom(n)) FROM t WHERE n > 1",
            "SELECT boom(max(n) - 1) FROM t WHERE n > 0",
            "SELECT a.n FROM t a LEFT JOIN (SELECT n FROM t WHERE n > 1) b ON a.n = boom(b.n)")) {
      assertFails(shell, query, "ArithmeticException", "no number like 2");
    }
    Functions.create(shell, "negative", Functions.FailAssertion.class);
    assertFails(shell, "SELECT sum(negative(n)) FROM t", "AssertionError: not negative");
    assertRows("SELECT sum(n) FROM t", "6");
  }

  @Test
  void aScriptCanSwitchEnginesBackAndForth() {
    for (String next : List.of(engine.equals("mr") ? "tez" : "mr", engine)) {
      shell.execute(
          "SET hive.execution.engine="
              + next
              + "; INSERT INTO t SELECT sum(n) FROM t UNION ALL SELECT 0");
      assertThat(plan("SELECT sum(n) FROM t"))
          .contains(next.equals("mr") ? "Map Reduce" : "Reducer 2");
    }
    assertRows("SELECT * FROM t", "0", "0", "1", "2", "3", "6", "12");
  }

  @Test
  void aResultPastTheRowLimitIsRefused() {
    shell.execute("SET skep.maxRows=3");
    assertRows("SELECT * FROM t", "1", "2", "3");
    assertFails(shell, "SELECT * FROM t a, t b", "more than 3 rows", "skep.maxRows");
    assertFails(shell, "SET skep.maxRows=many", "skep.maxRows is 'many'");
  }
}
