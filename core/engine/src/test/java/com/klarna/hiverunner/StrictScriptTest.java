package com.klarna.hiverunner;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.klarna.hiverunner.sql.cli.beeline.BeelineEmulator;
import dev.skep.annotations.ClassFixture;
import dev.skep.script.Script;
import dev.skep.table.TableAssert;
import dev.skep.testing.OnDefaultHiveOnly;
import java.util.List;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Scripts that Hive would run without a word, although they do not do what they seem to. */
@OnDefaultHiveOnly
class StrictScriptTest {
  private static Script file(String text) {
    return Script.of("a.hql", text).as(Script.Kind.FILE);
  }

  @Test
  void beelineStopsAtAnErrorWhateverHiveCliIsTold() {
    try (HiveShell shell = HiveShell.builder().emulator(BeelineEmulator.INSTANCE).start()) {
      assertThatThrownBy(() -> shell.execute(file("SET hive.cli.errors.ignore=true;\nUSE nope;")))
          .hasMessageStartingWith("a.hql:2: Hive does not know database");
    }
  }

  @Nested
  @ExtendWith(HiveRunnerExtension.class)
  class OnHiveCli {
    @ClassFixture
    static void table(HiveShell shell) {
      shell.execute("CREATE TABLE t (a STRING) PARTITIONED BY (p STRING)");
    }

    @Test
    void theRowsOfAStatementThatIsNoQueryCannotBeChecked(HiveShell shell) {
      for (String sql :
          List.of(
              "INSERT INTO t PARTITION (p='x') SELECT 'a'", "USE default", "SET x=1", "RESET")) {
        TableAssert result = TableAssert.assertThat(shell.query(sql));

        assertThatThrownBy(result::isEmpty).hasMessageContaining("is not a query");
        assertThatThrownBy(() -> result.hasRowCount(0)).hasMessageContaining("is not a query");
      }
    }

    @Test
    void anOrderCanBeCheckedOnlyIfTheQueryPromisesIt(HiveShell shell) {
      String numbers = "SELECT explode(array(1, 2)) AS n";

      TableAssert.assertThat(shell.query(numbers + " ORDER BY n")).hasRowsInOrder("n\n1\n2");
      assertThatThrownBy(
              () ->
                  TableAssert.assertThat(shell.query(numbers).select("n"))
                      .hasRowsInOrder("n\n1\n2"))
          .hasMessageContaining("outermost level has ORDER BY");
    }

    @ParameterizedTest
    @ValueSource(
        strings = {
          "SELECT a FROM t WHERE a LIKE '%s%%'",
          "SELECT concat(a, '%s') FROM t",
          "SELECT 1 FROM t x JOIN t y ON x.a = '%s'",
          "ALTER TABLE t ADD PARTITION (p='%s')",
          "SET hivevar:held='%s'; SELECT ${held}",
          "SET hive.exec.default.partition.name=%s",
          "dfs -mkdir -p /data/%s"
        })
    void aPlaceholderIsAnErrorWhereverItStands(String sql, HiveShell shell) {
      assertThatThrownBy(() -> shell.execute(sql.formatted("${hivevar:x}")))
          .hasMessageContainingAll(
              "${hivevar:x} is not set", "setHiveVarValue", "write $\\{hivevar:x} in the string");
      assertThatThrownBy(() -> shell.execute(file(sql.formatted("${x}"))))
          .hasMessageContainingAll("a.hql:1: The variable ${x} is not set", "skep.asText");
      assertThatThrownBy(() -> shell.execute(file(sql.formatted("{{ params.x }}"))))
          .hasMessageContainingAll(
              "a.hql:1: {{ params.x }} is part of a template", "skep.template");
      assertThatThrownBy(() -> shell.execute(file(sql.formatted("{% if x %}"))))
          .hasMessageStartingWith("a.hql:1: {% if x %} is part of a template");
    }

