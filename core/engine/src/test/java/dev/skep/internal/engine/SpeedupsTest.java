package dev.skep.internal.engine;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Sets;
import com.klarna.hiverunner.HiveShell;
import dev.skep.internal.sandbox.LocalSandbox;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Holds the speed-ups to the rows, metadata, plans and errors that Hive gives without them, over
 * random scripts. {@code -Dspeedups.scripts=200} tries more.
 */
class SpeedupsTest {
  private static final String MOVED = "The metastore moves to Derby";

  /**
   * One statement creates its dynamic partitions in no fixed order, and from Hive 4.1 on that order
   * decides how missing statistics are estimated. So no statement here creates more than one.
   */
  private static final String FILL_A_PARTITION =
      "INSERT INTO p PARTITION (ds, h) SELECT n, s, n / 3, n / 7, n > 1, DATE '2024-02-29', s, length(s) FROM t WHERE s = ";

  private static final List<String> SET_UP =
      List.of(
          "SET hive.exec.dynamic.partition.mode=nonstrict",
          "CREATE TABLE t (n INT, s STRING) ROW FORMAT SERDE '%s' WITH SERDEPROPERTIES ('long'='%s') TBLPROPERTIES ('long'='%2$s')"
              .formatted(LazySimpleSerDe.class.getName(), "x ".repeat(16_000)),
          "CREATE TABLE p (n INT, s STRING, d DECIMAL(9,2), f DOUBLE, b BOOLEAN, on_day DATE) PARTITIONED BY (ds STRING, h INT) STORED AS ORC",
          "INSERT INTO t VALUES (1, 'a'), (2, 'b'), (NULL, 'c')",
          FILL_A_PARTITION + "'a'",
          FILL_A_PARTITION + "'b'",
          FILL_A_PARTITION + "'c'");

