package dev.skep.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class InitCommandTest extends InFolder {

  @Test
  void findsTheSchemaAndWritesATestThatRuns() throws IOException {
    write(
        "ddl/schema.sql",
        """
        CREATE TABLE raw.reading (site STRING, level INT, tags MAP<STRING,DATE>, unused INT);
        CREATE TABLE copy (site STRING, level INT, tags MAP<STRING,DATE>);
        """);
    Path script =
        write(
            "copy: all.hql",
            """
            USE ${db};
            WITH kept AS (SELECT site, level, tags FROM reading WHERE site <> '${note}')
            INSERT INTO default.copy SELECT site, level, tags FROM kept;
            """);

    Answer answer = skep("init", script, "--hivevar", "db=raw", "--hivevar", "note=null");

    assertThat(answer.err()).isEmpty();
    assertThat(folder.resolve("copy: all.skep.yaml"))
        .content()
        .endsWith(
            """
            variables:
              db: raw
              note: 'null'
            setup:
              - sql: |
                  CREATE DATABASE `raw`;
              - ddl/schema.sql
            tests:
              - name: 'what copy: all.hql does'
                given:
                  raw.reading:
                    - {site: a, level: 1, tags: {a: 2024-01-31}}
                run: 'copy: all.hql'
                expect:
                  default.copy:
                    - {site: a, level: 1, tags: {a: 2024-01-31}}
            """);
    assertThat(skep("test", folder).out()).contains("1 passed in");
  }

  @Test
  void guessesTablesThatNothingDefines() throws IOException {
    Path script =
        write(
            "a.hql",
            """
            INSERT OVERWRITE TABLE mart.total PARTITION (day)
            SELECT c.name, sum(amount) AS total, s.day
            FROM shop.sale s JOIN shop.client c ON s.client = c.id
            GROUP BY c.name, s.day ORDER BY total;
            MERGE INTO best b USING (SELECT 'a' AS name, 'b' AS top) n ON b.name = n.name
            WHEN MATCHED THEN UPDATE SET total = n.top
            WHEN NOT MATCHED THEN INSERT VALUES (n.name, n.top);
            """);

    assertThat(skep("init", script).out()).contains("Found no definition of shop.sale");

    assertThat(folder.resolve("a.skep.yaml"))
        .content()
        .contains(
            "CREATE DATABASE `shop`;",
            "`best` (`name` STRING, `total` STRING) STORED AS ORC",
            "`shop`.`sale` (`client` STRING, `amount` STRING, `day` STRING);",
            "`shop`.`client` (`id` STRING, `name` STRING);",
            "`mart`.`total` (`name` STRING, `total` STRING) PARTITIONED BY (`day` STRING);");
  }

  @Test
  void neverOverwritesAndWritesNothingForABrokenScript() throws IOException {
    Path mine = write("a.skep.yaml", "mine");

    assertThat(skep("init", write("a.hql", "SELECT 1")).exit()).isEqualTo(2);
    assertThat(skep("init", write("b.hql", "SELEC 1")).err()).contains("b.hql:1: ");

    assertThat(mine).hasContent("mine");
    assertThat(folder.resolve("b.skep.yaml")).doesNotExist();
  }

  @Test
  void writesNoLogin() throws IOException {
    Path script = write("a.hql", "SELECT 1");

    skep(
        "init",
        script,
        "--hiveconf",
        "skep.jdbcPassword=s3cret",
        "--hiveconf",
        "skep.jdbcUser=ann",
        "--hiveconf",
        "fs.s3a.secret.key=s3cret",
        "--hivevar",
        "source=jdbc:mysql://db/shop?user=ann&password=s3cret",
        "--hivevar",
        "day=monday");

    assertThat(folder.resolve("a.skep.yaml"))
        .content()
        .contains("monday")
        .doesNotContain("s3cret", "skep.jdbc");
  }
}