    @ParameterizedTest
    @ValueSource(
        strings = {
          "{{ '%02d' % hour }}",
          "{{ [a, b] | join }}",
          "{{ 'day_' ~ ds }}",
          "{{ 1 + n }}",
          "{{ ','.join(ids) }}",
          "{# not yet #}",
          "{#-todo-#}"
        })
    void aTemplateIsFoundInEachOfItsForms(String expression, HiveShell shell) {
      assertThatThrownBy(() -> shell.execute(file("SELECT \"" + expression + '"')))
          .hasMessageContaining(expression + " is part of a template");
    }

    @Test
    void anImportNamesItsUnsetVariable(HiveShell shell) {
      assertThatThrownBy(() -> shell.execute("source ${dir}/a.hql"))
          .hasMessageContainingAll("SQL:1: The variable ${dir} in this import", "setHiveVarValue");
    }

    @Test
    void bracesThatAreDataNeedNoWord(HiveShell shell) {
      shell.execute(
          file(
              """
              -- ${a} {{ b }}
              CREATE TABLE u (d STRING COMMENT 'as ${yyyyMMdd} or {{ ds }}') /* ${hivevar:c} */;
              SET hivevar:later=${notYet};
              INSERT INTO u SELECT concat_ws(' ', '{"a":{"b":1}}', '{{a,b},{c}}', '{%id%}', '{#,##0.0#}',
                regexp_replace('a$$', '\\\\${2}|\\\\${1,3}|[${}]', ''),
                regexp_replace('x1', '(?<n>\\\\d)', '${n}'), '$\\{d}', '{\\{ e }}');
              """));
      assertThat(shell.executeQuery("SELECT d FROM u"))
          .containsExactly("{\"a\":{\"b\":1}} {{a,b},{c}} {%id%} {#,##0.0#} a x1 ${d} {{ e }}");
    }

    @Test
    void aSettingListsThePlaceholdersThatAreText(HiveShell shell) {
      shell.execute(
          file("SET skep.asText=user, hivevar:b; SELECT '${user} {{user}} ${hivevar:b}'"));
      assertThatThrownBy(() -> shell.execute(file("SELECT '${other}'")))
          .hasMessageContaining("${other} is not set");
      shell.execute(file("SET skep.asText=*; SELECT '${other}'"));
    }

    @ParameterizedTest
    @ValueSource(
        strings = {
          "SET mapreduce.job.queuename=etl\nINSERT INTO t VALUES ('a', 'b')",
          "SET hive.exec.parallel=true -- fast\nSET hive.cbo.enable=false",
          "SET hivevar:n=1\nSELECT a FROM t LIMIT ${n}",
          "SET hivevar:suffix=\nDROP TABLE t",
          "SET hivevar:mode=update\n\n  DROP TABLE t",
          "SET hivevar:q=SELECT 1\nDROP TABLE t",
          "SET day=2024-01-01 10:00\nsource load.hql",
          "SET mapreduce.job.queuename=etl DROP TABLE t",
          "SET hive.exec.parallel\nDROP TABLE t",
          "SET tez.queue.name=etl DROP TABLE t",
          "SET hivevar:columns=a, p,\nINSERT INTO t VALUES ('a', 'b')",
          "SET day=1\n/* clean up */ DROP TABLE t",
          "SET mapreduce.job.queuename=etl\nINSERT INTO t VALUS (1)",
          "SET hivevar:day=1\nINSERT INTO t VALUS (1)",
          "SET hivevar:day=\nINSERT INTO t VALUS (1)",
          "SET hivevar:separator=,\nCREATE TABLE u (a INT,)",
          "SET hivevar:q=SELECT 1\nDROP TABEL t",
          "SET day=1\nSELECT a, FROM t",
          "  SET dir=/data/\n  UPDATE t a = 1",
          "SET hive.query.tag=x\nINSRT INTO t VALUES ('a', 'b')",
          "SET hivevar:open=(\nDROP TABLE t",
          "SET mapreduce.job.name=load (daily\nINSERT INTO t VALUES ('a', 'b')",
          "RESET\nDROP TABEL t",
          "RESET\nDROP TABLE t",
          "dfs -mkdir -p /data/a\nDROP TABLE t"
        })
    void aCommandMustNotSwallowTheNextStatement(String script, HiveShell shell) {
      assertThatThrownBy(() -> shell.execute(file(script)))
          .hasMessageContaining("at a.hql:1 has no semicolon, and swallows it");
    }

