package dev.skep.internal.engine;

import static dev.skep.testing.Versions.byVersion;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import com.klarna.hiverunner.HiveShell;
import dev.skep.testing.OnlyOnHive4;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.InputSplit;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.RecordReader;
import org.apache.hadoop.mapred.Reporter;
import org.apache.hadoop.mapred.TextInputFormat;
import org.junit.jupiter.api.Test;

/** Nothing that a test did is visible to the next. */
class IsolationTest extends OnBothEngines {
  private static final List<String> QUESTIONS =
      List.of(
          "SHOW DATABASES",
          "SHOW TABLES",
          "SHOW MATERIALIZED VIEWS",
          "DESCRIBE DATABASE EXTENDED default",
          "SHOW FUNCTIONS",
          "LIST JARS",
          "LIST FILES",
          "SELECT current_database(), upper('a'), '${day}'",
          "SET hive.auto.convert.join",
          "SET mine",
          "SET theirs",
          "SET metaconf:hive.metastore.try.direct.sql",
          "SHOW LOCKS",
          "SHOW COMPACTIONS",
          byVersion("SHOW RESOURCE PLANS", "SHOW CONNECTORS"),
          "dfs -ls hdfs:/// s3a:///");

  private static final String DIRT =
      """
      CREATE DATABASE shop;
      ALTER DATABASE default SET DBPROPERTIES ('dirty' = 'yes');
      CREATE TABLE shop.p (n INT, PRIMARY KEY (n) DISABLE) PARTITIONED BY (d INT);
      INSERT INTO shop.p VALUES (1, 1);
      CREATE EXTERNAL TABLE x (n INT) LOCATION 's3a:///x';
      CREATE TEMPORARY TABLE passing (n INT);
      CREATE VIEW v AS SELECT * FROM x;
      CREATE TABLE a (n INT) STORED AS ORC TBLPROPERTIES ('transactional'='true');
      CREATE MATERIALIZED VIEW m AS SELECT n FROM a;
      ALTER TABLE a COMPACT 'major';
      dfs -mkdir /skep-data;
      CREATE FUNCTION lasting AS '${function}';
      CREATE FUNCTION shop.lasting AS '${function}';
      CREATE TEMPORARY FUNCTION passing AS '${function}';
      CREATE TEMPORARY FUNCTION upper AS '${function}';
      CREATE TEMPORARY MACRO square(n INT) n * n;
      ADD JAR hdfs:///udfs.jar;
      ADD FILE ${hiveconf:hadoop.tmp.dir}/file;
      SET hivevar:day=1;
      SET mine=1;
      SET hive.auto.convert.join=false;
      SET system:leak=1;
      CREATE TEMPORARY FUNCTION leak AS '${leak}';
      SELECT leak(1);
      SET metaconf:hive.metastore.try.direct.sql=false;
      USE shop
      """;

  @Test
  void theNextTestSeesNoneOfWhatOneLeft() throws IOException {
    Map<String, List<String>> before = lookAround();
    try (HiveShell shell =
        builder()
            .setting("skep.jars", "*=classpath")
            .variable("function", Functions.Twice.class.getName())
            .variable("leak", Functions.SetProperty.class.getName())
            .resource("${hiveconf:hadoop.tmp.dir}/file", "")
            .start()) {
      shell.execute(DIRT);
      shell.getHiveConf().set("theirs", "1");
      assertThat(files(shell)).isNotEqualTo(before.get("files"));
    }

    assertThat(lookAround()).isEqualTo(before);
    assertThat(System.getProperties()).doesNotContainKeys("leak", "leak.from.function");
  }

  private Map<String, List<String>> lookAround() throws IOException {
    Map<String, List<String>> answers = new LinkedHashMap<>();
    try (HiveShell shell = builder().start()) {
      answers.put("files", files(shell));
      QUESTIONS.forEach(question -> answers.put(question, shell.executeQuery(question)));
    }
    return answers;
  }

  private static List<String> files(HiveShell shell) throws IOException {
    try (var files = Files.walk(shell.getBaseDir())) {
      return files.map(Path::toString).sorted().toList();
    }
  }

  /** Names, paths and write ids repeat from test to test, so any cache would answer wrongly. */
  @Test
  void theSameNamesMayMeanOtherThingsInTheNextTest() {
    for (boolean first : List.of(true, false)) {
      try (HiveShell shell =
          builder()
              .variable("f", (first ? Functions.Twice.class : Functions.Negate.class).getName())
              .variable("type", first ? "INT" : "BIGINT")
              .variable("n", first ? "1" : "2")
              .start()) {
        shell.execute(
            """
            CREATE FUNCTION f AS '${f}';
            CREATE TABLE a (n ${type}) STORED AS ORC TBLPROPERTIES ('transactional'='true');
            INSERT INTO a VALUES (${n})
            """);
        assertRows(shell, "SELECT max(n) FROM a", first ? "1" : "2");
        assertRows(shell, "SELECT f(x.n) FROM a x JOIN a y ON x.n = y.n", first ? "2" : "-2");
      }
    }
  }

