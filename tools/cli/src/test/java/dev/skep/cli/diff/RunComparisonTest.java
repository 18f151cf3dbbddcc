package dev.skep.cli.diff;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.cli.diff.Conclusion.Verdict;
import dev.skep.cli.options.ShellOptions;
import dev.skep.internal.hive.HiveVersion;
import dev.skep.vary.runs.RunComparison;
import dev.skep.vary.runs.RunComparison.Finding;
import dev.skep.vary.runs.RunComparison.Side;
import dev.skep.vary.runs.RunRecord;
import dev.skep.yaml.internal.format.TestReader;
import dev.skep.yaml.internal.format.YamlTest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** One JVM has one Hive, so the variable v makes two runs differ. LauncherIT has both Hives. */
class RunComparisonTest {

  @TempDir Path folder;
  private TestSource test;

  @Test
  void findsEachTableFolderAndResultThatDiffersAtItsLineAndOnce() throws IOException {
    script(
        """
        CREATE TEMPORARY TABLE gone AS SELECT ${v} AS n;
        DROP TABLE gone;
        CREATE TABLE kept AS SELECT 'a' AS k, cast(1 AS DECIMAL(5,${v})) AS d;
        FROM kept INSERT OVERWRITE DIRECTORY '/out' SELECT k, ${v} AS n INSERT INTO t SELECT 0;
        SELECT explode(array(3, 4)) AS n ORDER BY n * (${v} - 3.5);
        SELECT explode(array(${v}, 7 - ${v})) AS n;
        DESCRIBE FORMATTED kept;
        """,
        "{t: []}");

    assertThat(texts(compare()))
        .satisfiesExactly(
            it -> assertThat(it).contains("a.hql:1: default.gone: 1 row differs", "4 (expected 3)"),
            it -> assertThat(it).contains("a.hql:3:", "is d decimal(5,4)", "1.0000", "(expected "),
            it -> assertThat(it).contains("a.hql:4: the folder /out: 1 row differs"),
            it ->
                assertThat(it).contains("a.hql:5: the result: all 2 rows match, but their order"));
  }

  @Test
  void goesOnAfterAStatementThatOnlyOneAccepts() throws IOException {
    script(
        "SELECT c3 FROM (SELECT 1 c${v}) s;\nSELECT c4 FROM (SELECT 1 c${v}) s;\nBAD;", "{t: []}");

    RunComparison found = compare();

    assertThat(texts(found))
        .satisfiesExactly(
            it -> assertThat(it).contains("a.hql:1: only Hive 3.1 accepts the statement", "'c3'"),
            it -> assertThat(it).contains("a.hql:2: only Hive 4.0 accepts the statement", "'c4'"));
    assertThat(found.fault()).isEmpty();
  }

  @Test
  void takesAFailureOnBothForAFaultUnlessTheTestExpectsIt() throws IOException {
    script("SELECT * FROM missing;\nSELECT ${v};", "{t: []}");
    assertThat(compare().fault().orElseThrow()).contains("a.hql:1:", "missing");

    script("SELECT * FROM missing;\nSELECT ${v};", "{error: not found}");
    RunComparison expected = compare();
    assertThat(expected.fault()).isEmpty();
    assertThat(expected.findings()).isEmpty();
  }

  @Test
  void holdsAnExpectedErrorToItsText() throws IOException {
    script("SELECT nope;", "{error: ASSERT_TRUE}");
    assertThat(Verdict.of(compare())).isEqualTo(Verdict.BAD);

    script("SELECT assert_true(c3 > 5) FROM (SELECT 1 c${v}) s;", "{error: ASSERT_TRUE}");
    assertThat(texts(compare()))
        .singleElement()
        .asString()
        .contains("a.hql:1: only Hive 3.1 gives the expected error", "'c3'");
  }

  @Test
  void comparesACheckedCteAndACheckQuery() throws IOException {
    script("WITH a AS (SELECT ${v} n) SELECT count(*) FROM a;", "{cte: a, rows: [{n: 3}]}");
    assertThat(texts(compare()))
        .singleElement()
        .asString()
        .contains("checked CTE", "4 (expected 3)");

    script("SELECT 1;", "{query: 'SELECT ${v} n', rows: [{n: 3}]}");
    assertThat(texts(compare())).singleElement().asString().contains("the query: 1 row differs");
  }

