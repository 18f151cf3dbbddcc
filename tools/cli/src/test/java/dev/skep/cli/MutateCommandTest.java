package dev.skep.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.skep.internal.hive.HiveVersion;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;

class MutateCommandTest extends InFolder {
  private static final String TEST =
      """
      tests:
        - name: </script><b>big
          setup: {sql: CREATE TABLE t (n INT)}
          given: {t: [{n: 5}, {n: 0}]}
          run: big.hql
          expect: {cte: big, rows: [{n: %s}]}
      """;
  private static final String SCRIPT =
      """
      WITH big AS (SELECT n FROM t
        WHERE n > 1) -- skep:harmless(literal) </script><img src=x>
      SELECT * FROM big%s;
      """;

  private Answer mutate(Object... more) {
    List<Object> arguments =
        new ArrayList<>(List.of("mutate", folder, "-j0", "--report", folder.resolve("out")));
    arguments.addAll(List.of(more));
    return skep(arguments.toArray());
  }

  @Test
  void showsTheSurvivorsAndWritesAReportInWhichTextStaysText() throws IOException {
    write("big.hql", SCRIPT.formatted(""));
    write("big.skep.yaml", TEST.formatted(5));
    write("unrun.hql", "SELECT DISTINCT n FROM t;");

    Answer answer = mutate("--min-score", "51");

    assertThat(answer.out())
        .contains(
            """
            big.hql:2:11: no test notices this (bound)
              - WHERE n > 1) -- skep:harmless(literal) </script><img src=x>
              + WHERE n >= 1) -- skep:harmless(literal) </script><img src=x>
            """,
            "unrun.hql: no test runs this script",
            "2 killed, 2 missed",
            "Run on Hive " + HiveVersion.installed().release(),
            "The score of 50.0% is below the minimum of 51%.");
    assertThat(answer.exit()).isEqualTo(1);
    JsonNode report = new ObjectMapper().readTree(folder.resolve("out/mutation.json").toFile());
    assertThat(report.findValuesAsText("status"))
        .containsExactly("Killed", "Survived", "Killed", "Ignored", "NoCoverage");
    assertThat(report.findValues("location").get(1).get("end").get("column").asInt()).isEqualTo(12);
    assertThat(folder.resolve("out/mutation.html")).content().doesNotContain("<img", "<b>", "http");
  }

  @Test
  void sqlThatNoTestComesToIsMissedInBothReports() throws IOException {
    write("a.hql", "SELECT assert_true(false\n{% if full %}\nOR true\n{% endif %});\nSELECT 2;");
    write("b.hql", "SELECT DISTINCT n FROM ${db}.t;\nSELECT {{ n }};");
    write(
        "a.skep.yaml",
        """
        template: jinja
        variables: {full: false}
        tests: [{name: stops, run: a.hql, expect: {error: ASSERT_TRUE}}]
        """);

    assertThat(mutate().out())
        .contains(
            "a.hql:2:1: no test renders this branch of the template",
            "a.hql:5:1: no test runs this statement",
            "b.hql: no test runs this script",
            "0 killed, 4 missed");
    assertThat(skep("test", "-j0", folder, "--coverage", folder.resolve("out")).out())
        .contains("a.hql:2:1: no test renders `{% if full %}`");
    assertThat(folder.resolve("out/lcov.info"))
        .content()
        .contains("DA:1,1\nDA:2,0\nDA:3,0\nDA:4,1");
  }

  @Test
  void anArmOfACaseInGroupByThatNoRowTakesIsMissed() throws IOException {
    write(
        "a.hql",
        """
        SELECT if(n > 10, 'large', 'small') AS size FROM (SELECT explode(array(1)) AS n) t
        GROUP BY if(n > 10, 'large', 'small');
        """);
    write("a.skep.yaml", "tests: [{name: a, run: a.hql, expect: {rows: [{size: small}]}}]");

    assertThat(mutate().out())
        .contains("a.hql:1:19: no test notices this (literal)")
        .doesNotContain("a.hql:2:", "not compiled");
  }

  @Test
  void anArmOfAPlainMergeThatNoRowTakesIsMissed() throws IOException {
    write(
        "a.hql",
        """
        MERGE INTO stock s USING delivery d ON s.item = d.item
        WHEN MATCHED THEN UPDATE SET units = d.units
        WHEN NOT MATCHED THEN INSERT VALUES (d.item, d.units);
        """);
    write(
        "a.skep.yaml",
        """
        setup:
          sql: |
            CREATE TABLE stock (item INT, units INT) STORED AS ORC TBLPROPERTIES ('transactional'='true');
            CREATE TABLE delivery (item INT, units INT);
        tests:
          - {name: a, given: {delivery: [{item: 1, units: 2}]}, run: a.hql, expect: {stock: [{item: 1, units: 2}]}}
        """);

    assertThat(mutate().out()).contains("a.hql:2:6: no test notices this", "1 killed, 1 missed");
  }

  @Test
  void aStatementIsMutatedInEachFileThatATemplateTakesItFrom() throws IOException {
    write("head.sql", "SELECT 1 AS n");
    write("a.hql", "{% include 'head.sql' %}\nLIMIT 5");
    write(
        "a.skep.yaml", "template: jinja\ntests: [{name: a, run: a.hql, expect: {rows: [{n: 1}]}}]");

    assertThat(mutate().out()).contains("a.hql:2:7: no test notices this", "1 killed, 1 missed");
  }

