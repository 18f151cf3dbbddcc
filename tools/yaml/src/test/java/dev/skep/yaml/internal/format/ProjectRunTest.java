package dev.skep.yaml.internal.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.klarna.hiverunner.HiveShell;
import dev.skep.yaml.internal.run.TestRun;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a project's schema and site file do to its tests, on real Hive. */
class ProjectRunTest {
  @TempDir Path folder;

  @Test
  void createsTheSchemaWhateverTheOrderOfItsFiles() throws IOException {
    write("skep.yaml", "schema: ddl/*.hql\nvariables: {db: shop}");
    write(
        "ddl/a.hql",
        """
        USE ${db};
        CREATE VIEW top AS WITH c AS (SELECT * FROM mart.middle) SELECT twice(n) AS n, note FROM c;
        ALTER TABLE base ADD PARTITION (day = 'd');
        CREATE TABLE own (n INT);
        """);
    write(
        "ddl/b.hql",
        """
        CREATE DATABASE mart;
        CREATE VIEW mart.middle AS SELECT n, note FROM shop.base UNION ALL SELECT n, 'own' FROM shop.own;
        CREATE TABLE in_default LIKE shop.renamed;
        """);
    write(
        "ddl/c.hql",
        """
        CREATE DATABASE shop;
        USE shop;
        DROP TABLE IF EXISTS base;
        CREATE TABLE base (n INT) PARTITIONED BY (day STRING);
        CREATE TABLE draft (n INT);
        CREATE VIEW star AS SELECT * FROM draft;
        ALTER TABLE draft RENAME TO renamed;
        CREATE VIEW early AS SELECT * FROM base;
        """);
    write("ddl/d.hql", "ALTER TABLE shop.base ADD COLUMNS (note STRING);");
    write("ddl/e.hql", "CREATE TEMPORARY MACRO twice(n INT) 2 * n;");

    run(
        """
        tests:
          - name: t
            given: {shop.base: [{n: 1, note: x, day: e}], shop.own: [{n: 2}]}
            run: {sql: SHOW PARTITIONS shop.base}
            expect:
              - {shop.top: [{n: 2, note: x}, {n: 4, note: own}], in_default: []}
              - rows: [{partition: day=d}, {partition: day=e}]
        """);
  }

  @Test
  void aStatementSeesALaterFilesTablesAsThatFileLeavesThem() throws IOException {
    write("skep.yaml", "schema: [a.hql, b.hql]");
    write("a.hql", "CREATE TABLE copy AS SELECT * FROM v; CREATE VIEW wide AS SELECT * FROM t;");
    write(
        "b.hql",
        """
        CREATE TABLE codes (n INT);
        CREATE VIEW v AS SELECT * FROM codes;
        INSERT INTO codes VALUES (1);
        CREATE TABLE t (n INT);
        CREATE TABLE next (n INT, m INT);
        DROP TABLE t;
        ALTER TABLE next RENAME TO t;
        """);

    run("tests: [{name: t, run: {sql: SELECT m FROM wide}, expect: {copy: [{n: 1}]}}]");
  }

  @Test
  void aStatementDoesNotWaitForAChangeThatNeedsIt() throws IOException {
    write("skep.yaml", "schema: [a.hql, b.hql]");
    write("a.hql", "CREATE TABLE a (id INT PRIMARY KEY DISABLE, m INT REFERENCES b(n) DISABLE);");
    write(
        "b.hql",
        """
        CREATE TABLE b (n INT PRIMARY KEY DISABLE, m INT);
        ALTER TABLE b ADD CONSTRAINT to_a FOREIGN KEY (m) REFERENCES a(id) DISABLE;
        """);

    run("tests: [{name: t, run: {sql: SELECT 1}, expect: {a: [], b: []}}]");
  }

