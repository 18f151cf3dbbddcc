package dev.skep.yaml.internal.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.klarna.hiverunner.HiveShell;
import dev.skep.script.Hint.Audience;
import dev.skep.script.ScriptException;
import dev.skep.yaml.internal.format.TestReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.opentest4j.AssertionFailedError;

/** Each test's own keys begin on line 4 of its file. */
class TestRunTest {
  @TempDir Path folder;

  @Test
  void readsScalarsByTheColumnsType() {
    assertPasses(
        """
        setup: {sql: "CREATE TABLE u (s STRING, ok BOOLEAN, n INT, m MAP<STRING,ARRAY<INT>>)"}
        given: {u: [{s: 007, ok: no, n: 007, m: {no: [1, ~]}}]}
        expect:
          query: SELECT length(s) AS s, NOT ok AS ok, n, m['no'] AS a FROM u
          rows: [{s: 3, ok: true, n: 7, a: [1, null]}]
        """);
  }

  @Test
  void readsALineThatBeginsWithAHashInATableAsARow() {
    assertPasses(
        """
        given:
          t: |
            a
            # note
        expect: {query: SELECT a FROM t, rows: [{a: "# note"}]}
        """);
  }

  @Test
  void readsAGivenTimeWithoutAZoneInTheSessionsZone() {
    assertPasses(
        """
        settings: {hive.local.time.zone: Asia/Tokyo}
        setup: {sql: "CREATE TABLE u (seen TIMESTAMP WITH LOCAL TIME ZONE)"}
        given: {u: [{seen: '2024-02-29 09:00:00'}]}
        expect: {query: SELECT seen FROM u, rows: [{seen: '2024-02-29 00:00:00Z'}]}
        """);
  }

  @Test
  void appliesVariablesSettingsTheClockAndFiles() throws IOException {
    Files.writeString(folder.resolve("in.txt"), "from a file\n");
    assertPasses(
        """
        variables: {db: default}
        settings: {region: north}
        clock: 2024-02-29 10:00:00
        files: {"hdfs:///landing/a.txt": in.txt}
        given: {"${db}.t": [{a: x}]}
        run:
          sql: |
            CREATE EXTERNAL TABLE e (line STRING) LOCATION 'hdfs:///landing';
            SELECT line, '${hiveconf:region}' AS region, current_date AS day FROM e;
        expect:
          - rows: [{line: from a file, region: north, day: 2024-02-29}]
          - ${db}.t: [{a: x}]
        """);
  }

  @Test
  void aTemporaryTableDoesNotPassForTheTableThatItHides() {
    String test =
"""
run:
  sql: CREATE TEMPORARY TABLE %1$s AS SELECT 'x' AS a
expect: {%1$s: [{a: x}]}
""";
    assertPasses(test.formatted("other"));
    assertThatThrownBy(() -> run(test.formatted("T"))).hasMessageContaining("hides T");
  }

  @Test
  void aScriptsSettingsNeitherRefuseNorChangeACheck() {
    assertPasses(
        """
      setup:
        sql: |
          CREATE TABLE p (s STRING) PARTITIONED BY (d INT) STORED AS ORC;
          CREATE VIEW v AS SELECT * FROM p ORDER BY d;
      given: {p: [{s: "a\\nb", d: 1}]}
      run:
        sql: |
          SET hive.mapred.mode=strict;
          SET hive.fetch.task.conversion=none;
          SET hive.query.result.fileformat=TextFile;
          SET orc.force.positional.evolution.level=nonsense;
      expect:
        - p: [{s: "a\\nb", d: 1}]
        - v: [{s: "a\\nb"}]
        - {query: SET hive.fetch.task.conversion, rows: [{set: hive.fetch.task.conversion=none}]}
      """);
  }