  /** Each # becomes a small number. */
  private static final List<String> ORDINARY =
      List.of(
          "CREATE TABLE IF NOT EXISTS T (n INT)",
          "CREATE TABLE t# (`Odd Name` INT COMMENT 'é', m MAP<STRING, ARRAY<INT>>) COMMENT '' CLUSTERED BY (`Odd Name`) SORTED BY (`Odd Name` DESC) INTO 2 BUCKETS",
          "CREATE EXTERNAL TABLE t# (n INT) ROW FORMAT DELIMITED FIELDS TERMINATED BY '\\001' NULL DEFINED AS '' LOCATION 'hdfs:///data/#'",
          "CREATE TABLE t# STORED AS PARQUET AS SELECT s, count(*) c FROM t GROUP BY s",
          "CREATE TABLE t# LIKE p",
          "CREATE TABLE nowhere.t (n INT)",
          "CREATE FUNCTION F# AS 'org.apache.hadoop.hive.ql.udf.generic.GenericUDFUpper'",
          "CREATE FUNCTION shop.f AS 'org.apache.hadoop.hive.ql.udf.generic.GenericUDFLower'",
          "CREATE VIEW t# AS SELECT n + # AS m FROM t",
          "CREATE DATABASE shop COMMENT 'c#' WITH DBPROPERTIES ('a'='#')",
          "CREATE TABLE shop.t (n INT)",
          "DROP TABLE t#",
          "DROP VIEW t#",
          "DROP TABLE p",
          "DROP DATABASE shop",
          "DROP DATABASE shop CASCADE",
          "ALTER TABLE t RENAME TO t#",
          "ALTER TABLE t1 RENAME TO shop.t#",
          "ALTER TABLE t CHANGE n n BIGINT COMMENT 'step #'",
          "dfs -mkdir -p ${hiveconf:hive.metastore.warehouse.dir}/p/ds=found/h=#",
          "dfs -rm -r -f ${hiveconf:hive.metastore.warehouse.dir}/p/ds=b",
          "MSCK REPAIR TABLE p",
          "MSCK REPAIR TABLE p SYNC PARTITIONS",
          "SELECT ds, h FROM p WHERE ds IS NOT NULL AND h IS NOT NULL",
          "SELECT ds, h FROM p WHERE ds IS NULL OR h IS NULL OR h = #",
          "INSERT INTO t (n) VALUES (#)",
          "INSERT OVERWRITE TABLE t SELECT n * #, s FROM t",
          "INSERT INTO p PARTITION (ds='a', h=#) (n, d, f) VALUES (#, #.5, -1.5)",
          "INSERT OVERWRITE TABLE p PARTITION (ds='b', h) SELECT n, s, 1, 2, true, NULL, # FROM t",
          "TRUNCATE TABLE t",
          "TRUNCATE TABLE p PARTITION (ds='a')",
          "ANALYZE TABLE t COMPUTE STATISTICS FOR COLUMNS",
          "ANALYZE TABLE p PARTITION (ds, h) COMPUTE STATISTICS",
          "ALTER TABLE t SET TBLPROPERTIES ('step'='#', 'EXTERNAL'='TRUE')",
          "ALTER TABLE t SET SERDEPROPERTIES ('field.delim'='#')",
          "ALTER TABLE t ADD COLUMNS (c# STRING)",
          "ALTER TABLE t UPDATE STATISTICS FOR COLUMN n SET ('numNulls'='#')",
          "ALTER TABLE p ADD PARTITION (ds='c', h=#)",
          "ALTER TABLE p ADD IF NOT EXISTS PARTITION (ds='a', h=1) PARTITION (ds='z', h=#) LOCATION 'hdfs:///z#'",
          "ALTER TABLE p DROP PARTITION (ds='a', h=#)",
          "ALTER TABLE p DROP IF EXISTS PARTITION (ds > 'b')",
          "ALTER TABLE p PARTITION (ds='b', h=1) SET FILEFORMAT ORC",
          "SELECT * FROM p WHERE ds >= 'b' AND h < #",
          "SELECT t.s, sum(p.f) FROM t JOIN p ON t.s = p.ds GROUP BY t.s",
          "SELECT max(n), count(s), count(*) FROM p WHERE ds = 'a'");

  /** What the metastore in memory leaves to Derby, or may. */
  private static final List<String> UNUSUAL =
      List.of(
          "CREATE TABLE t# (n INT COMMENT '" + "long ".repeat(60) + "')",
          "CREATE TABLE t# (n INT) SKEWED BY (n) ON (1)",
          "CREATE TABLE t# (n INT) PARTITIONED BY (h INT) STORED AS ORC TBLPROPERTIES ('transactional'='true')",
          "ALTER TABLE p ADD COLUMNS (c# INT) CASCADE",
          "ALTER TABLE p PARTITION (ds='a', h=1) RENAME TO PARTITION (ds='a b', h=#)",
          "ALTER DATABASE shop SET DBPROPERTIES ('step'='#')",
          "INSERT INTO p PARTITION (ds, h) SELECT n, s, 1234567, 0, NULL, NULL, NULL, n FROM t WHERE n <=> nullif(#, 2)",
          "INSERT INTO p PARTITION (ds='a_%', h=#) (f) VALUES (cast('NaN' AS DOUBLE))",
          "SELECT * FROM p WHERE ds LIKE 'a%' OR ds = 'b '",
          "ALTER TABLE p RENAME TO t#",
          "DROP FUNCTION IF EXISTS f#",
          "SHOW TABLES LIKE 't*'");

  /** Table x allows all changes, and y only inserts. */
  private static final List<String> TRANSACTIONAL_SET_UP =
      List.of(
          "CREATE TABLE x (n INT, s STRING) STORED AS ORC TBLPROPERTIES ('transactional'='true')",
          "CREATE TABLE y (n INT) TBLPROPERTIES ('transactional'='true', 'transactional_properties'='insert_only')",
          "INSERT INTO x VALUES (1, 'a'), (2, NULL)",
          "INSERT INTO y VALUES (2)");