  @Test
  void createsAnyChainOfTablesAndViewsFromShuffledFiles() throws IOException {
    Random random = new Random(3);
    List<String> statements = new ArrayList<>();
    for (int i = 0; i < 24; i++) {
      String name = "db%s.t%s".formatted(i % 3, i);
      int source = i == 0 ? 0 : random.nextInt(i);
      statements.add(
          i < 3
              ? "CREATE TABLE %s (n INT);".formatted(name)
              : "USE db%s; CREATE VIEW %s AS SELECT n FROM t%s;"
                  .formatted(source % 3, name, source));
    }
    statements.addAll(List.of("CREATE DATABASE db0;", "CREATE DATABASE db1;"));
    Collections.shuffle(statements, random);
    for (int file = 0; file < 13; file++) {
      write(
          "ddl/%s.hql".formatted(file),
          String.join("\n", statements.subList(2 * file, 2 * file + 2)));
    }
    write("skep.yaml", "schema: ddl");

    run("tests: [{name: t, expect: {query: SELECT count(n) AS n FROM db2.t23, rows: [{n: 0}]}}]");
  }

  @Test
  void keepsEachScriptsDatabaseSettingsAndVariablesToItself() throws IOException {
    write("skep.yaml", "schema: [a.hql, b.hql]\nsettings: {mine: kept}");
    write(
        "a.hql",
        """
        SET hivevar:db=x;
        SET mine=changed;
        SET hive.default.fileformat=ORC;
        SET hivevar:part=${db}_part.inc;
        CREATE DATABASE ${db};
        USE ${hivevar:db};
        source ${part};
        """);
    write("x_part.inc", "CREATE VIEW v AS SELECT '${hiveconf:mine}' AS s, n FROM default.t;");
    write("b.hql", "CREATE TABLE t AS SELECT '${hiveconf:hive.default.fileformat}' AS n;");

    run(
        """
        tests:
          - name: t
            run: {sql: "SELECT current_database() AS db, '${hiveconf:mine}' AS mine"}
            expect: [{rows: [{db: default, mine: kept}]}, {x.v: [{s: changed, n: TextFile}]}]
        """);
    assertThatThrownBy(() -> run("tests: [{name: t, run: {sql: 'USE ${db}'}, expect: {t: []}}]"))
        .hasMessageContaining("${db} is not set");
  }

  @Test
  void namesTheLineOfTheSchemaThatFails() throws IOException {
    write("skep.yaml", "schema: a.hql");
    write("a.hql", "CREATE TABLE t (n INT);\nCREATE VIEW v AS SELECT * FROM gone;");

    assertThatThrownBy(() -> run("tests: [{name: t, expect: {query: SELECT 1, rows: []}}]"))
        .hasMessageContainingAll("a.hql:2", "gone", "'mock'", "'ignore'");
  }

  @Test
  void takesProductionsSettingsButNotItsServers() throws IOException {
    write("skep.yaml", "site: hive-site.xml\nsettings: {b: test}");
    StringBuilder site = new StringBuilder("<configuration>");
    for (String setting :
        List.of(
            "a=site",
            "b=site",
            "hive.default.fileformat=ORC",
            "hive.metastore.warehouse.dir=" + folder.resolve("real"),
            "hive.exec.post.hooks=org.example.MissingHook",
            "hive.security.authorization.manager=org.example.MissingAuthorizer",
            "hive.metastore.transactional.event.listeners=org.example.MissingListener")) {
      site.append(
          "<property><name>%s</name><value>%s</value></property>"
              .formatted((Object[]) setting.split("=", 2)));
    }
    write("hive-site.xml", site + "</configuration>");
    String test =
        """
        tests:
          - name: t
            run:
              sql: |
                CREATE TABLE t AS SELECT '${hiveconf:a} ${hiveconf:b}' AS s;
                SELECT s, '${hiveconf:hive.default.fileformat}' AS f FROM t;
            expect: {rows: [{s: site test, f: ORC}]}
        """;

    run(test);

    assertThat(folder.resolve("real")).doesNotExist();
    write("hive-site.xml", "<configuration>\n<property></configuration>");
    assertThatThrownBy(() -> run(test)).hasMessageContainingAll("hive-site.xml", "[2,");
  }

  private void run(String tests) throws IOException {
    for (YamlTest test : TestReader.read(write("t.skep.yaml", tests), named -> {})) {
      TestRun.run(test, HiveShell.builder(), List.of());
    }
  }

  private Path write(String name, String text) throws IOException {
    Path file = folder.resolve(name);
    Files.createDirectories(file.getParent());
    return Files.writeString(file, text);
  }
}
