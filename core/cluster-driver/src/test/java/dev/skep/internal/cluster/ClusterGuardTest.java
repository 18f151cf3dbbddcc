package dev.skep.internal.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.klarna.hiverunner.HiveShell;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** What a test may change on a cluster. {@link SharedCluster} checks that all else survives. */
class ClusterGuardTest {
  @RegisterExtension static final SharedCluster CLUSTER = new SharedCluster();

  private static void assertRefused(HiveShell shell, String statements) {
    SoftAssertions.assertSoftly(
        softly ->
            statements
                .lines()
                .forEach(
                    statement ->
                        softly
                            .assertThatThrownBy(() -> shell.execute(statement), "%s", statement)
                            .hasMessageContaining("skep.allowChanges")));
  }

  @Test
  void refusesChangesToOtherPeoplesTables() {
    try (HiveShell shell = CLUSTER.builder().variable("target", "prod.sale").start()) {
      shell.execute("CREATE TABLE mine (n INT) PARTITIONED BY (d INT)");
      assertRefused(
          shell,
          """
          DROP TABLE prod.sale
          drop table if exists `PROD` . `Sale` purge
          DROP TABLE `prod.sale`
          DROP TABLE cluster_default.precious
          DROP TABLE ${target}
          TRUNCATE /* mine */ TABLE prod.sale
          INSERT OVERWRITE TABLE prod.sale PARTITION (d=1) SELECT 0
          WITH c AS (SELECT 1, 1) INSERT INTO prod.sale SELECT * FROM c
          FROM mine INSERT INTO mine SELECT * INSERT INTO prod.sale SELECT *
          UPDATE prod.sale SET n = 0
          DELETE FROM prod.sale
          MERGE INTO prod.sale s USING mine m ON s.n = m.n WHEN MATCHED THEN DELETE
          EXPLAIN ANALYZE INSERT INTO prod.sale VALUES (0, 0)
          EXPLAIN ANALYZE DROP DATABASE prod CASCADE
          EXPLAIN ANALYZE USE prod
          CREATE TABLE prod.other (n INT)
          CREATE VIEW prod.other AS SELECT 1
          CREATE TABLE child (n INT, FOREIGN KEY (n) REFERENCES prod.sale (n) DISABLE)
          CREATE MATERIALIZED VIEW everyones AS SELECT * FROM prod.sale
          CREATE VIEW v AS SELECT * FROM prod.sale; CREATE MATERIALIZED VIEW everyones AS SELECT * FROM v
          CREATE MATERIALIZED VIEW m DISABLE REWRITE AS SELECT n FROM prod.sale; ALTER MATERIALIZED VIEW m ENABLE REWRITE
          CREATE TABLE t (n INT) TBLPROPERTIES ('name'='prod.sale')
          ALTER TABLE mine SET SERDEPROPERTIES ('\\u006eame'='prod.sale')
          ALTER DATABASE default SET DBPROPERTIES ('repl.source.for'='1')
          ALTER TABLE prod.sale DROP PARTITION (d=1)
          ALTER TABLE prod.sale RENAME TO stolen
          ALTER TABLE mine RENAME TO prod.planted
          ALTER TABLE mine EXCHANGE PARTITION (d=1) WITH TABLE prod.sale
          ANALYZE TABLE prod.sale COMPUTE STATISTICS
          MSCK REPAIR TABLE prod.sale
          LOCK TABLE prod.sale EXCLUSIVE
          DROP DATABASE IF EXISTS prod CASCADE
          ALTER DATABASE prod SET DBPROPERTIES ('a'='b')
          CREATE DATABASE prod
          CREATE DATABASE IF NOT EXISTS PROD
          CREATE FUNCTION prod.f AS 'org.apache.hadoop.hive.ql.udf.UDFPI'
          DROP FUNCTION prod.f
          USE prod; DROP TABLE sale
          INSERT INTO sale VALUES (0, 0)
          CREATE FUNCTION f AS 'org.apache.hadoop.hive.ql.udf.UDFPI'\
          """);
      assertThatThrownBy(() -> shell.insertInto("prod", "sale"))
          .hasMessage(
              "Cannot insert into prod.sale: This would change prod.sale, and the test did not"
                  + " create the database prod. On a cluster, Skep refuses what could change more"
                  + " than the test has created. If you mean it, add prod to skep.allowChanges.");
    }
  }