  @Test
  void theTestsMustPassFirst() throws IOException {
    write("big.hql", SCRIPT.formatted(""));
    write("big.skep.yaml", TEST.formatted(6));

    Answer answer = mutate();

    assertThat(answer.out()).contains("FAIL", "The tests must pass before");
    assertThat(answer.exit()).isEqualTo(1);
    assertThat(folder.resolve("out")).isEmptyDirectory();
  }

  @Test
  void aRunInWhichNoMutantCountsDoesNotPass() throws IOException {
    write("a.skep.yaml", "tests: [{name: a, run: {sql: SELECT 1 AS n}, expect: {rows: [{n: 1}]}}]");

    Answer answer = mutate();

    assertThat(answer.out()).contains("No mutant counts");
    assertThat(answer.exit()).isEqualTo(1);
  }

  @Test
  void aUsersOwnFileIsNotReplacedByAReport() throws IOException {
    write("big.hql", SCRIPT.formatted(""));
    write("big.skep.yaml", TEST.formatted(5));
    Path own = write("out/mutation.html", "mine");

    Answer answer = mutate();

    assertThat(answer.err()).contains("Skep did not write its mutation.html");
    assertThat(answer.exit()).isEqualTo(2);
    assertThat(own).hasContent("mine");
  }

  @Test
  void theProjectFileDecidesWhatCounts() throws IOException {
    write(
        "skep.yaml",
        """
        schema: ddl/*.hql
        scripts: etl/*.hql
        ignore: [etl/old.hql, {files: etl/a.hql, names: [bound, literal, "null"]}]
        """);
    write("ddl/t.hql", "CREATE TABLE t (n INT); CREATE VIEW v AS SELECT n FROM t WHERE n < 9;");
    write("etl/a.hql", "source ../lib/imported.hql;\nSELECT n FROM v WHERE n > 1;");
    write("lib/imported.hql", "SET hivevar:a=1;");
    write("etl/old.hql", "SELECT 1;");
    write("etl/new.hql", "SELECT n FROM t;");
    write("tests/helper.hql", "SELECT 1;");
    write("scratch.hql", "SELECT 1;");
    write(
        "tests/a.skep.yaml",
        """
        tests:
          - {name: a, given: {t: [{n: 5}, {n: 0}]}, run: [helper.hql, ../etl/a.hql], expect: {rows: [{n: 5}]}}
        """);

    Answer coverage =
        skep("test", "-j0", folder.resolve("tests"), "--coverage", folder.resolve("out"));
    assertThat(coverage.out())
        .contains("etl/new.hql: no test runs this script", "lib/imported.hql", "83.3%")
        .doesNotContain("t.hql", "old.hql", "helper.hql", "scratch.hql");
    assertThat(mutate().out())
        .contains("etl/new.hql: no test runs this script", "2 killed, 1 missed")
        .doesNotContain("t.hql", "old.hql", "helper.hql", "scratch.hql");
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void bothReachTheFilesThatAListedJobRuns() throws IOException {
    write("skep.yaml", "scripts: [{shell: job.sh}]");
    write("job.sh", "step=fill\nhive -f $step.hql");
    write("fill.hql", "CREATE TABLE t AS SELECT 7 AS n;");
    write("a.skep.yaml", "tests: [{name: a, run: {shell: job.sh}, expect: {t: [{n: 7}]}}]");

    assertThat(skep("test", "-j0", folder, "--coverage", folder.resolve("out")).out())
        .containsPattern("fill.hql +1/1");
    assertThat(mutate().out()).contains("1 killed, 0 missed");
  }

  @Test
  void sinceMutatesChangedLinesAndWhatChangedTestsReach() throws Exception {
    String script = "SET hivevar:a=1;\nSELECT n,\n  7 AS m\nFROM (SELECT ${a} AS n) s\nLIMIT 3;";
    String test = "tests: [{name: a, run: a.hql, expect: {rows: [{n: 1}]}}]";
    write("a.hql", script);
    write("a.skep.yaml", test);
    write("b.hql", "SELECT 1 AS n");
    write("b.skep.yaml", test.replace("a.hql", "b.hql"));
    git("init");
    git("add", ".");
    git(
        "-c",
        "user.name=a",
        "-c",
        "user.email=a@example.com",
        "-c",
        "commit.gpgsign=false",
        "commit",
        "-m",
        "first");

    write("a.hql", "-- A note.\n" + script);
    assertThat(mutate("--since", "HEAD", "--min-score", "100").exit()).isZero();
    write("a.hql", script.replace("3", "4"));
    assertThat(mutate("--since", "HEAD").out()).contains("a.hql:5:7:", "0 killed, 1 missed");
    write("a.hql", script.replace("a=1", "a=0+1"));
    assertThat(mutate("--since", "HEAD").out()).contains("0 killed, 2 missed");
    write("a.hql", script);
    write("a.skep.yaml", test.replace("n: 1", "m: 7"));
    assertThat(mutate("--since", "HEAD").out()).contains("1 killed, 1 missed");
    Files.delete(folder.resolve("a.skep.yaml"));
    assertThat(mutate("--since", "HEAD").out())
        .contains("a.hql: no test runs", "0 killed, 2 missed");
    assertThat(mutate("--since", "nowhere").err()).contains("cannot compare with 'nowhere'");
  }

  private void git(String... arguments) throws Exception {
    List<String> command = Stream.concat(Stream.of("git"), Stream.of(arguments)).toList();
    assertThat(new ProcessBuilder(command).directory(folder.toFile()).start().waitFor()).isZero();
  }
}
