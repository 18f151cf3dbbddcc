package dev.skep.script;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.klarna.hiverunner.sql.cli.beeline.BeelineEmulator;
import com.klarna.hiverunner.sql.cli.hive.HiveCliEmulator;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ClientTest {
  private static Script file(String text) {
    return Script.of("a.hql", text).as(Script.Kind.FILE);
  }

  private static List<String> split(Client client, String text) {
    return client.split(file(text)).stream().map(Statement::text).toList();
  }

  /** In these scripts, ~ is a line break and ^ marks the fault. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          HIVE_CLI | ^/* nightly */~SET a=1;                 | would not see the command
          BEELINE  | SELECT 1;~^/* a */ ADD JAR x;           | would not see the command
          HIVE_CLI | SELECT 1;~^/* end */~                   | would send this block comment
          BEELINE  | SELECT 1;~^/* old */;~SELECT 2;         | would send this block comment
          HIVE_CLI | SELECT 1; -- it^'s~SELECT 2;~SELECT 3;  | would take this ' in a comment
          HIVE_CLI | -- it's~SELECT 1 -- it^'s~;             | would take this ' in a comment
          BEELINE  | SELECT /* it^'s */ 1; SELECT 2;         | would take this ' in a comment
          HIVE_CLI | SELECT 1, -- a^;~2;                     | would end a statement at this semicolon
          HIVE_CLI | SELECT 1; -- a;~  -- b^; c~SELECT 2;    | would end a statement at this semicolon
          HIVE_CLI | /*~^----*/ SELECT 1;                    | would drop the line from this --
          BEELINE  | SELECT /* a ^-- b */ 1;                 | would drop the line from this --
          BEELINE  | SELECT 'a^;~b';                         | would end the statement at this semicolon
          BEELINE  | SELECT 1 `a^;b`;                        | would end the statement at this semicolon
          """)
  void namesWhatTheClientWouldGetWrong(Client client, String marked, String reason) {
    String text = marked.replace("^", "").replace('~', '\n');
    assertThatThrownBy(() -> split(client, text))
        .isInstanceOfSatisfying(
            ScriptException.class,
            e -> {
              assertThat(e.failure().summary()).startsWith(client + " " + reason);
              assertThat(e.failure().place()).isEqualTo(file(text).placeOf(marked.indexOf('^')));
            });
    assertThat(client.split(Script.of("SQL", text))).isNotEmpty();
  }

  @Test
  void showsWhatWouldBeSent() {
    assertThatThrownBy(() -> split(Client.HIVE_CLI, "SELECT a, -- first;\n  b FROM t;"))
        .hasMessage(
            """
            a.hql:1: Hive CLI would end a statement at this semicolon, although it is in a comment
              1 | SELECT a, -- first;
                |                   ^
              Remove it, or move the comment to a line of its own that begins with --.
              It would send: SELECT a, -- first\
            """);
  }

  @Test
  void acceptsCommentsThatDoNoHarm() {
    String script = "-- it's; fine\n/* a */ SELECT 1 -- 'b'\n; -- c;\nSET a=1; -- that's all";
    assertThat(split(Client.HIVE_CLI, script)).containsExactly("SELECT 1", "SET a=1");
    assertThat(split(Client.BEELINE, script)).containsExactly("SELECT 1", "SET a=1");
    assertThat(split(Client.HIVE_CLI, "exit;\n/* a */")).containsExactly("exit");
  }

  @Test
  void aStringKeepsTheLinesThatTheClientKeeps() {
    String script = "SELECT 'a\n-- b\n  -- c\n\nd'";
    assertThat(split(Client.HIVE_CLI, script)).containsExactly("SELECT 'a\n  -- c\n\nd'");
    assertThat(split(Client.BEELINE, script)).containsExactly("SELECT 'a\n-- b\n  -- c\nd'");
  }

  @Test
  void aClientsOwnCommandMustEndAsTheClientNeeds() {
    Statement echo = Client.HIVE_CLI.split(file("!echo start\nDROP TABLE t;")).get(0);
    assertThatThrownBy(() -> HiveCliEmulator.INSTANCE.actionOf(echo))
        .hasMessageStartingWith("a.hql:1: Hive CLI would print the next line too");
    Statement run = Client.BEELINE.split(file("!run b.hql;")).get(0);
    assertThatThrownBy(() -> BeelineEmulator.INSTANCE.actionOf(run))
        .hasMessageContaining("Remove what follows !run b.hql");
  }

  @Test
  void checksALargeFile() {
    String script = "SELECT '--' /* a */ -- b\n;\n".repeat(100_000);
    assertThat(split(Client.HIVE_CLI, script)).hasSize(100_000);
    assertThat(split(Client.BEELINE, script)).hasSize(100_000);
  }
}