  @Test
  void anInputFormatHasTheSettingsOfItsOwnTest() {
    for (String marker : List.of("first", "second")) {
      try (HiveShell shell =
          builder().setting("marker", marker).resource("hdfs:///w/a", "word\n").start()) {
        shell.execute(
            """
            CREATE EXTERNAL TABLE w (s STRING) STORED AS INPUTFORMAT '%s'
              OUTPUTFORMAT 'org.apache.hadoop.hive.ql.io.HiveIgnoreKeyTextOutputFormat'
              LOCATION 'hdfs:///w'
            """
                .formatted(ConfiguredFormat.class.getName()));
        assertRows(shell, "SELECT s FROM w", "word");
        assertRows(shell, "SELECT max(s) FROM w", "word");
      }
    }
  }

  /** Keeps a setting from the time when it was made, as many input formats do. */
  public static final class ConfiguredFormat extends TextInputFormat {
    private String marker;

    @Override
    public void configure(JobConf conf) {
      super.configure(conf);
      marker = conf.get("marker");
    }

    @Override
    public RecordReader<LongWritable, Text> getRecordReader(
        InputSplit split, JobConf conf, Reporter reporter) throws IOException {
      assertThat(marker).isEqualTo(conf.get("marker"));
      return super.getRecordReader(split, conf, reporter);
    }
  }

  @Test
  @OnlyOnHive4("Hive 3 has no data connectors")
  void aDataConnectorsNameMayMeanAnotherDatabaseInTheNextTest() throws SQLException {
    for (String name : List.of("one", "two")) {
      String url = "jdbc:derby:memory:%s_%s;create=true".formatted(name, engine);
      try (HiveShell shell = builder().start();
          Connection derby = DriverManager.getConnection(url);
          Statement statement = derby.createStatement()) {
        statement.execute("CREATE TABLE " + name + " (n INT)");
        shell.execute(
            """
            CREATE CONNECTOR c TYPE 'derby' URL '%s' WITH DCPROPERTIES (
              'hive.sql.dbcp.username' = 'APP', 'hive.sql.dbcp.password' = 'none');
            CREATE REMOTE DATABASE r USING c WITH DBPROPERTIES ('connector.remoteDbName' = 'APP')
            """
                .formatted(url));
        assertThat(shell.executeQuery("SHOW TABLES IN r")).contains(name.toUpperCase(Locale.ROOT));
      }
    }
  }

  @Test
  void aClientThatClosesLeavesTheTestsAddedFiles() throws SQLException {
    try (HiveShell shell = builder().resource("hdfs:///skep-x.sh", "sed s/^/x/").start()) {
      shell.execute("ADD FILE hdfs:///skep-x.sh");
      DriverManager.getConnection(shell.jdbcUrl()).close();
      assertRows(shell, "SELECT TRANSFORM (1) USING 'sh skep-x.sh' AS s", "x1");
    }
  }

  @Test
  void aMaterializedViewRewritesNoQueryOfTheNextTest() {
    String table = "CREATE TABLE a (n INT) STORED AS ORC TBLPROPERTIES ('transactional'='true')";
    String query = "SELECT n FROM a WHERE n > 0";
    builder()
        .setupScript(table)
        .run(shell -> shell.execute("CREATE MATERIALIZED VIEW m AS " + query));
    try (HiveShell shell = builder().setupScript(table).start()) {
      assertThat(shell.executeQuery("EXPLAIN EXTENDED " + query))
          .noneMatch(row -> row.contains("default.m"));
    }
  }

  @Test
  void aMapperThatStoppedAtItsLimitStopsNoLaterOne() {
    try (HiveShell shell = HiveShell.builder().setting(ENGINE, "mr").start()) {
      createNumbers(shell);
      shell.execute("INSERT INTO t SELECT n FROM t LIMIT 1");
    }
    try (HiveShell shell = builder().start()) {
      createNumbers(shell);
      assertRows(shell, "SELECT sum(n) FROM t", "6");
    }
  }

