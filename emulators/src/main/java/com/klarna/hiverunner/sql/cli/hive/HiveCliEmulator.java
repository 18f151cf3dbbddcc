package com.klarna.hiverunner.sql.cli.hive;

import com.klarna.hiverunner.sql.cli.CommandShellEmulator;
import dev.skep.script.Action;
import dev.skep.script.Client;
import dev.skep.script.Script;
import dev.skep.script.ScriptException;
import dev.skep.script.Statement;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;

/** The {@code hive} command, which imports with {@code source FILE;}. This is the default. */
public enum HiveCliEmulator implements CommandShellEmulator {
  INSTANCE;

  @Override
  public String getName() {
    return "HIVE_CLI";
  }

  @Override
  public List<Statement> split(Script script) {
    return Client.HIVE_CLI.split(script);
  }

  @Override
  public boolean ignoresErrors(UnaryOperator<String> settings) {
    return Boolean.parseBoolean(settings.apply("hive.cli.errors.ignore"));
  }

  @Override
  public Action actionOf(Statement statement) {
    String[] words = statement.text().replaceFirst("^!\\s+", "!").split("\\s+", 2);
    String command = words[0].toLowerCase(Locale.ROOT);
    String argument = words.length > 1 ? words[1] : "";
    if (command.equals("source")) {
      return new Action.Import(argument);
    }
    if (argument.isEmpty() && (command.equals("quit") || command.equals("exit"))) {
      return new Action.Quit();
    }
    if (command.equals("!echo")) {
      if (statement.text().contains("\n") && statement.script().kind() != Script.Kind.STRING) {
        throw new ScriptException(
            statement,
            "Hive CLI would print the next line too, and not run it. End this line with a semicolon");
      }

      return new Action.Skip();
    }
    if (command.equals("!run")) {
      throw new ScriptException(
          statement,
          "Only Beeline knows !run. Write 'source FILE;', or set commandShellEmulator to BEELINE");
    }
    if (command.startsWith("!")) {
      throw new ScriptException(
          statement, "Skep does not run shell commands. Do this step in the test's own code");
    }
    return new Action.Send(statement);
  }
}