  @Test
  void strictModeIsLiftedForACteAndHoldsAgainForTheScript() {
    assertPasses(
        """
      setup: {sql: "CREATE TABLE p (n INT) PARTITIONED BY (d INT)"}
      given: {p: [{n: 1, d: 1}, {n: 2, d: 2}]}
      run:
        sql: |
          SET hive.strict.checks.no.partition.filter=true;
          WITH days AS (SELECT * FROM p) SELECT * FROM days WHERE d = 1;
          SELECT * FROM p;
      expect:
        - {cte: days, rows: [{n: 1}, {n: 2}]}
        - error: without a partition filter
      """);
  }

  @Test
  void runsAScriptThatNamesWhatOnlyProductionHas() throws IOException {
    Files.writeString(folder.resolve("in.txt"), "{\"n\": 1}\n");

    assertPasses(
        """
      variables: {home: /skep-no-such-folder}
      files: {"${home}/in.json": in.txt}
      mock: log
      given: {log: [{body: {user: {id: 0x10, tags: [a, "7"]}}}]}
      run:
        sql: |
          ADD JAR /usr/lib/hive-hcatalog/share/hcatalog/hive-hcatalog-core-3.1.2.jar;
          ADD JAR hdfs:///lib/hive-contrib.jar;
          ADD FILE ${home}/in.json;
          CREATE TABLE log (body STRING) ROW FORMAT SERDE 'no.Such';
          CREATE TABLE j (n INT) ROW FORMAT SERDE 'org.apache.hive.hcatalog.data.JsonSerDe';
          LOAD DATA LOCAL INPATH '${home}/in.json' INTO TABLE j;
      expect:
        j: [{n: 1}]
        log: [{body: '{"user":{"id":16,"tags":["a","7"]}}'}]
      """);
    assertFails("run: {sql: ADD JAR /lib/hive-udfs.jar}\nexpect: {t: []}", "There is no jar at");
    assertFails(
        "run: {sql: \"CREATE TABLE x (s STRING) ROW FORMAT SERDE 'no.Such'\"}\nexpect: {t: []}",
        "mock");
  }

  @Test
  void checksANestedCteWithSetsInAnyOrder() {
    assertPasses(
        """
      given: {t: [{a: x, b: 1}, {a: y, b: 2}]}
      run:
        sql: |
          WITH base AS (SELECT * FROM t),
            sums AS (WITH inside AS (SELECT collect_set(a) s, sum(b) / 9.0 d FROM base) SELECT * FROM inside)
          SELECT 1;
      expect: {cte: inside, anyOrderIn: s, tolerance: 0.001, rows: [{s: [y, x], d: .333}]}
      """);
  }

  @Test
  void reportsEveryDifferenceWithItsLine() {
    assertThatThrownBy(
            () ->
                run(
                    """
                    given: {t: [{a: x, b: 1}, {a: y, b: 2}]}
                    run: {sql: SELECT * FROM t ORDER BY b}
                    expect:
                      - t: []
                      - t: [{a: x, b: 1}, {a: y}]
                      - {ordered: true, rows: [{b: 2}, {b: 1}]}
                      - rows: [{b: 2}, {b: 1}]
                    """))
        .isInstanceOfSatisfying(
            AssertionFailedError.class, e -> assertThat(e.isExpectedDefined()).isTrue())
        .hasMessageContainingAll(
            "yaml:7: t: 2 rows are unexpected",
            "yaml:8: t: 1 row differs",
            "2 (expected NULL)",
            "yaml:9: the script's result: all 2 rows match, but their order differs")
        .hasMessageNotContaining("yaml:10");
  }

  @Test
  void neverPassesOnWhatItCannotCompare() {
    String run = "run: {sql: SET x=1}\n";
    assertFails(run + "expect:\n  t: |\n    a | bb\n", "yaml:7: there is no column 'bb'");
    assertFails(run + "expect: {tt: []}", "yaml:5: Hive does not know table 'tt'");
    assertFails(run + "expect: {rows: []}", "yaml:5: no statement under 'run' returns rows");
    assertFails("run: {sql: SELECT 1; dfs -mkdir /x}\nexpect: {rows: []}", "1 row is unexpected");
    assertFails("expect: {query: DROP TABLE t, rows: []}", "yaml:4: this is not a query");
    assertFails("expect: {query: SELECT 1; SELECT 2, rows: []}", "is one statement");
    assertFails("run: {sql: -- later}\nexpect: {t: []}", "holds no statement");
    assertFails(run + "given: {tt: [{a: x}]}\nexpect: {t: []}", "yaml:5: ", "tt");
  }