  @Test
  void leavesOutOnlyWhatChangesFromRunToRun() throws IOException {
    String rows = " FROM (SELECT posexplode(split(space(40), ' ')) AS (p, x)) s";
    script(
        """
        SELECT if(p = 0, uuid(), if(p = 1, '${v}', 'same')) AS id %s;
        SELECT p, if(p = 1, ${v}, 0) AS n %1$s ORDER BY rand();
        SELECT p, uuid() AS id, rand() < 0.5 AS coin %1$s;
        SELECT if(${v} = 3, uuid(), NULL) AS id;
        """
            .formatted(rows),
        "{t: []}");

    RunComparison found = compare();

    assertThat(texts(found))
        .satisfiesExactly(
            it -> assertThat(it).contains("a.hql:1:", "| 3", "| 4", "40 match"),
            it -> assertThat(it).contains("a.hql:2:", "40 match"),
            it -> assertThat(it).contains("a.hql:4:", "NULL (expected (random))"));
    assertThat(String.join("\n", found.notes()))
        .contains("1 value of id in", "the order of the rows in", "41 values of id, coin in");
  }

  @Test
  void neverCallsRunsTheSameOfWhichNothingWasCompared() throws IOException {
    for (String sql :
        List.of(
            "SELECT * FROM t", "SELECT uuid()", "SHOW TABLES", "INSERT INTO t SELECT * FROM t")) {
      script(sql, "{t: []}");
      assertThat(Verdict.of(compare())).as(sql).isEqualTo(Verdict.NOT_COMPARED);
    }
    script("INSERT INTO t VALUES (1)", "{t: []}");
    assertThat(Verdict.of(compare())).isEqualTo(Verdict.SAME);
  }

