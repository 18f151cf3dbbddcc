package dev.skep.yaml.internal.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.skep.internal.hive.HiveVersion;
import dev.skep.script.Script;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProjectTest {
  private static final String ONE_TEST = "tests: [{name: t, run: {sql: x}, expect: {t: []}}]";

  @TempDir Path folder;

  @Test
  void givesItsDefaultsToTheTestsBelowIt() throws IOException {
    write("etl/a.hql", "SELECT 1");
    write(
        "skep.yaml",
        "hive: 3.1\nsetup: etl/a.hql\nvariables: {a: project, b: project}\nclock: 2024-03-01\nvary: true");
    Path file =
        write("tests/deep/t.skep.yaml", "variables: {b: file}\nsetup: {sql: second}\n" + ONE_TEST);

    YamlTest test = TestReader.read(file, named -> {}).get(0);

    assertThat(test.hive()).isEqualTo(HiveVersion.named("3.1"));
    assertThat(test.setup()).extracting(Script::text).containsExactly("SELECT 1", "second");
    assertThat(test.variables().texts()).isEqualTo(Map.of("a", "project", "b", "file"));
    assertThat(test.settings()).isEqualTo(Map.of("skep.clock", "2024-03-01", "skep.vary", "true"));
    assertThat(test.cwd()).isEqualTo(file.getParent());
    assertThat(test.project().testOf(Script.of("s", "x")).cwd()).isEqualTo(folder);
  }

  @Test
  void givesWayToTheCommandLine() throws IOException {
    write("skep.yaml", "hive: 3.1\nvariables: {a: 1, b: 2}\nsettings: {k: v}");
    Overrides given = new Overrides(true, false, Set.of("a"), Set.of("k"));

    YamlTest test = new Projects(given, named -> {}).of(folder).testOf(Script.of("s", "x"));

    assertThat(test.hive()).isNull();
    assertThat(test.variables().texts()).containsOnlyKeys("b");
    assertThat(test.settings()).isEmpty();
  }

  @Test
  void isNotLookedForAboveTheRepository() throws IOException {
    write("skep.yaml", "");
    write("inner/.git", "");

    assertThat(new Projects().of(folder.resolve("other")).file())
        .contains(folder.resolve("skep.yaml"));
    assertThat(new Projects().of(folder.resolve("inner/a")).file()).isEmpty();
  }

  @Test
  void findsScriptsAndIgnoresFilesAndNames() throws IOException {
    for (String name :
        List.of(
            "sql/a.hql",
            "sql/ddl/t.hql",
            "sql/ddl/README",
            "sql/x/b.hql",
            "sql/old/c.hql",
            "job.sh")) {
      write(name, "");
    }
    write(
        "skep.yaml",
        """
        schema: sql/ddl/*
        scripts: ["sql/**/*.{hql,sql}", {shell: job.sh, args: [2024-03-01], standIns: {mail: exit 0}}]
        ignore: ["*/old", {files: sql/x, names: [tie]}]
        """);

    Project project = new Projects().of(folder);

    assertThat(project.schema())
        .extracting(Script::file)
        .containsExactly(folder.resolve("sql/ddl/t.hql"));
    assertThat(project.scripts())
        .containsExactly(folder.resolve("sql/a.hql"), folder.resolve("sql/x/b.hql"));
    assertThat(project.jobs().get(0).args()).containsExactly("2024-03-01");
    assertThat(project.jobs().get(0).standIns()).isEqualTo(Map.of("mail", "exit 0"));
    assertThat(project.ignores(folder.resolve("sql/old/c.hql"), "any")).isTrue();
    assertThat(project.ignores(folder.resolve("sql/x/b.hql"))).isFalse();
    assertThat(project.ignores(folder.resolve("sql/x/b.hql"), "tie")).isTrue();
    assertThat(project.ignores(folder.resolve("sql/a.hql"), "tie")).isFalse();
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '%',
      textBlock =
          """
          shema: a.hql             => unknown key 'shema' (did you mean 'schema'?)
          schema: ddl/*.hql        => no script matches 'ddl/*.hql'
          schema: "a[.hql"         => cannot be 'a[.hql'
          scripts: [a.hql, b.hql]  => no script matches 'b.hql'
          scripts: job.sh          => list it as {shell: job.sh}
          scripts: {args: []}      => begins with 'shell:'
          site: gone.xml           => there is no file 'gone.xml'
          ignore: {files: a.hql}   => has both keys
          hive: 2.3                => Skep runs Hive 3.1
          skip: false              => takes the reason
          skip: 0                  => takes the reason
          tests: []                => unknown key 'tests'
          """)
  void namesTheLineOfAMistake(String line, String reason) throws IOException {
    write("a.hql", "");
    write("job.sh", "");
    Path file = write("skep.yaml", "vary: false\n" + line);

    assertThatThrownBy(() -> new Projects().of(folder))
        .isInstanceOf(BadFileException.class)
        .hasMessageStartingWith(file + ":2: ")
        .hasMessageContaining(reason);
  }

  @Test
  void makesATestOfEachCase() throws IOException {
    Path file =
        write(
            "t.skep.yaml",
            """
            tests:
              - name: tax
                run: {sql: x}
                variables: {rate: 1, day: d}
                expect: {log: []}
                cases:
                  - {name: low, given: {t: []}}
                  - {name: high, variables: {rate: 9}, expect: {t: []}, knownFailure: rounds down}
            """);

    List<YamlTest> tests = TestReader.read(file, named -> {});

    assertThat(tests)
        .extracting(
            YamlTest::name, t -> t.given().size(), t -> t.checks().size(), YamlTest::knownFailure)
        .containsExactly(tuple("tax: low", 1, 1, null), tuple("tax: high", 0, 2, "rounds down"));
    assertThat(tests.get(1).variables().texts()).isEqualTo(Map.of("rate", "9", "day", "d"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '%',
      textBlock =
          """
          run: {sql: x}, expect: {t: []}, cases: []                      => 'cases' is empty
          run: {sql: x}, cases: [{name: a}]                              => the case has no 'expect'
          run: {sql: x}, expect: {t: []}, cases: [{name: a}, {name: a}]  => has the same name
          run: {sql: x}, expect: {exitCode: 0}                           => only a shell job has an exit code
          run: job.sh, expect: {t: []}                                   => write 'run: {shell: job.sh}'
          run: {shell: job.sh, args: a b}, expect: {t: []}               => one item for each argument
          run: {shell: job.sh}, expect: {stdout: {contains: ""}}         => is blank
          run: {shell: job.sh}, expect: {exitCode: 256}                  => from 0 to 255
          """)
  void refusesCasesAndJobsThatWouldMislead(String keys, String reason) throws IOException {
    write("job.sh", "");
    Path file = write("t.skep.yaml", "tests: [{name: t, %s}]".formatted(keys));

    assertThatThrownBy(() -> TestReader.read(file, named -> {}))
        .hasMessageStartingWith(file + ":1: ")
        .hasMessageContaining(reason);
  }

  @Test
  void requiresASharedMockUnlessAnotherTestDefinesIt() throws IOException {
    write("skep.yaml", "mock: [db.elsewhere, typo]");
    write("other.hql", "CREATE EXTERNAL TABLE IF NOT EXISTS db.`Elsewhere`(n INT)");
    Path file =
        write(
            "t.skep.yaml",
            """
            mock: v
            tests:
              - {name: a, run: {sql: CREATE OR REPLACE VIEW v AS SELECT 1}, expect: {t: []}}
              - {name: b, run: {sql: x}, expect: {t: []}}
            """);

    assertThat(TestReader.read(file, named -> {}))
        .extracting(test -> test.settings().get("skep.mock"))
        .containsExactly("db.elsewhere?,typo,v", "db.elsewhere?,typo,v?");
  }

  private Path write(String name, String text) throws IOException {
    Path file = folder.resolve(name);
    Files.createDirectories(file.getParent());
    return Files.writeString(file, text);
  }
}