  private static final List<String> TRANSACTIONAL =
      List.of(
          "INSERT INTO x VALUES (#, 'a'), (3, 'b#')",
          "INSERT INTO y SELECT n + # FROM x",
          "INSERT OVERWRITE TABLE y VALUES (#)",
          "INSERT INTO x SELECT n, cast(assert_true(n > 9) AS STRING) FROM y",
          "UPDATE x SET s = 'u' WHERE n = #",
          "DELETE FROM x WHERE n = #",
          "MERGE INTO x USING (SELECT DISTINCT n FROM y) z ON x.n = z.n WHEN MATCHED THEN DELETE WHEN NOT MATCHED THEN INSERT VALUES (z.n, 'm')",
          "TRUNCATE TABLE y",
          "ANALYZE TABLE x COMPUTE STATISTICS",
          "ANALYZE TABLE x COMPUTE STATISTICS FOR COLUMNS",
          "ALTER TABLE x SET TBLPROPERTIES ('step'='#')",
          "ALTER TABLE x SET SERDEPROPERTIES ('step'='#')",
          "ALTER TABLE y ADD COLUMNS (c# INT)",
          "ALTER TABLE x UPDATE STATISTICS SET ('numRows'='#')",
          "CREATE TABLE t# STORED AS ORC TBLPROPERTIES ('transactional'='true') AS SELECT * FROM x",
          "DROP TABLE t#");

  private static final List<String> CONSTRAINTS_SET_UP =
      List.of(
          "CREATE TABLE t1 (N INT, s STRING NOT NULL, d INT DEFAULT 7, CONSTRAINT Pk1 PRIMARY KEY (n, S) DISABLE RELY)",
          "CREATE TABLE t2 (n INT PRIMARY KEY DISABLE, s STRING CHECK (s <> 'X'), d INT UNIQUE DISABLE,"
              + " CONSTRAINT ck2 CHECK (n < d), FOREIGN KEY (n, s) REFERENCES t1 (n, s) DISABLE RELY)");

  private static final List<String> CONSTRAINTS =
      List.of(
          "CREATE TABLE t3 (n INT CONSTRAINT nn# NOT NULL DISABLE, s STRING, d INT DEFAULT #) PARTITIONED BY (h INT)",
          "CREATE TABLE t3 (n INT, s STRING, d INT, CONSTRAINT pk# PRIMARY KEY (n) DISABLE)",
          "CREATE TABLE t3 (n INT REFERENCES t#(n) DISABLE, s STRING, d INT)",
          "CREATE TABLE t3 (n BIGINT REFERENCES t2(n) DISABLE, s STRING, d INT)",
          "CREATE TABLE t3 (n INT, s STRING, d INT) PARTITIONED BY (h INT NOT NULL DISABLE)",
          "CREATE TABLE t3 LIKE t#",
          "ALTER TABLE t# ADD CONSTRAINT pk# PRIMARY KEY (d) DISABLE",
          "ALTER TABLE t# ADD CONSTRAINT u# UNIQUE (s, d) DISABLE RELY",
          "ALTER TABLE t# ADD CONSTRAINT u# UNIQUE (missing) DISABLE",
          "ALTER TABLE t1 ADD CONSTRAINT fk# FOREIGN KEY (d) REFERENCES t2(n) DISABLE",
          "ALTER TABLE t1 ADD CONSTRAINT fk# FOREIGN KEY (d) REFERENCES t2(d) DISABLE",
          "ALTER TABLE t# CHANGE d d INT CONSTRAINT nn# NOT NULL",
          "ALTER TABLE t# DROP CONSTRAINT pk1",
          "ALTER TABLE t# ADD COLUMNS (c INT)",
          "ALTER TABLE t# RENAME TO t3",
          "ALTER TABLE t# SET TBLPROPERTIES ('step'='#')",
          "INSERT INTO t# (n, s) VALUES (#, NULL)",
          "INSERT INTO t# (n, s) VALUES (#, 'X')",
          "DROP TABLE t#",
          "DROP TABLE t3");

