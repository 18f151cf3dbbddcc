package dev.skep.script;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class LexerTest {

  static List<Arguments> scripts() {
    return List.of(
        row("SELECT 'dir\\\\'; SELECT 2", "SELECT 'dir\\\\'", "SELECT 2"),
        row("SELECT 1--it's\n; SELECT 2", "SELECT 1", "SELECT 2"),
        row("SELECT 'a\\';b', \"c;'\", `d;'--`", "SELECT 'a\\';b', \"c;'\", `d;'--`"),
        row("SELECT `a\\`; SELECT 2", "SELECT `a\\`", "SELECT 2"),
        row("SELECT 1 -- a;\n+ 2", "SELECT 1 \n+ 2"),
        row("SELECT/* it's; -- */1; /* a /* b; */ c; */ SELECT 2", "SELECT 1", "SELECT 2"),
        row("/*-----\n  a\n-----*/\nSET a=1", "SET a=1"),
        row("SELECT /*+ MAPJOIN(b); */ 1", "SELECT /*+ MAPJOIN(b); */ 1"),
        row(
            "SET in=/a/*; dfs -ls /b/*/c;ADD JAR l/*.jar",
            "SET in=/a/*",
            "dfs -ls /b/*/c",
            "ADD JAR l/*.jar"),
        row(
            "source a/*; DELETE JAR /*; DELETE /* ; */FROM t",
            "source a/*",
            "DELETE JAR /*",
            "DELETE  FROM t"),
        row("SET a=b\\;c; SET d=it\\'s;", "SET a=b;c", "SET d=it\\'s"),
        row("SET a=b--c;\nSELECT 1", "SET a=b", "SELECT 1"),
        row("SET a=\n-- b;\n1", "SET a=\n1"),
        row("SELECT 'a\n  -- gone\nb -- kept'", "SELECT 'a\nb -- kept'"),
        row("\uFEFF-- a\r\nSELECT\r\n'b\r\nc';\r\n\uFEFFSELECT 2", "SELECT\n'b\nc'", "SELECT 2"),
        row("SELECT 'a\r\nb\r'", "SELECT 'a\r\nb\r'"),
        row(";; a ;\n;b", "a", "b"),
        row("-- only\n/* comments */;"),
        row(""));
  }

  private static Arguments row(String script, String... statements) {
    return arguments(script, List.of(statements));
  }

  @ParameterizedTest
  @MethodSource("scripts")
  void splits(String script, List<String> statements) {
    assertThat(Lexer.split(Script.of("a.hql", script))).map(Statement::text).isEqualTo(statements);
  }

  @Test
  void anUnclosedQuoteIsReportedWhereItOpens() {
    assertThatThrownBy(() -> Lexer.split(Script.of("a.hql", "SELECT 1;\n\tSELECT 'x;\nSELECT 3\\")))
        .isInstanceOf(ScriptException.class)
        .hasMessage(
            """
            a.hql:2: This quote is never closed. Add the closing '
              2 | \tSELECT 'x;
                | \t       ^\
            """);
  }

  @Test
  void anUnclosedCommentIsReportedWhereItOpens() {
    assertThatThrownBy(() -> Lexer.split(Script.of("t.yaml", "\n/* a\nSELECT 1").startingAt(12)))
        .hasMessageStartingWith("t.yaml:13: This comment is never closed");
  }

  @Test
  void aLongLineIsCutAroundTheCaret() {
    String line = "a ".repeat(5_000) + "'" + "b".repeat(5_000);
    assertThatThrownBy(() -> Lexer.split(Script.of("a.hql", line)))
        .message()
        .hasSizeLessThan(400)
        .contains("1 | ...a a", "a 'bb", "bb...\n");
  }

  @Test
  void splitsTenMegabytesOnOneLine() {
    String script = "SELECT '--' /* ; */;".repeat(500_000);
    assertThat(Lexer.split(Script.of("big.hql", script))).hasSize(500_000);
  }
}
