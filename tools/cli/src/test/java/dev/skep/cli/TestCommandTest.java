package dev.skep.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.skep.internal.hive.HiveVersion;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.xpath.XPathFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.w3c.dom.Document;
import picocli.CommandLine.Help.Ansi;

/** With {@code -j0} the tests run on this JVM's Hive. LauncherIT has those with workers. */
class TestCommandTest extends InFolder {
  private static final String TESTS =
      """
      run: {sql: SELECT 1 + 1 AS n}
      tests:
        - {name: Adds, expect: {rows: [{n: 2}]}}
        - {name: "<odd> & \\x01 @|red name|@", expect: {rows: [{n: 3}]}}
      """;

  @Test
  void printsEachVerdictAndTheDifference() throws IOException {
    Path file = write("a.skep.yaml", TESTS);

    Answer answer = skep("test", "-j0", folder);

    assertThat(answer.exit()).isEqualTo(1);
    assertThat(answer.out().replaceAll("\\d+\\.\\d\\d s", "T"))
        .isEqualToNormalizingNewlines(
            """
            %s
              ok    Adds (T)
              FAIL  <odd> & \1 @|red name|@ (T)
                    %1$s:4: the script's result: 1 row differs
                        | n
                      ~ | 2 (expected 3)

            1 passed, 1 failed in T on Hive %s
            """
                .formatted(file, HiveVersion.installed().release()));
    assertThat(skep(Ansi.ON, new Object[] {"test", "-j0", folder}).out())
        .contains("\033[33m  ~ | 2 (expected 3)\033[0m", "@|red name|@");
  }

  @Test
  void filtersByNameAndSkipsCopies() throws IOException {
    Path file = write("deep/target/a.skep.yml", TESTS);
    write("pom.xml", "");
    write("target/copy.skep.yaml", "broken");
    write(".#lock.skep.yaml", "broken");

    Answer answer = skep("test", "-j0", folder, file, "--filter", "aDD");

    assertThat(answer.exit()).isZero();
    assertThat(answer.out()).contains("1 passed in");
    assertRefused(skep("test", "-j0", folder, "-k", "other"), "none has 'other' in its name");
  }

  @Test
  void runsTheGoodFilesBesideABadOneAndReportsBoth() throws Exception {
    write("a.skep.yaml", "tests: []");
    write("b.skep.yaml", TESTS);
    Path report = folder.resolve("reports/skep.xml");

    Answer answer = skep("test", "-j0", folder, "--junit-xml", report);

    assertThat(answer.exit()).isEqualTo(2);
    assertThat(answer.out()).contains("a.skep.yaml:1: 'tests' is empty", "1 failed, 1 bad file");
    Document xml =
        DocumentBuilderFactory.newDefaultInstance().newDocumentBuilder().parse(report.toFile());
    assertThat(
            XPathFactory.newDefaultInstance()
                .newXPath()
                .evaluate(
                    "concat(/*/@tests, /*/@failures, /*/@errors, //testcase[failure]/@name)", xml))
        .isEqualTo("311<odd> & \\u0001 @|red name|@");
  }