  private static final List<String> LOOKS =
      List.of(
          "SHOW DATABASES",
          "DESCRIBE DATABASE EXTENDED shop",
          "SHOW TABLES",
          "SHOW VIEWS",
          "SELECT f1('a')",
          "DESCRIBE FUNCTION EXTENDED shop.f",
          "DESCRIBE EXTENDED t",
          "DESCRIBE EXTENDED t1",
          "DESCRIBE EXTENDED t2",
          "DESCRIBE FORMATTED t n",
          "DESCRIBE FORMATTED t s",
          "SHOW PARTITIONS p",
          "SHOW PARTITIONS p PARTITION (h=1)",
          "DESCRIBE EXTENDED p PARTITION (ds='a', h=1)",
          "DESCRIBE FORMATTED p PARTITION (ds='b', h=1) d",
          "DESCRIBE FORMATTED p d",
          "DESCRIBE FORMATTED p on_day",
          "SELECT * FROM t",
          "SELECT * FROM p WHERE ds <> 'c'",
          "EXPLAIN SELECT s, b, max(f) FROM p WHERE n > 1 AND d < 1 GROUP BY s, b");

  /**
   * For each type of partition column: values that Hive writes itself, and after the bar those that
   * a repair can find in the names of folders.
   */
  private static final Map<String, String> PARTITION_VALUES =
      new TreeMap<>(
          Map.of(
              "STRING", "2024-03-01 2024-03-02 7 10 b | 2024-03-01-05 2024-3-2 07 7.0 B a_b 1e1",
              "INT", "7 10 | 07 -7 +7 7.0 x 3000000000",
              "TINYINT", "7 10 | 07 300",
              "BIGINT", "7 10 9007199254740993 | 07 9007199254740992",
              "DATE",
                  "2024-03-01 2024-03-02 | 2024-3-2 2024-02-30 2024-03-01-05 20240301 0001-01-01",
              "TIMESTAMP", "2024-03-01 | 2024-3-2 2024-03-02T00",
              "DECIMAL(4,1)", "7 10 | 7.0 07 7.04",
              "DOUBLE", "7 10 | 7.0 1e1 NaN",
              "BOOLEAN", "true false | TRUE 1",
              "VARCHAR(2)", "7 b | bcd 07"));

  private static final List<String> CONSTANTS =
      List.of(
          "7",
          "7.0",
          "'7'",
          "'07'",
          "10L",
          "9007199254740993",
          "'b'",
          "'a_b'",
          "true",
          "'2024-03-02'",
          "DATE '2024-03-02'",
          "date_sub('2024-03-03', 1)",
          "TIMESTAMP '2024-03-02 00:00:00'");

  private static final List<String> FILTERS =
      List.of(
          "k = ?",
          "k <= ?",
          "? < k",
          "k <> ?",
          "k IN (?, ?)",
          "k BETWEEN ? AND ?",
          "k IS NOT NULL AND NOT k > ?",
          "k = ? OR k IS NULL",
          "length(k) > 1 AND k >= ?");

  private static Transcripts transcripts;

  @BeforeAll
  static void startTheBaseline() throws IOException {
    transcripts = new Transcripts();
  }

  @AfterAll
  static void stopTheBaseline() {
    transcripts.close();
  }

  static LongStream filterSeeds() {
    return LongStream.range(0, 5 * seeds().count());
  }