    @Test
    void anApostropheInAValueMustNotHideStatements(HiveShell shell) {
      assertThatThrownBy(() -> shell.execute(file("SET a=Bob's job;\nDROP TABLE t;\nSET b=it's;")))
          .hasMessageStartingWith("a.hql:1: This apostrophe opens a string");
      assertThatThrownBy(() -> shell.execute(file("SET a=5\" nail;\nDROP TABLE t;\nSET b=6\";")))
          .hasMessageStartingWith("a.hql:1: This quote opens a string");
    }

    @ParameterizedTest
    @ValueSource(
        strings = {
          "SET hivevar:day=1 INSERT INTO t VALUS (1)",
          "SET a=x, y DROP TABLE t",
          "SET mapreduce.job.name=daily run INSERT INTO t VALUES ('a', 'b')",
          "SET a=two words SET b=1",
          "RESET SELECT a FROM t",
          "dfs -mkdir /x DROP TABLE t"
        })
    void aSwallowedStatementIsFoundInLinesThatYamlHasJoined(String script, HiveShell shell) {
      shell.execute(file("SET hivevar:q=INSERT INTO t SELECT * FROM t").as(Script.Kind.YAML));

      assertThatThrownBy(() -> shell.execute(file(script).as(Script.Kind.YAML)))
          .hasMessageContaining("has no semicolon, and swallows it");
    }

    @Test
    void aTagIsFoundInAVariableAndBehindAString(HiveShell shell) {
      shell.execute("SET hivevar:day={{ ds }}");
      assertThatThrownBy(() -> shell.execute(file("SELECT '${day}'")))
          .hasMessageContaining("{{ ds }} is part of a template");
      assertThatThrownBy(() -> shell.execute(file("SELECT '{{ \"%s\" % ds }}'")))
          .hasMessageContaining("is part of a template");
    }

    @Test
    void aValueMayRunOverSeveralLines(HiveShell shell) {
      shell.execute(
          file(
              """
              SET mapreduce.job.name=nightly select users;
              SET hivevar:columns=a,
                p;
              SET hivevar:filter=a IN (
                SELECT p FROM t)
                AND p > '';
              SET hivevar:query=
                SELECT ${columns}
                FROM t
                UNION ALL
                SELECT ${later} FROM t;
              SET hivevar:copy=INSERT INTO t
                SELECT * FROM t;
              SET hivevar:later=p, a;
              SET hivevar:names=a,
              load, updated
              FROM t;
              SET hivevar:title=Daily insert into sales;
              SET hivevar:note=A job to
                load the sales;
              SET hivevar:head=INSERT INTO t
              SELECT a, p FROM;
              SET hivevar:change=WHEN MATCHED THEN
              UPDATE SET a = 1;
              """));
      assertThat(shell.executeQuery("${query} WHERE ${filter}")).isEmpty();
    }

    @Test
    void aScriptGoesOnAfterHivesErrorsWhileItAsksTo(HiveShell shell) {
      String script =
          """
          SET hive.cli.errors.ignore=true;
          SELEKT 1;
          USE nope;
          CREATE TABLE made (a INT);
          SET hive.cli.errors.ignore=false;
          USE nope;
          """;
      assertThatThrownBy(() -> shell.execute(file(script))).hasMessageStartingWith("a.hql:6: ");
      assertThat(shell.executeQuery("SHOW TABLES")).contains("made");

      shell.execute("SET hive.cli.errors.ignore=true");
      assertThatThrownBy(() -> shell.query("SELECT * FROM nope")).hasMessageContaining("nope");
      assertThatThrownBy(() -> shell.execute(file("SELECT '${x}'"))).hasMessageContaining("${x}");
    }
  }
}