  @Test
  void comparesACheckedResultOfAnyStatementOnce() throws IOException {
    for (String sql :
        List.of(
            "SET hivevar:v; dfs -mkdir /made;",
            "SHOW FUNCTIONS LIKE 'sha${v}|md${v}|base6${v}';",
            "CREATE TABLE z (c${v} INT); SHOW COLUMNS IN z; DROP TABLE z;",
            "SELECT ${v};")) {
      script(sql, "[{rows: []}]");
      assertThat(texts(compare())).as(sql).singleElement().asString().contains("result: 1 row");
    }
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void comparesWhatTheTestChecksOfAJob() throws IOException {
    String printsV = "echo $v; echo same $v >&2";
    job(printsV, "{stdout: x, stderr: {contains: same}}");
    assertThat(texts(compare()))
        .singleElement()
        .asString()
        .contains("the job's stdout", "| 4", "3");

    job(printsV, "{stderr: {contains: same 3}}");
    assertThat(texts(compare())).singleElement().asString().contains("the job's stderr", "false");

    job("exit $v", "{exitCode: 3}");
    assertThat(texts(compare())).first().asString().contains("exit code", "4 (expected 3)");
  }

  @Test
  void takesAnExpectationThatNeitherRunCanMeetForAFault() throws IOException {
    Map<String, String> faults =
        Map.of(
            "{error: ASSERT_TRUE}", "expected an error with 'ASSERT_TRUE'",
            "{nosuch: []}", "nosuch",
            "{cte: nosuch, rows: []}", "named 'nosuch'",
            "[{rows: []}]", "no statement under 'run' returns rows");
    for (var fault : faults.entrySet()) {
      script("INSERT INTO t VALUES (1)", fault.getKey());
      assertThat(compare().fault().orElse("none")).contains(fault.getValue());
    }

    read("knownFailure: it accepts the row, run: a.hql, expect: {error: ASSERT_TRUE}");
    assertThat(Verdict.of(compare())).isEqualTo(Verdict.SAME);
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void requiresTheExpectedExitCodeOnlyOnTheTestsOwnRows() throws IOException {
    job("exit 5", "{exitCode: 5}");
    assertThat(Verdict.of(compare())).isEqualTo(Verdict.SAME);

    job("exit 0", "{exitCode: 5}");
    assertThat(compare().fault().orElseThrow()).contains("exit code 5", "exited with 0");

    test = test.with(GivenTables.NONE);
    assertThat(Verdict.of(compare())).isEqualTo(Verdict.NOT_COMPARED);
  }

  @Test
  void doesNotTakeTheRowsOfACheckForRowsThatCameThroughTheScripts() throws IOException {
    String dropsAll =
        "CREATE TABLE o AS SELECT * FROM t WHERE n > 5; INSERT INTO t SELECT * FROM o";
    for (String keys :
        List.of(
            "expect: {query: SELECT count(*) n FROM o, rows: [{n: 0}]}",
            "given: {t: [{n: 1}]}, expect: {query: SELECT n FROM t, rows: [{n: 1}]}",
            "setup: {sql: INSERT INTO t VALUES (1)}, expect: {t: [{n: 1}]}")) {
      read("run: {sql: '%s'}, %s".formatted(dropsAll, keys));
      assertThat(Verdict.of(compare())).as(keys).isEqualTo(Verdict.NOT_COMPARED);
    }
  }

  @Test
  void countsACheckOfWhatTheScriptsDefineOrMove() throws IOException {
    for (String keys :
        List.of(
            "expect: {query: SELECT 1 n, rows: [{n: 1}]}",
            "run: {sql: CREATE TEMPORARY MACRO one() 1}, expect: {query: SELECT one() n, rows: [{n: 1}]}",
            "given: {t: [{n: 1}]}, run: {sql: ALTER TABLE t RENAME TO o}, expect: {o: [{n: 1}]}")) {
      read(keys);
      assertThat(Verdict.of(compare())).as(keys).isEqualTo(Verdict.SAME);
    }
  }

  @Test
  void namesTheFewestSettingsThatItHasSeenToWork() throws IOException {
    script(
        """
        SELECT date_format('2021-01-03', 'u');
        SELECT date_format('2021-01-03', 'u'), cast(timestamp'2020-01-01 00:00:01' AS BIGINT) > 0;
        SELECT ${v};
        SELECT ${v}, cast(timestamp'2020-01-01 00:00:01' AS BIGINT);
        """,
        "{t: []}");
    List<String> both =
        List.of("hive.datetime.formatter=SIMPLE", "hive.strict.timestamp.conversion=false");
    Side old = new Side("Hive 3.1", observe("3", both));
    OldSettings search =
        new OldSettings(with -> RunComparison.exact(old, new Side("Hive 4.0", observe("4", with))));

    assertThat(RunComparison.exact(old, new Side("Hive 4.0", observe("4", List.of()))).findings())
        .map(
            finding ->
                search
                    .adviceOn(finding, HiveVersion.named("3.1"), HiveVersion.named("4.0"))
                    .orElse("none"))
        .containsExactly(
            "Hive 4.0 does as 3.1 with " + both.get(0),
            "Hive 4.0 does as 3.1 with " + String.join(" and ", both),
            "none",
            "Hive 4.0 accepts it with " + both.get(1) + ", but its rows then differ");
  }

  private void script(String sql, String expect) throws IOException {
    Files.writeString(folder.resolve("a.hql"), sql);
    read("run: a.hql, expect: " + expect);
  }

  /** The job has the variable v too. */
  private void job(String commands, String expect) throws IOException {
    Files.writeString(
        folder.resolve("a.sh"),
        "#!/bin/bash\nv=$(hive -S -e 'SET job.v' | cut -d= -f2)\n" + commands);
    read("run: {shell: a.sh}, expect: " + expect);
  }

  private void read(String keys) throws IOException {
    String yaml =
        """
        setup: {sql: "CREATE TABLE t (n INT)"}
        tests: [{name: t, %s}]
        """;
    Path file = Files.writeString(folder.resolve("a.skep.yaml"), yaml.formatted(keys));
    YamlTest read = TestReader.read(file, named -> {}).get(0);
    test = () -> read;
  }

  private RunComparison compare() {
    return RunComparison.exact(side("Hive 3.1", "3"), side("Hive 4.0", "4"));
  }

  private Side side(String name, String v) {
    return new Side(name, observe(v, List.of()), observe(v, List.of()));
  }

  private RunRecord observe(String v, List<String> settings) {
    ShellOptions options = new ShellOptions();
    options.variables.put("v", v);
    Map<String, String> defaults = new HashMap<>(Map.of("job.v", v));
    settings.stream().map(one -> one.split("=", 2)).forEach(one -> defaults.put(one[0], one[1]));
    return RecordedTest.whole(test, RecordedTest.builder(options, defaults), List.of());
  }

  private static List<String> texts(RunComparison comparison) {
    assertThat(comparison.fault()).isEmpty();
    return comparison.findings().stream().map(Finding::text).toList();
  }
}