  @Test
  void refusesChangesToOtherPeoplesFiles() {
    try (HiveShell shell =
        CLUSTER.builder().variable("theirs", CLUSTER.warehouse() + "/prod.db/sale").start()) {
      shell.execute("CREATE TABLE mine (n INT) PARTITIONED BY (d INT)");
      assertRefused(
          shell,
          """
          CREATE EXTERNAL TABLE t (n INT) LOCATION '${theirs}' TBLPROPERTIES ('external.table.purge'='true')
          CREATE TEMPORARY TABLE t (n INT) LOCATION '${theirs}'
          CREATE TABLE t LIKE mine LOCATION '${hiveconf:hadoop.tmp.dir}/../../prod.db/sale'
          CREATE TABLE t (n INT) LOCATION '${hiveconf:hadoop.tmp.dir}/\\u002e\\u002e/\\u002e\\u002e/prod.db'
          CREATE DATABASE other LOCATION '${theirs}'
          CREATE DATABASE other MANAGEDLOCATION '${theirs}'
          ALTER TABLE mine SET LOCATION '${theirs}'
          ALTER TABLE mine ADD PARTITION (d=1) LOCATION '${theirs}/d=1'
          ALTER TABLE mine PARTITION (d=1) SET LOCATION '${theirs}/d=1'
          LOAD DATA INPATH '${theirs}/d=1' INTO TABLE mine PARTITION (d=1)
          INSERT OVERWRITE DIRECTORY '${theirs}' SELECT 1
          EXPORT TABLE mine TO '${theirs}/export'
          IMPORT TABLE t FROM '${theirs}'
          dfs -rm -r ${theirs}
          DFS -mv ${theirs} ${hiveconf:hadoop.tmp.dir}
          dfs -cp ${hiveconf:hadoop.tmp.dir} ${theirs}
          dfs -chmod 000 ${theirs}
          dfs -rm -r "${theirs}"
          dfs -rm -r ${hiveconf:hadoop.tmp.dir}/a"${theirs}"
          dfs -rm -r ${hiveconf:hadoop.tmp.dir}/a'${theirs}'
          dfs -rm -r '${hiveconf:hadoop.tmp.dir}/a'${theirs}
          dfs -cp ${theirs} ${theirs}2 -f
          dfs -rm -r ${hiveconf:hadoop.tmp.dir}/${system:unset}
          CREATE TABLE t (n INT) TBLPROPERTIES ('location'='${theirs}')
          CREATE TABLE `a/b` (n INT)
          CREATE DATABASE `a/b`
          ALTER DATABASE default SET LOCATION '${theirs}'
          SET mapreduce.output.fileoutputformat.outputdir=1
          SET hive.query.results.cache.directory=${theirs}
          SET metaconf:hive.metastore.try.direct.sql=false
          RESET -d hive.metastore.warehouse.dir
          SET hive.metastore.warehouse.dir=${theirs}
          SET hiveconf:hive.exec.stagingdir=${theirs}\
          """);
    }
  }

  @Test
  void refusesWhatItCannotBound() {
    try (HiveShell shell = CLUSTER.builder().start()) {
      assertRefused(
          shell,
          """
          GRANT ALL ON TABLE prod.sale TO USER bob
          CREATE ROLE everyone
          KILL QUERY 'theirs'
          ABORT TRANSACTIONS 1
          CREATE SCHEDULED QUERY q EVERY 1 HOUR AS SELECT 1
          CREATE TABLE t (n INT) STORED BY 'com.example.Handler'
          SELECT TRANSFORM(1) USING 'cat'
          SELECT reflect('java.lang.Math', 'abs', 1)
          SELECT `Java_Method`('java.lang.Math', 'abs', 1)
          SHOW PARTITIONS prod.sale WHERE reflect('java.lang.Math', 'abs', d) = 1
          CREATE TEMPORARY MACRO m(x INT) reflect('java.lang.Math', 'abs', x)
          CREATE TEMPORARY FUNCTION r AS 'org.apache.hadoop.hive.ql.udf.generic.GenericUDFReflect'
          CREATE TABLE t (n STRING DEFAULT reflect('java.lang.Math', 'random'))
          SELECT get_splits('SELECT 1', 1)
          SELECT prod.theirs()
          CREATE TABLE t (n INT) ROW FORMAT SERDE 'com.example.SerDe'
          CREATE TABLE t (n INT) TBLPROPERTIES ('storage_handler'='com.example.Handler')
          CREATE TABLE t LIKE prod.renamed
          ALTER TABLE t ARCHIVE PARTITION (d=1)
          DROP TABLE t FOR REPLICATION ('1')
          SET hive.default.storage.handler.class=com.example.Handler
          SET hive.table.parameters.default=name=prod.sale
          SET hive.input.format=com.example.Format
          SET hive.tez.java.opts=-Xmx1g -javaagent:agent.jar
          SET reexec.overlay.hive.exec.post.hooks=com.example.Hook
          SET hive.security.authorization.enabled=true
          RELOAD\
          """);
    }
  }

