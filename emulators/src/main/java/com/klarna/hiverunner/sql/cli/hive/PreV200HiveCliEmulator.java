package com.klarna.hiverunner.sql.cli.hive;

import com.klarna.hiverunner.sql.cli.CommandShellEmulator;
import dev.skep.script.Action;
import dev.skep.script.Lexer;
import dev.skep.script.Script;
import dev.skep.script.ScriptException;
import dev.skep.script.Statement;
import java.util.List;
import java.util.function.UnaryOperator;

/** The {@code hive} command before Hive 2, which fails on a comment before a lone {@code SET}. */
public enum PreV200HiveCliEmulator implements CommandShellEmulator {
  INSTANCE;

  @Override
  public String getName() {
    return "HIVE_CLI_PRE_V200";
  }

  @Override
  public List<Statement> split(Script script) {
    return HiveCliEmulator.INSTANCE.split(script);
  }

  @Override
  public boolean ignoresErrors(UnaryOperator<String> settings) {
    return HiveCliEmulator.INSTANCE.ignoresErrors(settings);
  }

  @Override
  public List<Statement> splitSingle(Script statement) {
    List<Statement> found = split(statement);
    // Today's Hive would remove the comment by itself, so the old failure is raised here.
    if (statement.text().stripLeading().startsWith("--")
        && !found.isEmpty()
        && Lexer.isCommand(found.get(0))) {
      throw new ScriptException(
          found.get(0),
          "Before Hive 2, a comment in front of a lone command made it fail. Remove the comment");
    }
    return found;
  }

  @Override
  public Action actionOf(Statement statement) {
    return HiveCliEmulator.INSTANCE.actionOf(statement);
  }
}
