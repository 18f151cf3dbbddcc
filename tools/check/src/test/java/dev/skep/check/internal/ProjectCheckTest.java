package dev.skep.check.internal;

import static dev.skep.check.internal.Repository.brief;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class ProjectCheckTest {
  @TempDir Path folder;
  private Repository project;

  @BeforeEach
  void createProject() {
    project =
        new Repository(folder)
            .with("skep.yaml", "schema: ddl/*.hql")
            .with(
                "ddl/shop.hql",
                """
                CREATE DATABASE shop;
                USE shop;
                CREATE TABLE orders (id BIGINT, city STRING) PARTITIONED BY (day STRING) STORED AS ORC;
                CREATE TEMPORARY MACRO twice(n BIGINT) n * 2;
                """);
  }

  @Test
  void reportsAnUnreadableImportEvenIfItsImporterIsNotAskedFor() throws IOException {
    project.with("good.hql", "SELECT 1;").with("main.hql", "source part.hql;");
    Files.writeString(project.root().resolve("part.hql"), "SELECT 'café';", ISO_8859_1);

    assertThat(brief(project.check("good.hql", "part.hql")))
        .containsExactly("part.hql:1 NOT_CHECKED");
  }

  @Test
  void reportsEachFailingStatementAndNotThoseThatFollowFromIt() {
    project
        .with("a_reader.hql", "CREATE VIEW v AS SELECT * FROM totals;\nSELECT * FROM v, typo;")
        .with(
            "b_writer.hql",
            """
            CREATE TABLE totals AS SELECT cty FROM shop.orders;
            SELECT twice(id) FROM shop.orders;
            CREATE TABLE typo (n INT,);
            SELECT * FROM nowhere;
            ALTER TABLE shop.orders ADD COLUMNS (city INT, extra INT);
            SELECT extra FROM shop.orders;
            SELECT other FROM shop.orders;
            """)
        .with("d_import.hql", "source gone.hql;\nSELECT ${x};\nSELECT * FROM its_table;")
        .with("c_use.hql", "USE shpo;\nCREATE TABLE t (n INT);\nSELECT * FROM t;\nSELEC 1;");

    CheckResult result = project.check();

    assertThat(brief(result))
        .containsExactly(
            "b_writer.hql:1 ERROR",
            "b_writer.hql:3 ERROR",
            "b_writer.hql:4 ERROR",
            "b_writer.hql:5 ERROR",
            "b_writer.hql:7 ERROR",
            "c_use.hql:1 ERROR",
            "c_use.hql:4 ERROR",
            "d_import.hql:1 NOT_CHECKED");
    assertThat(result.blocked()).isEqualTo(7);
    assertThat(result.findings().get(0).toString())
        .contains(
            """
            b_writer.hql:1:31: error: Hive does not know column 'cty' (did you mean 'city'?)
              1 | CREATE TABLE totals AS SELECT cty FROM shop.orders;
                |                               ^
            """);
  }

  @Test
  void goesOnAfterAnErrorInTheSchema() {
    project
        .with("ddl/a_view.hql", "CREATE VIEW v AS SELECT * FROM shop.a;")
        .with(
            "ddl/broken.hql",
            "USE shop; CREATE TABLE a (n INTGER);\nCREATE TABLE default.b (n INT);")
        .with("ddl/misread.hql", "CREATE TABLE c (n INT -- it's\n);\nCREATE TABLE d (n INT);")
        .with("read.hql", "SELECT * FROM v, c;\nSELECT m FROM b;\nSELECT * FROM d;");

    assertThat(brief(project.check("read.hql")))
        .containsExactly("broken.hql:1 ERROR", "misread.hql:1 NOT_CHECKED", "read.hql:2 ERROR");
  }

  @Test
  void leavesOutAPositionThatCountsWithinTheStatement() {
    project.with(
        "a.hql",
        "SELECT 1;\nSELECT array(id) FROM shop.orders\nUNION ALL\nSELECT id FROM shop.orders;");

    assertThat(project.check().findings())
        .singleElement()
        .satisfies(one -> assertThat(one.message()).doesNotContainPattern("^\\d+:"));
  }

  @Test
  void scriptsDoNotFailEachOtherOrShareASession() {
    project
        .with("a.hql", "USE shop; SET hivevar:x=1; CREATE TABLE tmp (a INT); DROP TABLE orders;")
        .with(
            "b.hql", "CREATE TABLE shop.tmp (b INT); SELECT b FROM shop.tmp, shop.orders LIMIT 0;")
        .with("c.hql", "SELECT ${x};\nSELECT * FROM orders;")
        .with(
            "d.hql",
            "DROP DATABASE shop CASCADE; CREATE DATABASE shop; CREATE TABLE shop.tmp (d INT);")
        .with("e.hql", "ALTER TABLE shop.orders RENAME TO shop.old; SELECT id FROM shop.old;")
        .with("f.hql", "SELECT id FROM shop.orders;\nCREATE TABLE shop.orders (id INT);");

    assertThat(brief(project.check()))
        .containsExactly(
            "b.hql:1 join-condition", "c.hql:1 NOT_CHECKED", "c.hql:2 ERROR", "f.hql:2 ERROR");
  }

  @Test
  void checksScriptsThatNeedEachOther() {
    project
        .with("a.hql", "CREATE TABLE a (n INT); INSERT INTO a SELECT n FROM b;")
        .with("b.hql", "CREATE TABLE b (n INT); INSERT INTO b SELECT n FROM a;");

    assertThat(brief(project.check())).isEmpty();
  }

  @Test
  void aNamedScriptSeesTheTablesOfOthersAndIsNotCleanIfTheyFail() {
    project
        .with("a.hql", "SELECT n FROM good;")
        .with("b.hql", "SELECT n FROM bad;")
        .with("z.hql", "CREATE TABLE good AS SELECT 1 AS n; CREATE TABLE bad AS SELECT oops;");

    assertThat(brief(project.check("a.hql", "b.hql"))).containsExactly("b.hql:1 NOT_CHECKED");
  }

  @Test
  void anImportedScriptIsCheckedWhereItIsImported() {
    project
        .with("part.hql", "SELECT ${column} FROM orders;\nSELECT oops FROM orders;")
        .with("x.hql", "USE shop; SET hivevar:column=id; source part.hql;")
        .with("y.hql", "USE shop; SET hivevar:column=city; source part.hql;\nsource gone.hql;");

    assertThat(brief(project.check())).containsExactly("part.hql:2 ERROR", "y.hql:2 NOT_CHECKED");
    assertThat(brief(project.check("part.hql"))).containsExactly("part.hql:2 ERROR");
  }

  @Test
  void saysWhatItCouldNotCheckAndHowToFixThat() {
    project
        .with("a.hql", "SELECT '${day}';\nSELECT '${day}';\nSELECT geo_lookup(1);")
        .with(
            "b.hql",
            """
            ADD JAR hdfs:///lib/udfs.jar;
            CREATE TEMPORARY FUNCTION mask_it AS 'com.example.Mask';
            SELECT mask_it(1);
            """)
        .with(
            "c.hql",
            """
            CREATE TABLE logs (line STRING) ROW FORMAT SERDE 'com.example.LogSerDe';
            SELECT lien FROM logs;
            """)
        .with("d.hql", "\uFEFFCREATE TABLE marked (n INT);")
        .with("e.hql", "SELECT n FROM marked;\n!hive -f other.hql;");

    CheckResult result = project.check();

    assertThat(brief(result))
        .containsExactly(
            "a.hql:1 NOT_CHECKED",
            "a.hql:3 NOT_CHECKED",
            "b.hql:1 NOT_CHECKED",
            "c.hql:1 NOT_CHECKED",
            "c.hql:2 ERROR",
            "d.hql:1 NOT_CHECKED",
            "e.hql:2 NOT_CHECKED");
    assertThat(result.findings().get(0).detail()).contains("'variables' in skep.yaml");
    assertThat(result.findings().get(1).detail()).contains("under 'jars' in skep.yaml");
  }

  @Test
  void runsNothingAndNeedsNoData() {
    Path touched = folder.resolve("touched");
    project.with(
        "all.hql",
        """
        USE shop;
        SELECT assert_true(rand() > 2);
        EXPLAIN ANALYZE SELECT assert_true(rand() > 2);
        ADD FILE /opt/etl/clean.py; SET hive.exec.post.hooks=com.example.Lineage;
        CREATE TABLE cleaned AS SELECT TRANSFORM (1) USING 'touch TOUCHED' AS (line);
        SELECT line FROM cleaned;
        INSERT OVERWRITE LOCAL DIRECTORY 'TOUCHED' SELECT 1;
        !touch TOUCHED; -- skep:ignore(shell-command)
        CREATE TABLE here (n INT) LOCATION 'file://TOUCHED'; DROP TABLE here; CREATE TABLE there (n INT) LOCATION 'file://TOUCHED';
        dfs -rm /no/such/file;
        LOAD DATA INPATH '/landing/orders' INTO TABLE orders PARTITION (day = 'a');
        LOAD DATA LOCAL INPATH 'orders.orc' OVERWRITE INTO TABLE orders PARTITION (day = 'a');
        ANALYZE TABLE orders PARTITION (day = 'z') COMPUTE STATISTICS FOR COLUMNS id;
        ALTER TABLE orders PARTITION (day = 'a') SET LOCATION 'hdfs:///a';
        ALTER TABLE orders PARTITION (day = 'a') RENAME TO PARTITION (day = 'b');
        ALTER TABLE orders ADD PARTITION (day = 'a');
        ALTER TABLE orders DROP PARTITION (day = 'b');
        TRUNCATE TABLE orders PARTITION (day = 'a');
        DESCRIBE FORMATTED orders PARTITION (day = 'a');
        MSCK REPAIR TABLE orders;
        CREATE EXTERNAL TABLE kv (k STRING, v STRING) STORED BY 'org.apache.hadoop.hive.hbase.HBaseStorageHandler';
        CREATE EXTERNAL TABLE bucket (v STRING) LOCATION 's3://bucket'; SELECT v FROM kv;
        CREATE TABLE acid (n INT, m INT) STORED AS ORC TBLPROPERTIES ('transactional' = 'true');
        UPDATE acid SET n = NULL, m = m;
        MERGE INTO acid USING orders o ON acid.n = o.id WHEN MATCHED THEN UPDATE SET m = NULL;
        LOAD DATA INPATH '/landing' INTO TABLE ordres;
        ALTER TABLE orders ADD PARTITION (month = 'a');
        ANALYZE TABLE orders PARTITION (day = 'y') COMPUTE STATISTICS FOR COLUMNS di;
        SHOW PARTITIONS orders; DESCRIBE orders; DESCRIBE DATABASE shop;
        SHOW PARTITIONS acid;
        DESCRIBE orders di;
        DESCRIBE DATABASE shpo;
        """
            .replace("TOUCHED", touched.toString()));

    CheckResult result = project.check();

    assertThat(brief(result))
        .as("%s", result.findings())
        .containsExactly(
            "all.hql:26 ERROR",
            "all.hql:27 ERROR",
            "all.hql:28 ERROR",
            "all.hql:30 ERROR",
            "all.hql:31 ERROR",
            "all.hql:32 ERROR");
    assertThat(touched).doesNotExist();
  }

  @Test
  void usesTheProjectsMocksTemplatesAndSetup() {
    project
        .with(
            "skep.yaml",
            """
            schema: ddl/*.hql
            mock: [logs, made_by_a_script]
            template: jinja
            variables: {table: logs}
            setup: {sql: "CREATE TEMPORARY MACRO mask_it(s STRING) s"}
            """)
        .with(
            "ddl/logs.hql", "CREATE TABLE logs (line STRING) ROW FORMAT SERDE 'com.example.Logs';")
        .with("a.hql", "SELECT mask_it(line) FROM {{ table }}\nWHERE line = NULL;");

    assertThat(brief(project.check())).containsExactly("a.hql:2 null-comparison");
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void checksTheStatementsOfShellJobs() {
    project
        .with(
            "skep.yaml",
            "schema: ddl/*.hql\nscripts: ['*.hql', {shell: load.sh}, {shell: stops.sh}, {shell: idle.sh}, {shell: lost.sh}]")
        .with("a.hql", "SELECT n FROM shop.made;")
        .with("part.hql", "SELECT ${column} FROM shop.orders WHERE id = NULL;")
        .with(
            "load.sh",
            """
            set -e
            hive --database shop -e "SELECT cty FROM orders; CREATE TABLE made AS SELECT 1 AS n"
            hive --hivevar column=id -f part.hql
            hive -e "SELECT city FROM shop.orders WHERE city = city"
            hive -e "CREATE TABLE t AS SELECT oops"
            hive -e "SELECT * FROM t"
            """)
        .with("stops.sh", "[ -n \"$(hive -e 'SELECT 1')\" ] || exit 3")
        .with("lost.sh", "hive -f gone.hql\nhive -e 'SELECT oops'")
        .with("idle.sh", "echo nothing to do");

    assertThat(brief(project.check()))
        .containsExactly(
            "idle.sh:1 NOT_CHECKED",
            "load.sh:2 ERROR",
            "load.sh:4 self-comparison",
            "load.sh:5 ERROR",
            "lost.sh:1 NOT_CHECKED",
            "lost.sh:2 ERROR",
            "part.hql:1 null-comparison",
            "stops.sh:1 NOT_CHECKED");
  }

  @Test
  void ignoreSilencesAFileOrANamedWarning() {
    project
        .with("skep.yaml", "ignore: [old.hql, {files: a.hql, names: [null-comparison]}]")
        .with("old.hql", "SELEC 1;")
        .with("a.hql", "SELECT 1 = NULL;\nSELECT date_format('2024-01-01', 'YYYY');");

    assertThat(brief(project.check())).containsExactly("a.hql:2 date-pattern");
  }
}
