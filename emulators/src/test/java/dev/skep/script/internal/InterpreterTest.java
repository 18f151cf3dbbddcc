package dev.skep.script.internal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.klarna.hiverunner.sql.cli.CommandShellEmulator;
import com.klarna.hiverunner.sql.cli.beeline.BeelineEmulator;
import com.klarna.hiverunner.sql.cli.hive.HiveCliEmulator;
import dev.skep.script.Script;
import dev.skep.script.ScriptException;
import dev.skep.script.Statement;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class InterpreterTest {
  @TempDir Path cwd;
  private final List<Statement> sent = new ArrayList<>();
  private final List<Path> imported = new ArrayList<>();

  /** The variable {@code last} is the statement that was sent last. */
  private List<String> run(CommandShellEmulator emulator, Script script) {
    new Interpreter(
            emulator,
            cwd,
            path ->
                sent.isEmpty() ? path : path.replace("${last}", sent.get(sent.size() - 1).text()),
            imported::add)
        .run(emulator.split(script), sent::add);
    return sent.stream().map(Statement::text).toList();
  }

  private List<String> cli(String script) {
    return run(HiveCliEmulator.INSTANCE, Script.of("main.hql", script));
  }

  private List<String> beeline(String script) {
    return run(BeelineEmulator.INSTANCE, Script.of("main.hql", script));
  }

  private Path write(String name, String text) throws IOException {
    return Files.writeString(cwd.resolve(name), text, ISO_8859_1);
  }

  @Test
  void importsNestAndKeepTheirChain() throws IOException {
    Path outer = write("outer one.hql", "b;\nSOURCE inner.hql; d");
    Path inner = write("inner.hql", "\n\nc");

    assertThat(cli("a;\nsource\n outer one.hql\n; source inner.hql"))
        .containsExactly("a", "b", "c", "d", "c");
    assertThat(imported).containsExactly(outer, inner, inner);
    assertThat(new ScriptException(sent.get(2), "Wrong"))
        .hasMessage(
            """
            %s:3: Wrong
              3 | c
                | ^
              imported from %s:2
              imported from main.hql:2\
            """,
            inner, outer);
  }

  @Test
  void aPathIsSubstitutedWhenItIsReached() throws IOException {
    write("a.hql", "b");
    assertThat(cli("a; source ${last}.hql")).containsExactly("a", "b");
  }

  @Test
  void anImportIsReadInTheCharsetOfItsImporter() throws IOException {
    write("b.hql", "café");
    Script main = Script.read(write("a.hql", "source b.hql"), ISO_8859_1);
    assertThat(run(HiveCliEmulator.INSTANCE, main)).containsExactly("café");
  }

  @Test
  void aCycleIsNamed() throws IOException {
    Path a = write("a.hql", "source b.hql");
    Path b = write("b.hql", "source ./a.hql");
    assertThatThrownBy(() -> cli("source a.hql"))
        .hasMessageStartingWith("%s:1: These imports form a cycle: %s -> %s -> %s\n", b, a, b, a);
  }

  @Test
  void importsNestUpToTheLimit() throws IOException {
    for (int depth = 0; depth < Interpreter.MAX_IMPORT_DEPTH; depth++) {
      write(depth + ".hql", "source " + (depth + 1) + ".hql");
    }
    write(Interpreter.MAX_IMPORT_DEPTH + ".hql", "deepest");
    assertThat(cli("source 1.hql")).containsExactly("deepest");
    assertThatThrownBy(() -> cli("source 0.hql"))
        .hasMessageContaining("deeper than the limit of 100");
  }

  @Test
  void aMissingImportIsReportedToTheListenerToo() {
    assertThatThrownBy(() -> cli("a;\nsource gone.hql"))
        .hasMessageStartingWith("main.hql:2: The script gone.hql does not exist in " + cwd);
    assertThat(imported).containsExactly(cwd.resolve("gone.hql"));
  }

  @Test
  void beelineCommandsEndWithTheirLine() throws IOException {
    write("it's.sql", "b");
    assertThat(
            beeline(
                """
                # don't split; here
                !set color false
                !run it's.sql
                !run "it's.sql"; -- again
                c
                != d;
                !quit
                e
                """))
        .containsExactly("b", "b", "c\n!= d");
  }

  @Test
  void exitEndsTheImportersToo() throws IOException {
    write("a.hql", "a; ! echo done; EXIT; b");
    assertThat(cli("source a.hql; c")).containsExactly("a");
  }

  @Test
  void commandsThatATestCannotRunAreRefused() {
    assertThatThrownBy(() -> cli("!ls")).hasMessageContaining("does not run shell commands");
    assertThatThrownBy(() -> cli("!run a.hql"))
        .hasMessageContaining("commandShellEmulator to BEELINE");
    assertThatThrownBy(() -> beeline("!tables")).hasMessageContaining("Beeline's !tables");
    assertThatThrownBy(() -> beeline("!run;")).hasMessageContaining("names no file");
  }
}
