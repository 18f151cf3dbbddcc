package dev.skep.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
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
        .contains(
            """
            variables:
              db: raw
              note: 'null'
            clock: '2024-02-01 10:00:00'
            setup:
              - sql: |
                  CREATE DATABASE `raw`;
              - ddl/schema.sql
            tests:
              - name: 'what copy: all.hql does'
                given:
                  raw.reading:
                    # Goes all the way through the statement at copy: all.hql:2
                    - {site: site1, level: 1, tags: {key1: 2024-01-31}}
                    # Makes `site <> '${note}'` false (copy: all.hql:2)
                    - {site: 'null', level: 2, tags: {key2: 2024-01-30}}
                    # Makes `site <> '${note}'` NULL (copy: all.hql:2)
                    - {site: null, level: 3, tags: {key3: 2024-01-29}}
                run: 'copy: all.hql'
                # This is what the script gave, right or wrong. A person must review it.
                expect:
                  - table: default.copy
                    rows:
                      - {site: site1, level: 1, tags: {key1: 2024-01-31}}
            """);
    assertThat(skep("test", folder).out()).contains("1 passed in");
  }

  @Test
  void takesValuesFromTheScriptAndExpectsOnlyWhatStaysTheSame() throws IOException {
    write(
        "schema.sql",
        """
        CREATE TABLE sale (shop INT, units INT, note STRING) PARTITIONED BY (ds STRING)
          ROW FORMAT SERDE 'org.apache.hadoop.hive.serde2.OpenCSVSerde';
        CREATE TABLE shop (id INT, name STRING, opened DATE);
        """);
    Path script =
        write(
            "recent.hql",
            """
            CREATE TEMPORARY TABLE today AS SELECT * FROM sale WHERE ds = '${hivevar:ds}';
            SELECT name, units, get_json_object(note, '$.by') AS clerk, current_timestamp AS seen, uuid() AS tag
            FROM today JOIN shop ON shop = id
            WHERE name LIKE 'North%' AND year(opened) = 1999 AND get_json_object(note, '$.by') = 'Åse';
            """);

    Answer answer = skep("init", script);

    assertThat(answer.out()).contains("Guessed 2024-01-31 for ${hivevar:ds}", "Left out tag");
    assertThat(folder.resolve("recent.skep.yaml"))
        .content(UTF_8)
        .contains(
            "# Has a row of today without a match in shop (recent.hql:3)",
            "{name: North, units: 1, clerk: \"Åse\", seen: '2024-02-01 10:00:00'}");
    for (int run = 0; run < 2; run++) {
      assertThat(skep("test", "-j0", folder).out()).contains("1 passed in");
    }
  }

  @Test
  void theTestRendersATemplateAsInitDidAndOnTheSameHive() throws IOException {
    Path script = write("a.hql", "SELECT {% if full %}1{% else %}{{ n + 1 }}{% endif %} AS n");

    skep("init", script, "--hive=4.0", "--template=jinja", "--hivevar=full=false", "--hivevar=n=6");

    assertThat(folder.resolve("a.skep.yaml")).content().contains("hive: 4.0\n", "{n: 7}");
    assertThat(skep("test", "-j0", folder).out()).contains("1 passed in");
  }

  @Test
  void followsARenamedTableAndExpectsNothingOfThisMachine() throws IOException {
    write("schema.sql", "CREATE TABLE t (n INT)");
    Path script =
        write(
            "a.hql",
            """
            CREATE TABLE fresh AS
            SELECT n, concat('$', '{x}') AS price, INPUT__FILE__NAME AS origin, current_user() AS who FROM t;
            ALTER TABLE fresh RENAME TO done;
            SELECT 1;
            DESCRIBE FORMATTED done;
            """);

    assertThat(skep("init", script).out())
        .contains("Left out default.done.origin", "Left out default.done.who");
    assertThat(folder.resolve("a.skep.yaml")).content().contains("${x}").doesNotContain("Owner");
    assertThat(skep("test", "-j0", folder).out()).contains("1 passed in");
  }

  @Test
  void leavesOutAColumnThatACoinDecides() throws IOException {
    Path script = write("a.hql", "SELECT 1 AS n, floor(4 * rand()) AS arm");

    assertThat(skep("init", script).out()).contains("Left out arm");
  }

  @Test
  void findsValuesForATimeWithAZoneAndATinyNumber() throws IOException {
    Path script =
        write(
            "drift.hql",
            """
            CREATE TABLE probe (seen TIMESTAMP WITH LOCAL TIME ZONE, drift DOUBLE);
            SELECT * FROM probe WHERE seen > '2020-01-01 00:00:00' AND drift > 0 AND drift < 1e-9;
            """);

    assertThat(skep("init", script).out()).doesNotContain("Found no rows");
    assertThat(skep("test", folder).out()).contains("1 passed in");
  }

  @Test
  void saysOfRowsOnlyWhatTheyDo() throws IOException {
    Path script =
        write(
            "large.hql",
            """
            CREATE TABLE wide (id INT);
            CREATE TABLE narrow (id TINYINT);
            SELECT w.id FROM wide w LEFT JOIN narrow n ON w.id = n.id WHERE w.id > 1000;
            """);

    assertThat(skep("init", script).err()).isEmpty();

    // Only a row without a match can pass the filter.
    assertThat(folder.resolve("large.skep.yaml"))
        .content()
        .contains("# Goes part of the way through", "- {id: 1001}")
        .doesNotContain("Makes `w.id > 1000` true");
  }

  @Test
  void saysWhyRowsWereLeftOut() throws IOException {
    write("schema.sql", "CREATE TABLE t (n INT)");

    assertThat(skep("init", write("a.hql", "SELECT assert_true(n <> n) FROM t")).out())
        .contains("Left out rows on which the script fails", "ASSERT_TRUE");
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
    Path script = write("a.hql", "SELECT '${source}' AS origin");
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
    assertThat(skep("test", "-j0", folder).out()).contains("1 passed in");
  }
}
