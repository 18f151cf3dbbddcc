package dev.skep.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

/** Also runs the examples of docs/vary-and-diff.md. */
class DiffAgainstTest extends InFolder {
  private static final Path PAGE = Path.of("../../docs/vary-and-diff.md");

  @BeforeEach
  void commitTheExamples() throws Exception {
    for (String name :
        List.of("skep.yaml", "ddl.hql", "dedupe.hql", "dedupe.skep.yaml", "big.hql")) {
      write(name, example(name));
    }
    write("all.hql", "source big.hql;\n");
    write(
        "all.skep.yaml",
        "tests: [{name: all, given: {orders: [{id: 1, amount: 500}]}, run: all.hql, expect: {rows: [{id: 1}]}}]");
    git("init", "-q");
    commit();
  }

  @Test
  void failsThePagesTestThatPassesByLuck() throws IOException {
    Answer answer =
        skep("test", "--vary", "--seed", 1, "--jobs", 0, folder.resolve("dedupe.skep.yaml"));

    assertThat(answer.exit()).isEqualTo(1);
    assertShows(answer, "$ skep test --vary --seed 1");
  }

  @Test
  void shrinksADifferenceToATestThatOnlyTheOldVersionPasses() throws Exception {
    Files.delete(folder.resolve("all.skep.yaml"));
    edit("big.hql", ">= 100", "> 100");
    Files.setLastModifiedTime(folder.resolve("ddl.hql"), FileTime.fromMillis(0));
    byte[] index = Files.readAllBytes(folder.resolve(".git/index"));
    List<Path> files = files();

    Answer answer = diff();

    assertThat(answer.exit()).isEqualTo(1);
    assertShows(answer, "$ skep diff --against HEAD");
    assertThat(folder.resolve(".git/index")).hasBinaryContent(index);
    assertThat(files()).isEqualTo(files);

    String out = answer.out();
    Path pasted =
        write(
            "pasted.skep.yaml",
            out.substring(out.indexOf("        tests:"), out.lastIndexOf("\n0 the same"))
                .stripTrailing()
                .stripIndent());
    assertThat(skep("test", "--jobs", 0, pasted).exit()).isEqualTo(1);
    edit("big.hql", "> 100", ">= 100");
    assertThat(skep("test", "--jobs", 0, pasted).exit()).isZero();
  }

  @Test
  void passesARewritingAndSaysWhatItCovered() throws IOException {
    write(
        "big.hql",
        "CREATE TEMPORARY TABLE few AS SELECT * FROM orders WHERE NOT amount < 100;\nSELECT id, amount FROM few;");

    Answer answer = diff();

    assertThat(answer.out())
        .contains(
            "same  2 changed lines",
            "of 1 test and on",
            "This is no proof",
            "coverage rules on the changed lines");
    assertThat(answer.exit()).isZero();
  }

  @Test
  void findsTheOldTextOfAnImportedScript() throws IOException {
    edit("big.hql", ">= 100", "< 100");

    assertThat(diff().out())
        .contains("The versions differ on the rows of 'all', cut down to 1 row", "run: all.hql");
  }

  @Test
  void failsUnlessRowsCameThroughEachChangedScript() throws Exception {
    assertThat(diff().err()).contains("No script has changed since HEAD");

    write("none.hql", "SELECT count(*) FROM orders WHERE id <> id;");
    assertThat(diff())
        .satisfies(it -> assertThat(it.out()).contains("skip  is new"))
        .extracting(Answer::exit)
        .isEqualTo(2);

    commit();
    edit("none.hql", "id <> id", "id < id");
    assertThat(diff())
        .satisfies(it -> assertThat(it.out()).contains("EMPTY"))
        .extracting(Answer::exit)
        .isEqualTo(2);
  }

  @Test
  void doesNotPassALimitThatNoRowsReached() throws IOException {
    edit("big.hql", ">= 100", ">= 100 ORDER BY id, amount LIMIT 500");

    Answer answer = diff();

    assertThat(answer.out()).contains("EMPTY", "the new one [500], but too few rows");
    assertThat(answer.exit()).isEqualTo(2);
  }

  @Test
  void doesNotPassALimitInASetupThatAnotherScriptsComparisonHasRun() throws Exception {
    write("views.hql", "CREATE VIEW top AS SELECT id FROM orders ORDER BY id LIMIT 100;");
    write("report.hql", "SELECT id FROM top;");
    writeATestOf("setup: views.hql, run: report.hql");
    edit("views.hql", "100", "10");
    edit("report.hql", "FROM top", "FROM top t");

    Answer answer = diff();

    assertThat(answer.out()).contains("views.hql\n  EMPTY").contains("[100]", "[10]");
    assertThat(answer.exit()).isEqualTo(2);
  }