  /** Each script has one filter, as Derby answers all that follow one which needs it. */
  @ParameterizedTest
  @MethodSource("filterSeeds")
  void aRandomFilterPicksThePartitionsThatItPicksWithoutThem(long seed) throws Exception {
    Random random = new Random(seed * 7919);
    String type =
        List.copyOf(PARTITION_VALUES.keySet()).get((int) (seed % PARTITION_VALUES.size()));
    String[] values = PARTITION_VALUES.get(type).split(" \\| ", -1);
    String stored =
        values[0] + (random.nextBoolean() ? " " + pick(List.of(values[1].split(" ")), random) : "");
    String constant = pick(CONSTANTS, random);

    assertThat(
            agreedAnswers(
                filtering(
                    type,
                    stored,
                    random.nextInt(3) == 0
                        ? "ALTER TABLE p DROP IF EXISTS PARTITION (k %s %s)"
                            .formatted(pick(List.of("=", "<=", "!="), random), constant)
                        : "EXPLAIN DEPENDENCY SELECT n FROM p WHERE "
                            + pick(FILTERS, random).replace("?", constant))))
        .isNotEmpty();
  }

  @Test
  void aFilterComparesAPartitionsTextWhereHiveDoes() throws Exception {
    String hourly = "EXPLAIN DEPENDENCY SELECT n FROM p WHERE k <= date_sub('2024-03-03', 1)";
    String drop = "ALTER TABLE p DROP IF EXISTS PARTITION (k='2024-03-02')";

    assertThat(agreedAnswers(filtering("STRING", "2024-03-01-05 2024-03-02-05", hourly)))
        .isNotEmpty();
    assertThat(agreedAnswers(filtering("DATE", "2024-3-2 2024-03-01", drop))).isNotEmpty();
  }

  private static List<String> filtering(String type, String values, String statement) {
    return List.of(
        "CREATE EXTERNAL TABLE p (n INT) PARTITIONED BY (k %s) LOCATION 'hdfs:///p'"
            .formatted(type),
        "dfs -mkdir -p " + values.replaceAll("\\S+", "hdfs:///p/k=$0"),
        "MSCK REPAIR TABLE p",
        "SHOW PARTITIONS p",
        statement,
        "SHOW PARTITIONS p");
  }