  @Test
  void refusesASettingThatHiveWouldIgnore() {
    String test = "settings: {%s}\nexpect: {query: SELECT * FROM t, rows: []}";
    assertFails(test.formatted("hive.cbo.enabled: false"), "(did you mean 'hive.cbo.enable'?)");
    assertFails(test.formatted("hive.cbo.enable: no"), "would ignore 'no' for hive.cbo.enable");
    assertPasses(test.formatted("hive.cbo.enable: False, hive.vendor.feature: on"));
  }

  @Test
  void fillsATableThatTheScriptCreates() {
    assertPasses(
        """
        given: {made: [{n: 1}]}
        run: {sql: CREATE TABLE made (n INT); SELECT n + 1 AS n FROM made}
        expect: {rows: [{n: 2}]}
        """);
  }

  @Test
  void checksACteBeforeItsStatementOverwritesTheInput() {
    assertPasses(
        """
        variables: {step: 10}
        given: {t: [{a: x, b: 1}]}
        run:
          sql: |
            SET note=it's, WITH second AS (a decoy)';
            -- WITH second AS (a decoy)
            WITH first AS (SELECT '😀) , second AS (' AS a, b + ${step} AS b FROM t),
                 `Second` AS (SELECT b * 2 AS b FROM first)
            INSERT OVERWRITE TABLE t SELECT 'y', b FROM second;
            CREATE VIEW v AS WITH third AS (SELECT b FROM t) SELECT * FROM third;
        expect:
          - {cte: SECOND, rows: [{b: 22}]}
          - {cte: third, rows: [{b: 22}]}
        """);
  }

  @Test
  void readsACteOfAViewWhenTheScriptsHaveEnded() {
    String view = "VIEW v AS WITH big AS (SELECT * FROM t WHERE b > 1) SELECT * FROM big; ";
    String test =
        "run: {sql: '%s INSERT INTO t (b) VALUES (1), (2); %s'}\nexpect: {cte: big, rows: [{b: 2}]}";
    String create = "CREATE " + view;
    assertPasses(test.formatted(create, "ALTER VIEW v SET TBLPROPERTIES (\"a\" = \"b\")"));
    assertPasses(test.formatted("CREATE VIEW v AS SELECT * FROM t; ALTER " + view, ""));
    assertFails(test.formatted(create, "DROP VIEW v"), "has dropped or redefined that view");
    assertFails(test.formatted(create, "ALTER VIEW v AS SELECT 1 AS b"), "dropped or redefined");
    assertFails(test.formatted(create, "CREATE DATABASE d; USE d"), "{sql: USE default}");
  }

  @Test
  void theNameOfACteMayHoldAVariable() {
    String test =
        """
        variables: {Name: One}
        run: {sql: 'WITH ${Name} AS (SELECT 1 AS n) SELECT * FROM ${Name}'}
        expect: {cte: '%s', rows: [{n: 1}]}
        """;
    assertPasses(test.formatted("${Name}"));
    assertFails(test.formatted("${other}"), "has a CTE or a subquery named '${other}'");
  }

  @Test
  void refusesACteThatIsMissingOrAmbiguous() {
    String query = "WITH ranked AS (SELECT * FROM t) SELECT * FROM ranked;";
    assertFails(
        "run: {sql: '" + query + "'}\nexpect: {cte: rankd, rows: []}", "(did you mean 'ranked'?)");
    assertFails(
        "run: {sql: '" + query + query + "'}\nexpect: {cte: ranked, rows: []}",
        "several queries are named 'ranked'",
        "No line tells them apart");
  }