  @Test
  void aVariableDoesNotTurnACommandIntoSql() {
    try (HiveShell shell = CLUSTER.builder().variable("word", "FROM").start()) {
      assertThatThrownBy(() -> shell.execute("DELETE ${word} prod.sale"))
          .hasMessageContaining("JAR, FILE or ARCHIVE must follow DELETE");
    }
  }

  @Test
  void heedsTheSettingsInTheUrlAndKeepsThem() {
    String url =
        CLUSTER.url()
            + "?hive.default.storage.handler.class=com.example.Handler;hive.exec.stagingdir=.ours";
    try (HiveShell shell = CLUSTER.builder().setting("skep.jdbcUrl", url).start()) {
      shell.execute("SET hive.cbo.enable=false; RESET; RESET hive.exec.stagingdir");
      // A check's query brings back the values that the test began with.
      shell.execute("SET hive.exec.stagingdir=${hiveconf:hive.exec.stagingdir}");

      assertThat(shell.expandVariableSubstitutes("${hiveconf:hive.exec.stagingdir}"))
          .isEqualTo(".ours");
      assertRefused(shell, "CREATE TABLE t (n INT) STORED AS ORC");
    }
  }

  @Test
  void guardsTheJdbcConnectionToo() throws SQLException {
    try (HiveShell shell = CLUSTER.builder().start();
        Statement statement = shell.connection().createStatement()) {
      statement.execute("SET hivevar:db=prod");
      statement.execute("USE ${db}");

      assertThatThrownBy(() -> statement.execute("DROP TABLE sale"))
          .isInstanceOf(SQLException.class)
          .hasMessageContaining("This would change prod.sale");
      assertThat(shell.executeQuery("SELECT n FROM sale")).containsExactly("7");
    }
  }

  @Test
  void aTestMayDoAsItLikesWithWhatItCreates() {
    try (HiveShell shell = CLUSTER.builder().start()) {
      shell.execute(
          """
          CREATE DATABASE IF NOT EXISTS default;
          DROP TABLE IF EXISTS shop.item;
          DROP DATABASE IF EXISTS shop CASCADE;
          CREATE DATABASE IF NOT EXISTS `Shop` COMMENT 'ours';
          CREATE DATABASE IF NOT EXISTS shop;
          CREATE TABLE shop.item (n INT) STORED AS ORC TBLPROPERTIES ('transactional'='true');
          MERGE INTO shop.item i USING prod.sale s ON i.n = s.n WHEN NOT MATCHED THEN INSERT VALUES (s.n);
          INSERT OVERWRITE DIRECTORY '${hiveconf:hadoop.tmp.dir}/out' SELECT n + 1 FROM shop.item;
          CREATE EXTERNAL TABLE loaded (n INT) LOCATION '${hiveconf:hadoop.tmp.dir}/loaded';
          LOAD DATA INPATH '${hiveconf:hadoop.tmp.dir}/out' INTO TABLE loaded;
          dfs -mkdir -p ${hiveconf:hadoop.tmp.dir}/more;
          dfs -touchz "${hiveconf:hadoop.tmp.dir}/more/a b";
          dfs -rm '${hiveconf:hadoop.tmp.dir}/more/a b';
          CREATE DATABASE `our-mart`;
          CREATE DATABASE IF NOT EXISTS `our-mart`;
          SET mapreduce.job.queuename=etl;
          SET hive.exec.dynamic.partition.mode=nonstrict;
          SET hive.tez.java.opts=-Xmx1g -XX:+UseG1GC;
          SET mapreduce.output.fileoutputformat.compress.codec=org.apache.hadoop.io.compress.GzipCodec;
          SET start.date=2024-02-29;
          RESET -d hive.auto.convert.join;
          CREATE TEMPORARY MACRO twice(x INT) x * 2;
          CREATE TABLE csv (n INT) STORED AS TEXTFILE TBLPROPERTIES ('creator'='ann', 'skip.header.line.count'='1');
          CREATE MATERIALIZED VIEW m DISABLE REWRITE AS SELECT n FROM shop.item;
          ALTER MATERIALIZED VIEW m ENABLE REWRITE;
          DROP MATERIALIZED VIEW m;
          EXPLAIN SELECT twice(n), CASE WHEN n IN (1) THEN CAST(n AS DECIMAL(3,1)) END, n IS NULL,
            n BETWEEN 1 AND 2, rank() OVER (ORDER BY n), current_date + INTERVAL '1' DAY FROM loaded;
          CREATE TABLE shop.like_theirs LIKE prod.sale;
          CREATE VIEW shop.theirs AS SELECT s.* FROM prod.sale s\
          """);

      assertThat(shell.executeQuery("SELECT n FROM loaded")).containsExactly("8");
    }
  }