  @Test
  void aRefusedRunLeavesNoEarlierReport() throws IOException {
    for (String command : List.of("test", "check")) {
      Path report = write("report.xml", "<testsuites/>");

      assertThat(skep(command, folder.resolve("gone"), "--junit-xml", report).exit()).isEqualTo(2);
      assertThat(report).isEmptyFile();
    }
    Path other = write("a.hql", "SELECT 1;");
    assertRefused(skep("test", "--junit-xml", other), "ends in .xml");
    assertThat(other).isNotEmptyFile();
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void aLauncherThatEndsBeforeTheCommandStartsLeavesNoEarlierReport() throws Exception {
    Path report = write("my report.xml", "<testsuites/>");
    ProcessBuilder launcher =
        new ProcessBuilder("../../bin/skep", "test", "--junit-xml", report.toString());
    launcher.environment().put("JAVA_HOME", folder.toString());

    assertThat(launcher.start().waitFor()).isEqualTo(2);
    assertThat(report).isEmptyFile();
  }

  @Test
  void dealsEachTestToOneShard() throws IOException {
    write("a.skep.yaml", TESTS);
    write("b.skep.yaml", TESTS.replace("Adds", "Sums").replace("n: 3", "n: 2"));

    assertThat(skep("test", "-j0", folder, "--shard", "1/3").out())
        .contains("Adds", "2 passed in")
        .doesNotContain("Sums");
    assertThat(skep("test", "-j0", folder, "--shard", "2/3").out()).contains("0 passed, 1 failed");
    assertThat(skep("test", "-j0", folder, "--shard", "3/3").out()).contains("Sums", "1 passed in");
    assertThat(skep("test", "-j0", folder, "--shard", "5/5"))
        .isEqualTo(
            new Answer(
                2, "", "This shard has no tests: there are only 4 for 5 shards.%n".formatted()));
  }

  @Test
  void neverRunsATestOnAnotherHiveThanItNames() throws IOException {
    write("a.skep.yaml", "hive: 3.1\n" + TESTS.replace("name: Adds,", "name: Adds, hive: '4.0',"));

    assertThat(skep("test", "-j0", folder).out())
        .contains(
            "ok    Adds",
            "a.skep.yaml:5: the test has 'hive: 3.1', but the class path has Hive 4.0");
    assertRefused(skep("test", "--hive", "3.1"), "dev.skep:skep-hive3");
    assertRefused(skep("test", "--hive", "2"), "Skep runs Hive 3.1, 4.0, 4.1 and 4.2");
  }

  @Test
  void namesNoHiveForATestThatStartedOnNone() throws IOException {
    write("a.skep.yaml", "hive: 3.1\n" + TESTS);
    Path report = folder.resolve("report.xml");

    assertThat(skep("test", "-j0", folder, "--junit-xml", report).out())
        .contains("2 failed")
        .doesNotContain(" s on ");
    assertThat(report).content().doesNotContain("<property");
  }

  @Test
  void refusesBadUsage() throws IOException {
    assertRefused(skep("test", "--shard", "0/2"), "is not I/N");
    assertRefused(skep("test", "--shard", "3/2"), "is not I/N");
    assertRefused(skep("test", "--jobs", "-1"), "0 or more");
    assertRefused(skep(), "Usage: skep");
    assertRefused(skep("tests"), "Did you mean: skep test");
    assertRefused(skep("test", "-j0", folder), "No tests found");
    assertRefused(skep("test", folder.resolve("gone")), "There is no file or folder");
    assertRefused(skep("test", write("a.hql", "")), "no test uses");
    assertRefused(skep("test", "--approve", "--watch"), "do not go together");
    assertRefused(skep("test", "--jar", "gone.jar"), "There is no jar");
    assertRefused(skep("test", "--emulator", "psql"), "Use one of HIVE_CLI");
    assertRefused(skep("test", "--junit-xml", write("a.skep.yaml", TESTS)), "ends in .xml");
  }

  @Test
  void countsSkippedTestsAndKnownFailures() throws IOException {
    write(
        "my.tests/a.skep.yaml",
        """
        run: {sql: SELECT 2 AS n}
        tests:
          - {name: good, expect: {rows: [{n: 2}]}}
          - {name: later, skip: needs a UDF, expect: {rows: []}}
          - {name: wrong rows, knownFailure: off by one, expect: {rows: [{n: 3}]}}
          - {name: wrong SQL, knownFailure: no table, run: {sql: SELECT * FROM t}, expect: {rows: []}}
          - {name: fixed, knownFailure: was slow, expect: {rows: [{n: 2}]}}
          - {name: misspelt, knownFailure: any, given: {gone: []}, expect: {rows: [{n: 3}]}}
        """);
    Path report = folder.resolve("report.xml");

    Answer answer = skep("test", "-j0", folder, "--junit-xml", report);

    assertThat(answer.exit()).isEqualTo(1);
    assertThat(answer.out())
        .contains(
            "skip  later",
            "needs a UDF",
            "known wrong rows",
            "Known failure: off by one",
            "known wrong SQL",
            "FAIL  fixed",
            "remove 'knownFailure'",
            "FAIL  misspelt",
            "1 passed, 2 failed, 2 known failures, 1 skipped in");
    assertThat(report)
        .content()
        .contains(
            "failures=\"1\" errors=\"1\" skipped=\"3\"",
            ".my_tests.a\" file=",
            "<skipped message=\"needs a UDF\">",
            "<property name=\"hive\" value=\"" + HiveVersion.installed().release());
    assertThat(skep("test", "-j0", folder, "-k", "wrong").exit()).isZero();
    assertRefused(skep("test", "-j0", folder, "-k", "later"), "each of them has 'skip'");
  }

  @Test
  void findsAnUnknownTableOrCteBehindAKnownFailureIfNoScriptCouldMakeIt() throws IOException {
    write(
        "a.skep.yaml",
        """
        setup: {sql: CREATE TABLE dst (n INT); CREATE TABLE other (n INT)}
        run: {sql: SELECT nope FROM dst; CREATE TABLE later AS WITH c AS (SELECT 1) SELECT * FROM c}
        tests:
          - name: t
            knownFailure: a bug
            cases:
              - {name: bad table, expect: {dstt: []}}
              - {name: bad CTE, expect: {cte: zz, rows: []}}
              - {name: good tables, expect: {other: [], default.Later: []}}
              - {name: good CTE, expect: {cte: c, rows: []}}
          - name: variable
            knownFailure: a bug
            variables: {t: made}
            run: {sql: "SELECT nope; CREATE TABLE ${t} (n INT)"}
            expect: {made: []}
        """);

    assertThat(skep("test", "-j0", folder).out())
        .containsPattern("FAIL .*bad table")
        .containsPattern("FAIL .*bad CTE")
        .contains("'dstt'", "named 'zz'", "2 failed, 3 known failures");
  }

  @Test
  void findsAMistakeBehindAWrongErrorOrWrongRowsOfAKnownFailure() throws IOException {
    write(
        "a.skep.yaml",
        """
        setup: {sql: CREATE TABLE t (n INT)}
        run: {sql: INSERT INTO t VALUES (1)}
        tests:
          - name: t
            knownFailure: a bug
            cases:
              - {name: bad mock, mock: zz, expect: {t: []}}
              - {name: bad column, expect: [{error: ASSERT_TRUE}, {t: [{m: 1}]}]}
              - {name: bad table, run: {sql: SELECT nope}, expect: [{error: ASSERT_TRUE}, {tt: []}]}
              - {name: good mock, mock: t, expect: {t: []}}
              - {name: good check, expect: [{error: ASSERT_TRUE}, {t: []}]}
              - name: good later table
                mock: later
                run: {sql: SELECT nope; CREATE TABLE later (n INT)}
                expect: [{error: ASSERT_TRUE}, {later: []}]
        """);

    assertThat(skep("test", "-j0", folder).out())
        .doesNotContainPattern("FAIL .*good")
        .contains("mocks 'zz'", "column 'm'", "table 'tt'", "3 failed, 3 known failures");
  }

  @Test
  void showsASubqueryEvenIfItsStatementFails() throws IOException {
    write(
        "a.skep.yaml",
        """
        tests:
          - name: t
            run: {sql: "SELECT gone FROM (SELECT 7 AS n, 'x' AS s) part"}
            expect: {error: Invalid table alias}
        """);

    assertThat(skep("test", "-j0", folder, "--show", "part").out())
        .containsSubsequence("part: 1 row", "n | s", "7 | x");
    assertRefused(skep("test", "-j0", folder, "--show", "other"), "No test could show other");
  }

  @Test
  void saysWhenItShowsASubqueryInPlaceOfATable() throws IOException {
    write(
        "a.skep.yaml",
        """
        setup: {sql: CREATE TABLE o (n INT)}
        run: {sql: INSERT INTO o SELECT n + 1 FROM (SELECT 7 AS n) o}
        tests: [{name: t, expect: {o: [{n: 8}]}}]
        """);

    assertThat(skep("test", "-j0", folder, "--show=o", "--show=default.o").out())
        .containsSubsequence(
            "subquery o (not the table default.o): 1 row", " 7", "default.o: 1 row", " 8");
  }

  @Test
  void showsATableAfterAJobHasFailed() throws IOException {
    write("job.sh", "hive -e 'INSERT INTO t VALUES (1)'; exit 3");
    write(
        "a.skep.yaml",
        """
        setup: {sql: CREATE TABLE t (n INT)}
        tests: [{name: job, run: {shell: job.sh}, expect: {t: []}}]
        """);

    String out = skep("test", "-j0", folder, "--show=t").out();

    assumeTrue(out.contains("exited with 3"), out);
    assertThat(out).contains("t: 1 row");
  }

  @Test
  void approvesTheFailingChecksAndRunsThemAgain() throws IOException {
    String tests =
        """
        run: {sql: "SELECT ${n} AS n, 'x' AS s"}
        variables: {n: 1}
        tests:
          - {name: bug, knownFailure: wrong, expect: {rows: [{n: 9}]}}
          - name: t
            cases:
              - {name: a, expect: {rows: [{n: 5}]}}  # five
              - {name: b, variables: {n: 2}, expect: {rows: [{n: "${n}", s: y}]}}
        """;
    Path file = write("a.skep.yaml", tests);

    Answer answer = skep("test", "-j0", folder, "--approve");

    assertThat(answer.exit()).isZero();
    assertThat(file).hasContent(tests.replace("n: 5", "n: 1").replace("s: y", "s: x"));
    assertThat(answer.out())
        .containsSubsequence(
            "2 failed", "a.skep.yaml:7: approved", "- ", "n: 5", "+ ", "n: 1", "2 passed");
  }

  @Test
  void approvesNothingAfterAnErrorThatTheTestDoesNotExpect() throws IOException {
    String tests =
        """
        setup: {sql: CREATE TABLE t (a INT)}
        tests:
          - name: ignored
            run: {sql: SET hive.cli.errors.ignore=true; INSERT INTO t SELECT nope; SELECT 1}
            expect: {t: [{a: 1}]}
          - name: expected
            run: {sql: SELECT * FROM gone}
            expect: [{error: Table not found}, {table: t, rows: [{a: 2}]}]
          - name: ignored in the setup
            setup: {sql: SET hive.cli.errors.ignore=true; CREATE TABLE u (a INT); INSERT INTO u SELECT nope}
            run: {sql: SELECT * FROM u}
            expect: {rows: [{a: 3}]}
        """;
    Path file = write("a.skep.yaml", tests);

    Answer answer = skep("test", "-j0", folder, "--approve");

    assertThat(answer.exit()).isEqualTo(1);
    assertThat(file).hasContent(tests.replace("[{a: 2}]", "[]"));
    assertThat(answer.out())
        .containsSubsequence(
            "a.skep.yaml:5: not approved, as the statement at ",
            "a.skep.yaml:4 failed, and the script went on",
            "a.skep.yaml:12: not approved, as the statement at ",
            "a.skep.yaml:10 failed, and the script went on");
  }

  @Test
  void runsTheTestsThatAScriptOrACommitAffects() throws Exception {
    write("skep.yaml", "schema: ddl\nvariables: {n: 1}");
    write("ddl/t.hql", "CREATE TABLE shop.t (n INT);");
    Path a = write("etl/a.hql", "SELECT ${n} AS n;");
    write("etl/b.hql", "SELECT * FROM shop.t;");
    Path untested = write("etl/c.hql", "SELECT 3;");
    write(
        "tests/t.skep.yaml",
        """
        tests:
          - {name: of a, run: ../etl/a.hql, expect: {rows: [{n: 1}]}}
          - {name: of b, run: ../etl/b.hql, expect: {rows: []}}
        """);
    commitAll();

    assertThat(skep("test", "-j0", a).out()).contains("of a", "1 passed in");
    assertThat(skep("test", "-j0", a, "--hivevar", "n=2").out()).contains("1 failed");
    assertRefused(skep("test", "-j0", untested), "no test uses");
    assertThat(skep("test", "-j0", a, untested).err().lines())
        .containsExactly("No test uses " + untested + ".");
    assertRefused(skep("test", "-j0", a, "-k", "of b"), "none that uses these files has 'of b'");
    assertThat(skep("test", "-j0", untested, "--allow-no-tests").exit()).isZero();
    assertThat(skep("test", "-j0", folder, "--since", "HEAD"))
        .isEqualTo(
            new Answer(0, "", "No test ran: the changes affect none of the 2.%n".formatted()));
    assertRefused(skep("test", "-j0", folder, "--since", "HEAD", "-k", "typo"), "none has 'typo'");
    assertRefused(skep("test", "-j0", folder, "--since", "gone"), "Git cannot compare with 'gone'");
    write("etl/b.hql", "SELECT n FROM shop.t;");
    assertThat(skep("test", "-j0", folder, "--since", "HEAD").out())
        .contains("of b", "1 passed in");
    write("ddl/new.hql", "CREATE TABLE u (n INT);");
    assertThat(skep("test", "-j0", folder, "--since", "HEAD").out()).contains("2 passed in");
  }

  @Test
  void anyChangeAffectsATestWhoseScriptGitIgnores() throws Exception {
    write(".gitignore", "built/");
    write("a.template", "SELECT 1 AS n;");
    write("built/a.hql", "SELECT 1 AS n;");
    write(
        "t.skep.yaml",
        """
        tests:
          - {name: built, run: built/a.hql, expect: {rows: [{n: 1}]}}
          - {name: other, expect: {query: SELECT 2 AS n, rows: [{n: 2}]}}
        """);
    commitAll();
    write("a.template", "SELECT 3 AS n;");
    write("built/a.hql", "SELECT 3 AS n;");

    assertThat(skep("test", "-j0", folder, "--since", "HEAD").out()).contains("0 passed, 1 failed");
  }

  private void commitAll() throws Exception {
    git("init", "-q");
    git("add", ".");
    git(
        "-c",
        "user.name=test",
        "-c",
        "user.email=test@example.org",
        "-c",
        "commit.gpgsign=false",
        "commit",
        "-qm",
        "first");
  }

  private void git(String... arguments) throws Exception {
    ProcessBuilder git = new ProcessBuilder("git").directory(folder.toFile());
    git.command().addAll(List.of(arguments));
    assertThat(git.start().waitFor()).isZero();
  }

  private static void assertRefused(Answer answer, String reason) {
    assertThat(answer.err()).contains(reason);
    assertThat(answer.exit()).isEqualTo(2);
  }

  @Test
  void coverageNamesTheGapsAndCanFailTheRun() throws IOException {
    write("big.hql", "SELECT * FROM t WHERE n > 1;");
    write(
        "big.skep.yaml",
        """
        tests:
          - name: big
            setup: {sql: CREATE TABLE t (n INT)}
            given: {t: [{n: 2}, {n: 1}]}
            run: big.hql
            expect: {rows: [{n: 2}]}
        """);
    Path report = folder.resolve("report");

    Answer answer = skep("test", folder, "-j0", "--coverage", report, "--min-coverage", "75.1");

    assertThat(answer.exit()).isEqualTo(1);
    assertThat(answer.out())
        .contains(
            "big.hql:1:23: no test makes `n > 1` NULL",
            "The coverage of 75.0% is below the minimum of 75.1%.");
    assertThat(report.resolve("lcov.info")).content().contains("BRH:2");
    assertThat(skep("test", folder, "-j0", "--coverage", report, "--min-coverage", "75%").exit())
        .isZero();
    assertThat(skep("test", folder, "--min-coverage", "75").exit()).isEqualTo(2);
  }

  @Test
  void showingAViewChangesNeitherTheCoverageNorAVariedRun() throws IOException {
    write("v.hql", "CREATE VIEW v AS WITH c AS (SELECT * FROM t WHERE n > 1) SELECT * FROM c;");
    write(
        "a.skep.yaml",
        """
        setup: {sql: CREATE TABLE t (n INT)}
        given: {t: [{n: 1}, {n: 2}, {n: null}]}
        tests: [{name: t, run: v.hql, expect: {query: SELECT 1 AS n, rows: [{n: 1}]}}]
        """);
    String coverage = "--coverage=" + folder.resolve("report");

    assertThat(
            skep("test", folder, "-j0", coverage, "--min-coverage=100", "--show=v", "--show=c")
                .out())
        .contains("v: 1 row", "c: 1 row", "The coverage of 25.0% is below");
    Answer varied = skep("test", folder, "-j0", "--vary", "--show=v", "--show=c");
    assertThat(varied.exit()).as(varied.out()).isZero();
  }

  @Test
  void aKnownFailureCoversNothing() throws IOException {
    write("a.hql", "SELECT 1 AS n;");
    write("a.skep.yaml", "tests: [{name: t, knownFailure: a bug, run: a.hql, expect: {rows: []}}]");

    Answer answer =
        skep("test", folder, "-j0", "--coverage", folder.resolve("report"), "--min-coverage", "1");

    assertThat(answer.out()).contains("1 known failure", "The coverage of 0.0% is below");
    assertThat(answer.exit()).isEqualTo(1);
  }
}
