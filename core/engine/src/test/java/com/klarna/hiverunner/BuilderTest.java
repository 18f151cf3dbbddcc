package com.klarna.hiverunner;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.klarna.hiverunner.sql.cli.beeline.BeelineEmulator;
import dev.skep.hadoop.internal.Folders;
import dev.skep.testing.OnDefaultHiveOnly;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@OnDefaultHiveOnly
class BuilderTest {
  @TempDir Path folder;

  @Test
  void tellsWhichFilesARunRead() throws IOException {
    Path data = Files.writeString(folder.resolve("data.txt"), "3");
    Path main = Files.writeString(folder.resolve("main.sql"), "!run ${part}.sql");
    Path part =
        Files.writeString(
            folder.resolve("table.sql"), "CREATE EXTERNAL TABLE t (a INT) LOCATION 'hdfs:///t'");
    List<Path> read = new ArrayList<>();
    HiveShell.builder()
        .emulator(BeelineEmulator.INSTANCE)
        .cwd(folder)
        .variable("part", "table")
        .resource("hdfs:///t/data", data)
        .script(main)
        .onFileRead(read::add)
        .run(shell -> assertThat(shell.executeQuery("SELECT * FROM t")).containsExactly("3"));
    assertThat(read).containsExactly(data, main, part);
  }

  @Test
  void aFailedStartFreesTheEngine() throws IOException {
    Path broken = Files.writeString(folder.resolve("broken.hql"), "\nSELEC 1");
    assertThatIllegalArgumentException()
        .isThrownBy(HiveShell.builder().setupScript("SELEC 1")::start);
    assertThatIllegalStateException()
        .isThrownBy(HiveShell.builder().script(broken)::start)
        .withMessageContaining("broken.hql:2: ");
    HiveShell.builder().start().close();
  }

  @Test
  void aSecondShellInOneTestFailsAtOnce() {
    for (HiveShell.Builder outer :
        List.of(HiveShell.builder(), HiveShell.builder().timeout(Duration.ofMinutes(1)))) {
      assertThatIllegalStateException()
          .isThrownBy(() -> outer.name("First.test").run(shell -> HiveShell.builder().start()))
          .withMessageStartingWith("First.test ");
    }
  }

  @Test
  void aClosedShellTakesNoCalls() {
    HiveShell shell = HiveShell.builder().start();
    shell.close();
    shell.close();
    assertThatIllegalStateException()
        .isThrownBy(() -> shell.execute("SELECT 1"))
        .withMessageContaining("has ended");
  }

  @Test
  void uncommittedRowsFailTheTest() {
    HiveShell shell = HiveShell.builder().setupScript("CREATE TABLE t (a INT)").start();
    shell.insertInto("default", "t").addRow(1);
    assertThatIllegalStateException().isThrownBy(shell::close).withMessageContaining("commit");
  }

  @Test
  void aFailureCarriesTheLogTheFolderAndAnUnsetVariable() throws IOException {
    Throwable failure =
        catchThrowable(
            () ->
                HiveShell.builder()
                    .setting("skep.showLog", "")
                    .setting("skep.keepFolder", "true")
                    .resource("${hiveconf:hadoop.tmp.dir}/clue.txt", "clue")
                    .run(
                        shell -> {
                          throw new IOException(shell.executeQuery("SELECT '${day}'").get(0));
                        }));

    assertThat(failure).isInstanceOf(IOException.class).hasMessage("${day}");
    Throwable[] notes = failure.getSuppressed();
    assertThat(notes).hasSize(3);
    Path kept = Path.of(notes[2].getMessage().replace("The test's folder is kept at ", ""));
    assertThat(kept.resolve("tmp/clue.txt")).hasContent("clue");
    Folders.delete(kept);
    assertThat(notes[0]).hasMessageStartingWith("SQL:1: The variable ${day} is not set");
    assertThat(notes[1]).hasMessageContaining("Compiling command");
  }

  @Test
  void aStatementOfAStartedShellTimesOutEvenIfThatIsSwallowed() {
    HiveShell shell = HiveShell.builder().timeout(Duration.ofMillis(300)).start();
    assertThatThrownBy(() -> shell.execute("SELECT reflect('java.lang.Thread', 'sleep', 60000L)"))
        .isInstanceOf(TimeoutException.class);
    assertThatThrownBy(shell::close)
        .isInstanceOf(TimeoutException.class)
        .hasMessageContaining("300 ms");
    HiveShell.builder().run(next -> assertThat(next.executeQuery("SELECT 1")).containsExactly("1"));
  }

  @Test
  void aTestsOwnValuesWinOverWhatItsFixtureHasSet() {
    String values = "SELECT '${day} ${path} ${other} ${hiveconf:mode} ${hiveconf:kept}'";
    try (HiveShell.Fixture fixture =
            HiveShell.builder()
                .variable("day", "1")
                .variable("other", "given")
                .setting("mode", "a")
                .setting("kept", "given")
                .setupScript(
                    "SET hivevar:path=/in/${day}; SET hivevar:day=2; SET hivevar:other=set")
                .fixture(shell -> shell.execute("SET mode=b; SET kept=set"));
        HiveShell.Fixture nested = fixture.builder().variable("day", "3").fixture(shell -> {})) {
      fixture
          .builder()
          .run(
              shell -> assertThat(shell.executeQuery(values)).containsExactly("2 /in/1 set b set"));
      fixture
          .builder()
          .variable("day", "1")
          .setting("mode", "a")
          .run(
              shell -> assertThat(shell.executeQuery(values)).containsExactly("1 /in/1 set a set"));
      nested
          .builder()
          .run(
              shell -> assertThat(shell.executeQuery(values)).containsExactly("3 /in/1 set b set"));
    }
  }

  @Test
  void aFixturesSessionIsRebuiltInItsOwnOrder() {
    String script =
        """
        CREATE DATABASE gone; USE gone; CREATE DATABASE shop; USE shop; DROP DATABASE gone;
        CREATE FUNCTION loud AS 'org.apache.hadoop.hive.ql.udf.generic.GenericUDFUpper';
        CREATE TEMPORARY MACRO shout(s STRING) loud(s);
        SET hive.support.quoted.identifiers=none
        """;
    try (HiveShell.Fixture fixture = HiveShell.builder().fixture(shell -> shell.execute(script));
        HiveShell shell = fixture.start()) {
      assertThat(shell.executeQuery("SELECT shout(current_database())")).containsExactly("SHOP");
    }
  }

  @Test
  void eachShellOfAFixtureStartsFromItsState() {
    try (HiveShell.Fixture fixture =
        HiveShell.builder()
            .variable("v", "kept")
            .setupScript("CREATE DATABASE shop; USE shop; CREATE TABLE t (a INT)")
            .fixture(shell -> shell.insertInto("shop", "t").addRow(1).commit())) {
      for (int round = 0; round < 2; round++) {
        try (HiveShell shell = fixture.start()) {
          shell.insertInto("shop", "t").addRow(2).commit();
          assertThat(shell.executeQuery("SELECT a, '${v}' FROM t"))
              .containsExactlyInAnyOrder("1\tkept", "2\tkept");
        }
        HiveShell.builder()
            .run(
                empty ->
                    assertThat(empty.executeQuery("SHOW DATABASES")).containsExactly("default"));
      }
    }
  }
}