  @Test
  void leavesADatabaseThatSomeoneElseCreatedUnderANameItGaveUp() throws SQLException {
    try (HiveShell shell = CLUSTER.builder().start()) {
      shell.execute("CREATE DATABASE handed_on; DROP DATABASE handed_on");
      CLUSTER.asSomeoneElse("CREATE DATABASE handed_on");
    }

    assertThat(CLUSTER.asSomeoneElse("SHOW DATABASES")).contains("handed_on");
    CLUSTER.asSomeoneElse("DROP DATABASE handed_on");
  }

  @Test
  void doesNotAdoptFilesThatLieWhereANewDatabaseGoes() throws SQLException {
    String folder = CLUSTER.warehouse() + "/old-archive.db";
    CLUSTER.asSomeoneElse("dfs -mkdir -p " + folder + "/old");

    try (HiveShell shell = CLUSTER.builder().start()) {
      shell.execute("SET skep.allowChanges=" + folder);
      for (String statement :
          List.of(
              "CREATE DATABASE `old-archive`",
              "CREATE DATABASE `old-archive` LOCATION '${hiveconf:hadoop.tmp.dir}/db'",
              "CREATE DATABASE other LOCATION '%s'",
              "CREATE DATABASE other MANAGEDLOCATION '%s'",
              "ALTER DATABASE default SET LOCATION '%s'",
              "CREATE TABLE t (n INT) LOCATION '%s'")) {
        assertThatThrownBy(() -> shell.execute(statement.replace("%s", folder)), "%s", statement)
            .hasMessageContaining(folder + ", and the clean-up would delete them");
      }
      shell.execute(
          "CREATE EXTERNAL TABLE t (n INT) LOCATION '"
              + folder
              + "' TBLPROPERTIES ('external.table.purge'='true')");
    }
    assertThat(CLUSTER.asSomeoneElse("dfs -ls -C " + folder))
        .anyMatch(path -> path.endsWith("/old"));
    CLUSTER.asSomeoneElse("dfs -rm -r " + folder);
  }

  @Test
  void createsNoDatabaseInAFolderThatItCannotSee() {
    try (HiveShell shell = CLUSTER.builder().start()) {
      shell.execute(
          "SET skep.allowChanges=+hive.security.command.whitelist; SET hive.security.command.whitelist=set");
      assertRefused(shell, "CREATE DATABASE unseen");

      shell.execute("SET skep.allowChanges=unseen; CREATE DATABASE unseen");
    }
  }

  @Test
  void theSettingAllowsMoreButCleanUpDropsNoMore() throws SQLException {
    CLUSTER.asSomeoneElse("CREATE DATABASE staging");
    String folder = CLUSTER.warehouse() + "/staging.db";
    try (HiveShell shell =
        CLUSTER.builder().setting("skep.allowChanges", "staging, " + folder).start()) {
      shell.execute("CREATE DATABASE IF NOT EXISTS staging");
      shell.execute("CREATE EXTERNAL TABLE staging.t (n INT) LOCATION '" + folder + "/t'");
      assertRefused(shell, "DROP TABLE prod.sale\ndfs -mkdir " + folder + "2");

      shell.execute("SET skep.allowChanges=+code");
      assertRefused(shell, "DROP TABLE staging.t");
      assertThat(shell.executeQuery("SELECT reflect('java.lang.Math', 'abs', -1)"))
          .containsExactly("1");
      shell.execute("CREATE FUNCTION tau AS 'org.apache.hadoop.hive.ql.udf.UDFPI'");
      assertThat(shell.executeQuery("SELECT floor(tau()), floor(prod.theirs())"))
          .containsExactly("3\t3");
    }

    assertThat(CLUSTER.asSomeoneElse("SHOW TABLES IN staging")).containsExactly("t");
    CLUSTER.asSomeoneElse("DROP DATABASE staging CASCADE");
  }
}
