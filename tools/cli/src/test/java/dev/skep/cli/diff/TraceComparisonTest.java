package dev.skep.cli.diff;

import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.cli.diff.ObserveJob.Trace;
import dev.skep.cli.diff.TraceComparison.Finding;
import dev.skep.cli.options.ShellOptions;
import dev.skep.cli.suite.TestRef;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** One JVM has one Hive, so the variable v makes two runs differ. LauncherIT has both Hives. */
class TraceComparisonTest {
  private static final AtomicLong READINGS = new AtomicLong(1_000_000);

  @TempDir Path folder;
  private TestRef test;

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

    TraceComparison found = compare();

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
    TraceComparison expected = compare();
    assertThat(expected.fault()).isEmpty();
    assertThat(expected.findings()).isEmpty();
  }

  @Test
  void leavesOutOnlyTheColumnsThatChangeFromRunToRun() throws IOException {
    script("SELECT uuid() AS id, ${v} AS n;", "{t: []}");
    Trace onFour = observe("4", List.of());

    TraceComparison found =
        new TraceComparison(
            observe("3", List.of()),
            onFour,
            TraceComparison.randomColumns(onFour, observe("4", List.of())));

    assertThat(texts(found))
        .singleElement()
        .asString()
        .contains("4 (expected 3)")
        .doesNotContain("id");
    assertThat(found.notes()).singleElement().asString().contains("run to run: id in the result");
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
    Trace old = observe("3", both);
    OldSettings search =
        new OldSettings(with -> new TraceComparison(old, observe("4", with), Map.of()));

    assertThat(new TraceComparison(old, observe("4", List.of()), Map.of()).findings())
        .map(finding -> search.adviceOn(finding).orElse("none"))
        .containsExactly(
            "Hive 4.0 does as 3.1 with " + both.get(0),
            "Hive 4.0 does as 3.1 with " + String.join(" and ", both),
            "none",
            "Hive 4.0 accepts it with " + both.get(1) + ", but its rows then differ");
  }

  private void script(String sql, String expect) throws IOException {
    Files.writeString(folder.resolve("a.hql"), sql);
    String yaml =
        "tests: [{name: t, setup: {sql: CREATE TABLE t (n INT)}, run: a.hql, expect: %s}]";
    Path file = Files.writeString(folder.resolve("a.skep.yaml"), yaml.formatted(expect));
    test = new TestRef(file, "t", null, Set.of(), READINGS.incrementAndGet());
  }

  private TraceComparison compare() {
    return new TraceComparison(observe("3", List.of()), observe("4", List.of()), Map.of());
  }

  private Trace observe(String v, List<String> settings) {
    ShellOptions options = new ShellOptions();
    options.variables.put("v", v);
    return new ObserveJob(test, options, settings).run();
  }

  private static List<String> texts(TraceComparison comparison) {
    return comparison.findings().stream().map(Finding::text).toList();
  }
}
