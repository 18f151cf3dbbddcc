package dev.skep.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.xpath.XPathFactory;
import org.junit.jupiter.api.Test;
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

            1 passed, 1 failed in T
            """
                .formatted(file));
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
                0, "", "This shard has no tests: there are only 4 for 5 shards.%n".formatted()));
  }

  @Test
  void neverRunsATestOnAnotherHiveThanItNames() throws IOException {
    write("a.skep.yaml", "hive: 3.1\n" + TESTS.replace("name: Adds,", "name: Adds, hive: '4.0',"));

    assertThat(skep("test", "-j0", folder).out())
        .contains(
            "ok    Adds",
            "a.skep.yaml:5: the test has 'hive: 3.1', but the class path has Hive 4.0");
    assertRefused(skep("test", "--hive", "3.1"), "depend on dev.skep:skep-cli-hive3");
    assertRefused(skep("test", "--hive", "2"), "Skep runs Hive 3.1 and 4.0");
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
    assertRefused(skep("test", write("a.hql", "")), "is not a test file");
    assertRefused(skep("test", "--jar", "gone.jar"), "There is no jar");
    assertRefused(skep("test", "--emulator", "psql"), "Use one of HIVE_CLI");
    assertRefused(skep("test", "--junit-xml", write("a.skep.yaml", TESTS)), "ends in .xml");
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
}
