package com.klarna.hiverunner.sql.cli.beeline;

import com.klarna.hiverunner.sql.cli.CommandShellEmulator;
import dev.skep.script.Action;
import dev.skep.script.Client;
import dev.skep.script.Script;
import dev.skep.script.ScriptException;
import dev.skep.script.Statement;
import java.util.List;
import java.util.Locale;

/** The {@code beeline} command, which imports with {@code !run FILE} on a line of its own. */
public enum BeelineEmulator implements CommandShellEmulator {
  INSTANCE;

  @Override
  public String getName() {
    return "BEELINE";
  }

  @Override
  public List<Statement> split(Script script) {
    return Client.BEELINE.split(script);
  }

  @Override
  public Action actionOf(Statement statement) {
    String text = statement.text();
    if (!text.startsWith("!")) {
      return new Action.Send(statement);
    }
    // People end these lines with a semicolon or a comment out of habit.
    String command = text.split(";|\\s--", 2)[0];
    if (statement.script().kind() == Script.Kind.FILE
        && !command.equals(text)
        && (command.matches("(?i)!run\\s.*") || text.matches("!\\w+;.*"))) {
      throw new ScriptException(
          statement,
          "Beeline would fail this, as it takes the whole line for the command. Remove what follows "
              + command.strip());
    }
    String[] words = command.split("\\s+", 2);
    String argument = words.length > 1 ? words[1].strip() : "";
    return switch (words[0].toLowerCase(Locale.ROOT)) {
      case "!run" -> new Action.Import(argument.replaceFirst("^(['\"])(.*)\\1$", "$2"));
      case "!quit", "!q", "!exit" -> new Action.Quit();
      case "!set", "!outputformat", "!verbose", "!brief" -> new Action.Skip();
      default -> {
        if (text.matches("!sh\\s+echo\\b.*")) {
          yield new Action.Skip();
        }
        throw new ScriptException(
            statement,
            "Skep does not run Beeline's " + words[0] + ". Do this step in the test's own code");
      }
    };
  }
}