  @Test
  void checksASubqueryByItsAliasOrByItsAliasAndLine() {
    assertPasses(
        """
        given: {t: [{a: x, b: 1}, {a: (, b: 2}]}
        run:
          sql: |
            WITH big AS (SELECT * FROM t WHERE b > 1)
            SELECT count(*) AS n FROM (
              SELECT b FROM (SELECT b + 1 AS b FROM big WHERE a = '(') AS s
              UNION ALL
              SELECT b FROM (SELECT b * 10 AS b FROM t) s
            ) `Both`
        expect:
          - {cte: both, rows: [{b: 3}, {b: 10}, {b: 20}]}
          - {cte: s@9, rows: [{b: 3}]}
          - {cte: s@11, rows: [{b: 10}, {b: 20}]}
        """);
  }

  @Test
  void aLineBreakInAVariableDoesNotMoveTheLineOfAQuery() {
    assertPasses(
        """
        variables: {columns: "1 a,\\n2 b"}
        run:
          sql: |
            SELECT ${columns} FROM
            (SELECT 1 AS id) q JOIN (SELECT * FROM
            (SELECT 2 AS id) q) z
            WHERE true
        expect: [{cte: q@8, rows: [{id: 1}]}, {cte: q@9, rows: [{id: 2}]}]
        """);
  }

  @Test
  void checksAnOrderOnlyWhereHivePromisesOne() {
    String test =
        "given: {t: [{b: 1}, {b: 2}]}\nrun: {sql: '%s'}\nexpect: {%sordered: true, rows: [{b: 1}, {b: 2}]}";
    for (String query :
        List.of(
            "SELECT b FROM t",
            "SELECT b FROM t SORT BY b",
            "SELECT b FROM (SELECT b FROM t ORDER BY b LIMIT 9) s",
            "SELECT row_number() OVER (ORDER BY b) AS b FROM t")) {
      assertFails(test.formatted(query, ""), "outermost level has ORDER BY");
    }
    String ordered = "WITH c AS (SELECT b FROM t ORDER BY b) SELECT * FROM c ORDER BY b";
    assertFails(test.formatted(ordered, "table: t, "), "the check of t has 'ordered: true'");
    assertFails(test.formatted(ordered, "cte: c, "), "the check of CTE c has 'ordered: true'");
    assertPasses(test.formatted(ordered, ""));
    assertPasses(test.formatted("SELECT 2 AS b UNION ALL SELECT 1 AS b ORDER BY b", ""));
    assertPasses(test.formatted("SELECT 1", "query: SELECT b FROM t ORDER BY b, "));
  }

  @Test
  void doesNotCheckAnEarlierQueryWhenTheLastOneFailed() {
    String test =
        "run: {sql: 'SET hive.cli.errors.ignore=true; SELECT 1 AS n; %s'}\nexpect: {rows: [{n: 1}]}";
    assertFails(test.formatted("SELECT 1 AS n FROM gone"), "the last query", "table 'gone'");
    assertFails(test.formatted("SELEC 1"), "the last query under 'run' failed");
    assertPasses(test.formatted("DROP DATABASE gone; INSERT INTO gone SELECT 1"));
  }

  @Test
  void refusesAMockThatNoStatementDefines() {
    String test = "mock: ['%s']\nexpect: {query: SELECT * FROM t, rows: []}";
    assertFails(test.formatted("default.tt"), "mocks 'default.tt'", "did you mean 'default.t'");
    assertPasses(test.formatted("Default.T"));
    assertPasses(test.formatted("tt?"));
    // Skep looks for a table that the temporary one hides, and that look-up fails.
    assertFails(
        "run: {sql: CREATE TEMPORARY TABLE u (n INT)}\n" + test.formatted("tt"), "mocks 'tt'");
  }

  @Test
  void namesAnUnknownFunctionInALateralView() {
    assertFails(
        "run: {sql: 'SELECT x FROM t LATERAL VIEW explod(array(1)) e AS x'}\nexpect: {rows: []}",
        "Hive does not know function 'explod' (did you mean 'explode'?)");
  }