  @Test
  void doesNotPassALimitThatAnotherScriptTakesFromAVariable() throws Exception {
    write("sizes.hql", "SET hivevar:size=100;");
    write("report.hql", "SELECT id FROM orders ORDER BY id LIMIT ${size};");
    writeATestOf("run: [sizes.hql, report.hql]");
    edit("sizes.hql", "100", "10");

    assertThat(diff().out()).contains("sizes.hql\n  EMPTY").contains("[100]", "[10]");
  }

  @Test
  void doesNotPassTheLossOfOneOfTwoEqualLimits() throws Exception {
    write(
        "report.hql",
        """
        CREATE TABLE latest AS SELECT id FROM orders ORDER BY id DESC LIMIT 50;
        SELECT id FROM orders ORDER BY id LIMIT 50;
        """);
    writeATestOf("run: report.hql");
    edit("report.hql", " DESC LIMIT 50", " DESC");

    assertThat(diff().out()).contains("EMPTY", "[50, 50] and the new one [50]");
  }

  @Test
  void passesAnEditBesideALimitThatIsTheSame() throws Exception {
    write("views.hql", "CREATE VIEW top AS SELECT id FROM orders ORDER BY id LIMIT 100;");
    write("report.hql", "SELECT id FROM top ORDER BY id LIMIT 20;");
    writeATestOf("setup: views.hql, run: report.hql");
    edit("report.hql", "SELECT id FROM top", "\nSELECT id FROM top t");

    Answer answer = diff();

    assertThat(answer.exit()).as(answer.out()).isZero();
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void findsAnEditToTheExitCodeAndOutputOfAJob() throws Exception {
    write("job.sh", "#!/bin/bash\nhive -f big.hql >/dev/null\necho late\nexit 3\n");
    write(
        "job.skep.yaml",
        "tests: [{name: job, given: {orders: [{id: 1, amount: 500}]}, run: {shell: job.sh}, expect: {exitCode: 3, stdout: late}}]");
    commit();
    edit("job.sh", "late\nexit 3", "early\nexit 4");

    Answer answer = diff();

    assertThat(answer.out())
        .contains("DIFF", "the job's exit code", "4 (expected 3)", "the job's stdout")
        .doesNotContain("This test shows it");
    assertThat(answer.exit()).isEqualTo(1);
  }

  /** Commits a test with these keys, whose scripts are to return the id of its one order. */
  private void writeATestOf(String scripts) throws Exception {
    write(
        "report.skep.yaml",
        "tests: [{name: report, %s, given: {orders: [{id: 1, amount: 5}]}, expect: {rows: [{id: 1}]}}]"
            .formatted(scripts));
    commit();
  }

  private Answer diff() {
    return skep("diff", "--against", "HEAD", "--jobs", 0, folder);
  }

  /** Compares the indented lines of the page's output, which hold no time. */
  private void assertShows(Answer answer, String command) throws IOException {
    String page = Files.readString(PAGE);
    int start = page.indexOf(command + "\n");
    List<String> lines =
        page.substring(start, page.indexOf("```", start))
            .lines()
            .filter(line -> line.startsWith("        "))
            .toList();
    assertThat(lines).isNotEmpty();
    String out = answer.out().replace(folder + "/", "").replace(folder.toString(), "this folder");
    // Which key a made-up row gets is of no importance.
    assertThat(out.replaceAll("\\d{3} \\| 100", "105 | 100")).containsSubsequence(lines);
  }

  /** The block of the page whose first line is a comment with this name. */
  private static String example(String name) throws IOException {
    var block =
        Pattern.compile("(?s)```\\w+\n((?:#|--) " + Pattern.quote(name) + "\n.*?)```")
            .matcher(Files.readString(PAGE));
    assertThat(block.find()).as(name).isTrue();
    return block.group(1);
  }

  private void edit(String name, String old, String now) throws IOException {
    write(name, Files.readString(folder.resolve(name)).replace(old, now));
  }

  private List<Path> files() throws IOException {
    try (Stream<Path> all = Files.walk(folder)) {
      return all.sorted().toList();
    }
  }

  private void commit() throws Exception {
    git("add", ".");
    git(
        "-c",
        "user.name=t",
        "-c",
        "user.email=t@example.com",
        "-c",
        "commit.gpgsign=false",
        "commit",
        "-qm",
        "a commit");
  }

  private void git(String... arguments) throws Exception {
    ProcessBuilder git = new ProcessBuilder("git").directory(folder.toFile());
    git.command().addAll(List.of(arguments));
    assertThat(git.start().waitFor()).isZero();
  }
}
