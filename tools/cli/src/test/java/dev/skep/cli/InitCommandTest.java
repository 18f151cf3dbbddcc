package dev.skep.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class InitCommandTest extends InFolder {
  private static final String ALL_PASSED = "(?s).*\\n\\d+ passed in .*";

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
            run: 'copy: all.hql'

            tests:
              - name: the ordinary case
                given:
                  raw.reading: |
                    site  | level | tags
                    site1 | 10    | {"key":"2024-01-31"}
                expect:
                  - table: default.copy
                    rows: |
                      site  | level | tags
                      site1 | 10    | {"key":"2024-01-31"}

              - name: rows on each side of site <> '${note}'
            """);
    assertThat(skep("test", folder).out()).matches(ALL_PASSED);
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
        .contains("{\"by\":\"Åse\"}", "North | 21    | Åse   | 2024-02-01 10:00:00");
    assertThat(skep("test", "-j0", folder).out()).matches(ALL_PASSED);
  }

  @Test
  void thePartsOfADateGetValuesThatADateCanHave() throws IOException {
    Path script =
        write(
            "parts.hql",
            """
            SET hivevar:only_printed;
            SELECT n FROM visit WHERE year >= ${year} AND month = ${month} AND day = ${day} AND ds > '${dt_from}'
            AND part_hour <= '${dt_to}23';
            """);

    Answer answer = skep("init", script);

    assertThat(answer.out())
        .contains(
            "2024 for ${year}",
            "1 for ${month}",
            "31 for ${day}",
            "2024-01-24 for ${dt_from}",
            "20240131 for ${dt_to}",
            "for ${hivevar:only_printed}");
    assertThat(folder.resolve("parts.skep.yaml"))
        .content()
        .contains("2023")
        .doesNotContainPattern("\\b20240\\b");
  }

  @Test
  void theTestRendersATemplateAsInitDidAndOnTheSameHive() throws IOException {
    Path script = write("a.hql", "SELECT {% if full %}1{% else %}{{ n + 1 }}{% endif %} AS n");

    skep("init", script, "--hive=4.0", "--template=jinja", "--hivevar=full=false", "--hivevar=n=6");

    assertThat(folder.resolve("a.skep.yaml"))
        .content()
        .contains("hive: '4.0'\n", "n\n          7\n");
    assertThat(skep("test", "-j0", folder).out()).matches(ALL_PASSED);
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
    assertThat(skep("test", "-j0", folder).out()).matches(ALL_PASSED);
  }

  @Test
  void leavesOutAColumnThatACoinDecides() throws IOException {
    Path script = write("a.hql", "SELECT 1 AS n, floor(4 * rand()) AS arm");

    assertThat(skep("init", script).out()).contains("Left out arm");
  }

  @Test
  void expectsNothingThatARareChanceWouldChange() throws IOException {
    Path column = write("a.hql", "SELECT 1 AS n, rand() < 0.00001 AS is_sampled");
    Path filter = write("b.hql", "SELECT id FROM sale WHERE rand() < 0.99999");

    assertThat(skep("init", column).out()).contains("Left out is_sampled");
    assertThat(skep("init", filter).exit()).isEqualTo(1);
    assertThat(folder.resolve("b.skep.yaml")).doesNotExist();
  }

  @Test
  void writesARoundNumberInJsonWithNoExponent() throws IOException {
    Path script =
        write(
            "a.hql", "SELECT id FROM sale WHERE CAST(get_json_object(body, '$.n') AS INT) >= 100");

    skep("init", script);

    assertThat(folder.resolve("a.skep.yaml")).content().contains("{\"n\":100}");
  }

  @Test
  void hasARowBeyondEachEndOfARange() throws IOException {
    Path script = write("a.hql", "SELECT id FROM sale WHERE units BETWEEN 10 AND 20");
    skep("init", script);

    for (String half : List.of("units >= 10", "units <= 20")) {
      write("a.hql", "SELECT id FROM sale WHERE " + half);
      assertThat(skep("test", "-j0", folder).exit()).as(half).isEqualTo(1);
    }
  }

  @Test
  void aPeriodEndsAfterItsStartAndATimeInSecondsIsRecent() throws IOException {
    write("ddl.hql", "CREATE TABLE price (valid_from DATE, valid_to DATE, ts STRING);");
    Path script =
        write(
            "a.hql",
            "SELECT valid_from, valid_to, year(from_unixtime(CAST(ts AS BIGINT))) AS y FROM price");

    skep("init", script);

    assertThat(folder.resolve("a.skep.yaml")).content().contains("2024-01-31 | 2024-02-03 | 2024");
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

    assertThat(skep("init", script).exit()).isZero();
    assertThat(skep("test", folder).out()).matches(ALL_PASSED);
  }

  @Test
  void itsTestsKillTheMutants() throws IOException {
    write(
        "skep.yaml",
        "schema: [schema.sql]\nvariables: {day: 2023-05-17}\nclock: 2023-05-18 03:00:00\n");
    write(
        "schema.sql",
        """
        CREATE TABLE sale (id INT, shop_id INT, units INT, price DOUBLE, unused INT) PARTITIONED BY (dt STRING);
        CREATE TABLE shop (id INT, name STRING);
        """);
    Path script =
        write(
            "a.hql",
            """
            SELECT nvl(name, 'none') AS name, sum(units * price) AS total
            FROM sale LEFT JOIN shop ON shop_id = shop.id
            WHERE dt = '${day}' AND units >= 3 GROUP BY name;
            """);

    assertThat(skep("init", script).exit()).isZero();

    assertThat(folder.resolve("a.skep.yaml"))
        .content()
        .contains("2023-05-17", "rows with no match in shop")
        .doesNotContain("unused", "setup:", "variables:", "clock:");
    Answer mutation =
        skep("mutate", "-j0", "--min-score=100", "--report", folder.resolve("report"), folder);
    assertThat(mutation.exit()).as(mutation.out()).isZero();
  }

  @Test
  void expectsNothingThatDependsOnTheOrderOfRows() throws IOException {
    Path script =
        write(
            "a.hql",
            """
            CREATE TABLE visit (site STRING, page STRING);
            SELECT site, collect_list(page) AS pages, count(*) AS n FROM visit GROUP BY site HAVING count(DISTINCT page) > 1 LIMIT 1;
            """);

    assertThat(skep("init", script).exit()).isZero();

    assertThat(folder.resolve("a.skep.yaml")).content().contains("anyOrderIn: [pages]");
    assertThat(skep("test", "-j0", "--hiveconf=skep.vary=true", folder).exit()).isZero();
  }

  @Test
  void givesEachTableItsOwnTestsAndPassesTheScriptsAssertion() throws IOException {
    write(
        "schema.sql",
        "CREATE TABLE t (n INT); CREATE TABLE u (n INT); CREATE TABLE a (n INT); CREATE TABLE b (n INT)");
    Path script =
        write(
            "a.hql",
            """
            SELECT assert_true(count(*) > 0) FROM t;
            INSERT OVERWRITE TABLE a SELECT n FROM t;
            INSERT OVERWRITE TABLE b SELECT n FROM (SELECT n, rank() OVER (ORDER BY n) AS r FROM u) x WHERE r <= 3;
            """);

    assertThat(skep("init", script).out()).doesNotContain("Left out", "No made-up row");

    assertThat(folder.resolve("a.skep.yaml"))
        .content()
        .contains("a: the ordinary case", "b: the ordinary case", "b: rows on each side of r <= 3");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          SELECT count(*) FROM t WHERE n > 5 AND n < 3  | a.hql:1: found no row that passes `n < 3`
          SELECT n FROM t WHERE n <> n UNION SELECT 1   | found no row that passes `n <> n`
          SELECT CAST(NULL AS INT) AS x FROM t          | No made-up row gives a value
          SELECT uuid() AS tag FROM t                   | No made-up row gives a value
          SELECT n FROM t WHERE assert_true(n <> n) IS NULL | ASSERT_TRUE
          SELECT m FROM t                               | The script does not compile
          """)
  void saysWhyItWritesNoTest(String script, String reason) throws IOException {
    write("schema.sql", "CREATE TABLE t (n INT)");

    Answer answer = skep("init", write("a.hql", script));

    assertThat(answer.exit()).isEqualTo(1);
    assertThat(answer.out() + answer.err()).contains(reason, "no test is written");
    assertThat(folder.resolve("a.skep.yaml")).doesNotExist();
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
  void looksForTablesInTheDatabaseThatTheProjectsSetupUses() throws IOException {
    write("skep.yaml", "setup: start.sql\n");
    write("start.sql", "CREATE DATABASE shop; USE shop; CREATE TABLE sale (id INT);");
    Path script =
        write("a.hql", "SELECT sale.id, item.name FROM sale JOIN item ON sale.id = item.id");

    Answer answer = skep("init", script);

    assertThat(answer.out()).contains("no definition of shop.item").doesNotContain("default.");
    assertThat(skep("test", "-j0", folder).out()).matches(ALL_PASSED);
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
    assertThat(skep("test", "-j0", folder).out()).matches(ALL_PASSED);
  }
}
