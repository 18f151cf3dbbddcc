package dev.skep.cli.project;

import dev.skep.script.Lexer;
import dev.skep.script.Script;
import dev.skep.script.ScriptException;
import dev.skep.script.Statement;
import java.util.List;
import java.util.regex.Pattern;

/** What a script in a repository seems to be for, judged by the first words of its statements. */
enum ScriptKind {
  /** It creates tables, views or functions, and moves no rows. */
  SCHEMA,
  SCRIPT,
  /** It is for MySQL or PostgreSQL, as the tables of an export often are. */
  NOT_HIVE;

  private static final Pattern OTHER_DATABASE =
      Pattern.compile(
          "(?i)\\)\\s*+engine\\s*+=|\\bauto_increment\\b|\\bserial\\s++(?:primary|not)\\b|\\bcharacter\\s++set\\b");

  private static final Pattern DEFINITION =
      Pattern.compile("(?is)(create|drop|alter|use|set|reset|add|msck|show|desc|describe)\\b.*");

  private static final Pattern TABLE_FROM_QUERY =
      Pattern.compile(
          "(?is)create\\s++(?:\\w++\\s++)?table\\b.*\\bas[\\s(]*+(?:select|with|from)\\b.*");

  static ScriptKind of(String text) {
    List<String> statements;
    try {
      statements = Lexer.split(Script.of("script", text)).stream().map(Statement::text).toList();
    } catch (ScriptException e) {
      // 'skep check' says what is wrong with it.
      return SCRIPT;
    }
    if (statements.stream().anyMatch(sql -> OTHER_DATABASE.matcher(sql).find())) {
      return NOT_HIVE;
    }
    boolean onlyDefines =
        statements.stream()
            .allMatch(
                sql ->
                    DEFINITION.matcher(sql).matches() && !TABLE_FROM_QUERY.matcher(sql).matches());
    return onlyDefines && statements.stream().anyMatch(sql -> sql.matches("(?is)create\\b.*"))
        ? SCHEMA
        : SCRIPT;
  }
}