  @Test
  void aLockEndsWithItsTest() {
    for (int test = 0; test < 2; test++) {
      try (HiveShell shell =
          builder()
              .setting("hive.txn.manager", "org.apache.hadoop.hive.ql.lockmgr.DummyTxnManager")
              .setting("hive.lock.numretries", "0")
              .start()) {
        createNumbers(shell);
        shell.execute("LOCK TABLE t EXCLUSIVE");
        assertFails(shell, "SELECT * FROM t", "lock");
      }
    }
  }

  @Test
  void theMetastoreHonoursATestsSettingsForThatTestOnly() {
    String create = "CREATE TABLE o (s STRING) STORED AS ORC";
    String retype = "CREATE TABLE r (s STRING); ALTER TABLE r CHANGE s s INT";
    try (HiveShell shell =
        builder()
            .setting("hive.metastore.warehouse.dir", "hdfs:///user/hive/warehouse")
            .setting("hive.metastore.disallow.incompatible.col.type.changes", "false")
            .setting("hive.metastore.partition.name.whitelist.pattern", "[0-9]*")
            .start()) {
      shell.execute(create + ";" + retype);
      assertThat(shell.executeQuery("SHOW CREATE TABLE o"))
          .anyMatch(row -> row.contains("hdfs:/user/hive/warehouse/o"));
      shell.execute("CREATE TABLE p (n INT) PARTITIONED BY (d STRING)");
      assertFails(shell, "ALTER TABLE p ADD PARTITION (d = 'x')", "whitelist");
    }
    try (HiveShell shell = builder().start()) {
      shell.execute(create);
      assertThat(shell.getBaseDir().resolve("warehouse/o")).isDirectory();
      assertFails(shell, retype, "incompatible");
    }
  }

  @Test
  void theServerHonoursATestsSettingsForThatTestOnly() {
    try (HiveShell shell =
        builder()
            .setting("hive.server2.builtin.udf.blacklist", "upper")
            .setting("hive.conf.restricted.list", "hive.cbo.enable")
            .start()) {
      assertFails(shell, "SELECT upper('a')", "not allowed");
      assertFails(shell, "SET hive.cbo.enable=false", "hive.cbo.enable");
    }
    try (HiveShell shell = builder().setupScript("SET hive.cbo.enable=false").start()) {
      assertRows(shell, "SELECT upper('a')", "A");
    }
  }

  @Test
  void authorizationHoldsForTheTestThatAsksForIt() {
    HiveShell.Builder secured =
        builder()
            .setting("hive.security.authorization.enabled", "true")
            .setting(
                "hive.security.authorization.manager",
                "org.apache.hadoop.hive.ql.security.authorization.plugin.sqlstd.SQLStdHiveAuthorizerFactory")
            .setting(
                "hive.security.authenticator.manager",
                "org.apache.hadoop.hive.ql.security.SessionStateUserAuthenticator");
    secured.run(shell -> assertFails(shell, "SET ROLE admin", "doesn't belong to role"));
    secured.setting("hive.users.in.admin.role", System.getProperty("user.name"));
    for (int test = 0; test < 2; test++) {
      try (HiveShell shell = secured.start()) {
        assertFails(shell, "CREATE ROLE analyst", "not allowed");
        shell.execute("SET ROLE admin; CREATE ROLE analyst");
      }
    }
    builder().run(shell -> assertRows(shell, "SELECT 1", "1"));
  }

  @Test
  void aSettingThatStopsTheStartLeavesTheEngineFit() {
    assertThatIllegalStateException()
        .isThrownBy(builder().setting("hive.metastore.event.listeners", "no.such.Listener")::start)
        .withMessageContaining("no.such.Listener");
    try (HiveShell shell = builder().start()) {
      createNumbers(shell);
      assertRows(shell, "SELECT sum(n) FROM t", "6");
    }
  }

  @Test
  void theEnginesNameIsChecked() {
    assertThatIllegalArgumentException()
        .isThrownBy(builder().setting(ENGINE, "spark")::start)
        .withMessage("hive.execution.engine is 'spark'. Set it to mr or tez.");
    try (HiveShell shell = builder().setting(ENGINE, engine.toUpperCase(Locale.ROOT)).start()) {
      assertThat(shell.getHiveConf().get(ENGINE)).isEqualTo(engine);
    }
  }

  @Test
  void resetKeepsTheTestOnItsEngineAndInItsFolder() {
    try (HiveShell shell = builder().start()) {
      createNumbers(shell);
      shell.execute("SET mapreduce.framework.name=yarn; SET hive.exec.parallel=true; RESET");
      assertRows(shell, "SELECT sum(n) FROM t", "6");
      assertThat(shell.getHiveConf().get(ENGINE)).isEqualTo(engine);
    }
  }
}