  static LongStream seeds() {
    return LongStream.range(0, Long.getLong("speedups.scripts", 4));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void aRandomScriptGivesWhatItGivesWithoutThem(long seed) throws Exception {
    Random random = new Random(seed * 7919);
    List<String> script = new ArrayList<>(SET_UP);
    for (List<String> changes : List.of(ORDINARY, UNUSUAL)) {
      for (int left = changes.equals(ORDINARY) ? 10 : 3; left > 0; left--) {
        script.add(pick(changes, random));
      }
      script.addAll(LOOKS);
    }

    assertThat(agreedAnswers(script)).anyMatch(line -> line.contains("num_nulls"));
  }

  static LongStream fewerSeeds() {
    return seeds().filter(seed -> seed % 4 == 0);
  }

  @ParameterizedTest
  @MethodSource("fewerSeeds")
  void randomTransactionsGiveWhatTheyGiveWithoutThem(long seed) throws Exception {
    Random random = new Random(seed * 7919);
    List<String> script = new ArrayList<>(TRANSACTIONAL_SET_UP);
    for (int left = 6; left > 0; left--) {
      script.add(pick(TRANSACTIONAL, random));
      for (String table : List.of("x", "y", "t1")) {
        script.add("DESCRIBE EXTENDED " + table);
        script.add("DESCRIBE FORMATTED " + table + " n");
      }
      // Hive answers this from the statistics, if it trusts them.
      script.add("EXPLAIN SELECT count(*), max(n) FROM " + (random.nextBoolean() ? "x" : "y"));
    }
    script.addAll(List.of("SELECT * FROM x", "SELECT * FROM y"));

    assertThat(agreedAnswers(script)).anyMatch(line -> line.contains("num_nulls"));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void randomConstraintsGiveWhatTheyGiveWithoutThem(long seed) throws Exception {
    Random random = new Random(seed * 7919);
    List<String> script = new ArrayList<>(CONSTRAINTS_SET_UP);
    for (int left = 3; left > 0; left--) {
      Stream.of("t1", "t2", "t3").forEach(table -> script.add("DESCRIBE FORMATTED " + table));
      script.add(pick(CONSTRAINTS, random));
    }
    Stream.of("t1", "t2", "t3").forEach(table -> script.add("DESCRIBE FORMATTED " + table));
    script.add("EXPLAIN SELECT t2.d FROM t2 JOIN t1 ON t1.n = t2.n AND t1.s = t2.s");

    assertThat(agreedAnswers(script)).anyMatch(line -> line.contains("Parent Column Name"));
  }

  private static String pick(List<String> statements, Random random) {
    return statements
        .get(random.nextInt(statements.size()))
        .replace("#", "" + (1 + random.nextInt(2)));
  }

  @Test
  void partitionsAreListedAndFilteredAsDerbyDoes() throws Exception {
    List<String> script =
        List.of(
            "CREATE TABLE p (n INT) PARTITIONED BY (ds STRING, h INT)",
            "ALTER TABLE p ADD PARTITION (ds='z', h=1) PARTITION (ds='a_b', h=1)",
            "ALTER TABLE p ADD PARTITION (ds='a-b', h=1) PARTITION (ds='B', h=1)",
            "ALTER TABLE p DROP PARTITION (ds='z', h=1)",
            "ALTER TABLE p ADD PARTITION (ds='z', h=1)",
            "SHOW PARTITIONS p PARTITION (h=1)" + Transcripts.IN_ORDER,
            "ALTER TABLE p DROP PARTITION (ds != 'a_b')",
            "SHOW PARTITIONS p" + Transcripts.IN_ORDER);

    assertThat(agreedAnswers(script)).isNotEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"metaconf:", ""})
  void directSqlMayBeTurnedOffAfterWritesInMemory(String prefix) {
    List<String> script = new ArrayList<>(SET_UP);
    script.add("SET " + prefix + "hive.metastore.try.direct.sql=false");
    script.add("CREATE TABLE skewed (n INT) SKEWED BY (n) ON (1)");
    script.add("SELECT ds FROM p WHERE ds > 'a' ORDER BY ds");

    assertThat(rowsInOrder(script)).containsExactly("b", "c");
  }

  @Test
  void aRepairAddsAndDropsPartitions() {
    List<String> script =
        List.of(
            "CREATE EXTERNAL TABLE p (n INT) PARTITIONED BY (ds STRING, h INT) LOCATION 'hdfs:///p'",
            "ALTER TABLE p ADD PARTITION (ds='kept', h=1) PARTITION (ds='lost', h=1)",
            "dfs -rm -r -skipTrash hdfs:///p/ds=lost",
            "dfs -mkdir -p hdfs:///p/ds=found/h=2",
            "MSCK REPAIR TABLE p SYNC PARTITIONS",
            "SHOW PARTITIONS p");

    assertThat(rowsInOrder(script))
        .endsWith("ds=found/h=2", "ds=kept/h=1")
        .doesNotContain("ds=lost/h=1");
  }

  @Test
  void aPartitionedTransactionalTableNeedsDerbyOnlyOnceItIsUsed() throws Exception {
    String create =
        "CREATE TABLE x (n INT) PARTITIONED BY (h INT) STORED AS ORC TBLPROPERTIES ('transactional'='true')";

    assertThat(logOf(List.of(create))).contains("Compiling").doesNotContain(MOVED);
    assertThat(
            agreedAnswers(
                List.of(
                    create,
                    "DESCRIBE EXTENDED x",
                    "INSERT INTO x PARTITION (h=1) VALUES (7)",
                    "DESCRIBE EXTENDED x PARTITION (h=1)",
                    "SELECT max(n) FROM x")))
        .last()
        .asString()
        .endsWith("7");
  }

  @Test
  void halfSetStatisticsFailAsTheyDoOnDerby() throws Exception {
    List<String> script =
        List.of(
            "CREATE TABLE t (n INT)",
            "ALTER TABLE t UPDATE STATISTICS FOR COLUMN n SET ('numNulls'='1')",
            "DESCRIBE FORMATTED t n");

    assertThat(agreedAnswers(script)).isNotEmpty();
  }

  @Test
  void aSettingOfTheMetastoreOutlastsTheMoveToTransactions() {
    String set = "SET metaconf:hive.metastore.disallow.incompatible.col.type.changes";

    assertThat(rowsInOrder(List.of(set + "=false", "SHOW LOCKS", set)))
        .last()
        .asString()
        .endsWith("=false");
  }

  private static List<String> rowsInOrder(List<String> script) {
    try (HiveShell shell = HiveShell.builder().start()) {
      return script.stream().flatMap(statement -> shell.executeQuery(statement).stream()).toList();
    }
  }

  @Test
  void ordinaryTablesStayInMemory() {
    assertThat(
            logOf(
                SET_UP,
                "SELECT s, max(d) FROM p WHERE ds = 'a' GROUP BY s",
                "SELECT * FROM t JOIN p ON t.s = p.ds",
                "SELECT * FROM p WHERE ds IN ('a', 'b') AND h BETWEEN 1 AND 2 AND ds <> 'c'",
                "CREATE TABLE days (n INT) PARTITIONED BY (k DATE)",
                "ALTER TABLE days ADD PARTITION (k='2024-03-01')",
                "SELECT * FROM days WHERE k >= '2024-03-01' AND k < date_add('2024-03-01', 7)",
                "SELECT * FROM days WHERE date_format(k, 'yyyy/MM') = '2024/03'",
                "MSCK REPAIR TABLE p",
                "ALTER TABLE t RENAME TO u",
                "DROP TABLE p",
                "CREATE DATABASE d",
                "CREATE VIEW d.v AS SELECT 1 n",
                "DROP DATABASE d CASCADE"))
        .contains("Compiling")
        .doesNotContain(MOVED);
    String upper = "CREATE FUNCTION f AS 'org.apache.hadoop.hive.ql.udf.generic.GenericUDFUpper'";
    assertThat(logOf(List.of(upper), "SELECT f('a')")).contains("Compiling").doesNotContain(MOVED);
    assertThat(logOf(TRANSACTIONAL_SET_UP, "UPDATE x SET s = 'u' WHERE n = 1"))
        .contains("Compiling")
        .doesNotContain(MOVED);
    assertThat(
            logOf(
                CONSTRAINTS_SET_UP,
                "INSERT INTO t1 (n, s) VALUES (1, 'a')",
                "DESCRIBE FORMATTED t2",
                "DROP TABLE t2"))
        .contains("Compiling")
        .doesNotContain(MOVED);
    assertThat(logOf(List.of(), "CREATE TABLE t (n INT) SKEWED BY (n) ON (1)")).contains(MOVED);
  }

  private static String logOf(List<String> statements, String... more) {
    try (LocalSandbox sandbox = (LocalSandbox) new EmbeddedHive().lease("log", Map.of())) {
      sandbox.start(Map.of("skep.showLog", "true"), Map.of());
      Stream.concat(statements.stream(), Stream.of(more))
          .forEach(text -> sandbox.execute(sandbox.classify(text)));
      return sandbox.log();
    }
  }

  /** Runs a script here and in the JVM with no speed-ups, and returns the answers if they agree. */
  private static List<String> agreedAnswers(List<String> script) throws Exception {
    transcripts.start(script);
    List<String> tuned = Transcripts.of(script);
    List<String> plain = transcripts.withoutSpeedups();
    assertThat(tuned)
        .as(() -> Sets.symmetricDifference(Set.copyOf(tuned), Set.copyOf(plain)).toString())
        .containsExactlyElementsOf(plain);
    return tuned;
  }
}