  @Test
  void addsItsJarsToThoseOfTheSetting() throws IOException {
    for (String name : List.of("own.jar", "mapped.jar")) {
      new JarOutputStream(Files.newOutputStream(folder.resolve(name)), new Manifest()).close();
    }
    assertPasses(
        """
        jars: [own.jar]
        settings: {skep.jars: 'udfs.jar=%s'}
        run: {sql: 'ADD JAR hdfs:///lib/udfs.jar; ADD JAR hdfs:///lib/own.jar; SELECT 1 AS n'}
        expect: {rows: [{n: 1}]}
        """
            .formatted(folder.resolve("mapped.jar")));
  }

  @Test
  void expectsAnErrorAndTheStateThatItLeaves() {
    assertPasses(
        """
        given: {t: [{a: x}]}
        run: {sql: SELECT nope FROM t; TRUNCATE TABLE t}
        expect:
          - error: column reference 'nope'
          - t: [{a: x}]
        """);
    assertFails("run: {sql: SET x=1}\nexpect: {error: nope}", "but the script succeeded");
  }

  @Test
  void anExpectedErrorIsOnlyHivesRefusalOfTheScript() {
    String expect = "\nexpect: {error: nope}";
    assertThatThrownBy(() -> run("setup: {sql: SELECT nope FROM t}\nrun: {sql: SET x=1}" + expect))
        .isInstanceOf(ScriptException.class);
    assertFails("run: {sql: source nope.hql}" + expect, "nope.hql does not exist");
    assertFails("given: {nope: []}\nrun: {sql: SELECT * FROM nope}" + expect, "yaml:4: ");
    assertFails("run: {sql: \"SELECT 'nope', z FROM t\"}" + expect, "but got another");
    assertFails("run: {sql: SELECT z FROM t}\nexpect: {error: skep.yaml}", "but got another");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          SELEKT ASSERT_TRUE(1 > 2)      | cannot recognize input | ASSERT_TRUE
          SELECT ASSERT_TRUE(1, 2)       | expects one argument   | ASSERT_TRUE
          SELECT ASSERT_TRUEE(1 > 2)     | Invalid function       | ASSERT_TRUE
          SELECT ASSERT_TRUE(1 > 2)      | ASSERT_TRUE            | ParseException
          SELECT bb FROM t               | reference 'bb'         | did you mean
          SELECT a FROM t GROUP BY b     | GROUP BY               | key 'b'
          USE nope                       | does not exist: nope   | nope
          USE nope                       | Database does          | base does
          SELECT ASSERT_TRUE(1 > 2)      | assertion failed       | assertion fail
          dfs -ls /no/where              | No such file           | where
          CREATE VIEW v AS SELECT ASSERT_TRUE(b > 0) FROM t; DROP TABLE t; SELECT * FROM v | not found | ASSERT_TRUE
          """)
  void anExpectedErrorMatchesOnlyHivesOwnWords(String sql, String hives, String other) {
    String test = "run: {sql: \"" + sql + "\"}\nexpect: {error: \"%s\"}";
    assertPasses(test.formatted(hives));
    assertFails(test.formatted(other), "expected an error with '" + other + "', but ");
  }

  @Test
  void rendersATemplateWithTypedVariables() throws IOException {
    Files.writeString(
        folder.resolve("daily.hql"),
        """
        {% for name in params.names %}
        INSERT INTO {{ params.table }}
        VALUES ('{{ name }} {{ ds_nodash }}', {{ params.n + 1 if not params.dry else 0 }});
        {% endfor %}
        SELECT {{ params.column }} FROM t;
        """);
    String test =
        """
        template: airflow
        clock: 2024-03-01
        variables: {params: {table: t, names: [007, '{{ x }}'], n: 1, dry: false, column: %s}}
        run: daily.hql
        expect: {'${params.table}': [{a: 007 20240301, b: 2}, {a: '{{ x }} 20240301', b: 2}]}
        """;
    assertPasses(test.formatted("b"));
    assertFails(test.formatted("bb"), "daily.hql:5: Hive does not know column 'bb'");
    assertFails(
        test.replace(", column: %s", ""),
        "daily.hql:5: The template uses params.column",
        "'variables'");
    assertFails(
        test.formatted("b").replace("airflow", "none"), "daily.hql:1: {% for", "template: airflow");
  }

  @Test
  void anAirflowTemplatesNamesAreNoVariablesOfHives() {
    String test =
        """
        template: airflow2
        variables: {ds: 2024-03-01, "hivevar:n": 1, var.value.all: false}
        run: {sql: "%s AS a, ${n} AS b"}
        expect: {rows: [{a: "${ds}", b: 1}]}
        """;
    assertPasses(test.formatted("SET hivevar:ds={{ ds }};\\nSELECT '${hivevar:ds}'"));
    assertFails(test.formatted("SELECT '${hivevar:ds}'"), "is not set", "Write {{ ds }}");
    assertThatThrownBy(() -> run(test.formatted("SELECT '{{ 1 if var.value.all else ds }}'")))
        .hasStackTraceContaining("takes the text 'false' as true");
    assertPasses(
        test.formatted("SELECT '${hiveconf:ds}'").replace("${n}", "${hivevar:n}")
            + "settings: {skep.hiveconfJinjaTranslate: true}");
  }

  @Test
  void variablesApplyInRows() {
    String test =
        """
        variables: {day: mon, n: 4, odd: 'a|b'}
        given: {t: [{a: '%s', b: '${n}'}]}
        run: {sql: 'SET hivevar:late=4; SET hivevar:day=tue'}
        expect:
          - t: [{a: mon, b: '${late}'}]
          - t: |
              a
              %s
        """;
    assertPasses(test.formatted("${hivevar:day}", "${day}"));
    assertFails(test.formatted("${dya}", "mon"), "yaml:5: The variable ${dya}", "skep.asText");
    assertFails(test.formatted("mon", "${odd}"), "holds a | or a line break");
    assertPasses(
        """
        settings: {skep.asText: user}
        given: {t: [{a: 'Hi ${user}'}]}
        expect: {query: SELECT length(a) n FROM t, rows: [{n: 10}]}
        """);
  }

  @Test
  void pointsIntoTheYamlFileForInlineSql() {
    assertFails(
        "run:\n  sql: |\n    SET x=1;\n    SELECT bb FROM t;\nexpect: {t: []}",
        "yaml:7: Hive does not know column 'bb'");
  }

  @Test
  void givesAdviceInTermsOfYaml() throws IOException {
    Files.writeString(folder.resolve("d.csv"), "d\n03/04/2024\n");
    Files.writeString(folder.resolve("names.tsv"), "s\nx\n");
    String test =
        """
        setup: {sql: CREATE TABLE u (d DATE); CREATE TABLE w (s STRING)}
        given: {%s}
        expect: {query: SELECT * FROM u, rows: [{d: 2024-04-03}]}
        """;
    assertFails(test.formatted("u: d.csv"), "the format option datePattern");
    assertFails(test.formatted("w: names.tsv"), "the format option header");
    assertPasses(test.formatted("u: {file: d.csv, datePattern: dd/MM/yyyy}"));
    assertFails("expect: {query: 'SELECT ${x}', rows: []}", "'variables' in a test");
    assertFails("expect: {query: 'SELECT ${hiveconf:x}', rows: []}", "'settings' in a test");
    assertFails("run: {sql: source gone.hql}\nexpect: {t: []}", "the test's cwd");
  }

  private void assertPasses(String keys) {
    assertThatCode(() -> run(keys)).doesNotThrowAnyException();
  }

  private void assertFails(String keys, String... parts) {
    assertThatThrownBy(() -> run(keys))
        .satisfies(
            e ->
                assertThat(
                        e instanceof ScriptException script
                            ? script.failure().describe(Audience.YAML_OR_COMMAND)
                            : e.getMessage())
                    .contains(parts));
  }

  private void run(String keys) throws IOException {
    String yaml =
        "setup: {sql: 'CREATE TABLE t (a STRING, b INT)'}\ntests:\n- name: one\n" + keys.indent(2);
    Path file = Files.writeString(folder.resolve("t.skep.yaml"), yaml);
    TestRun.run(TestReader.read(file, named -> {}).get(0), HiveShell.builder(), List.of());
  }
}
