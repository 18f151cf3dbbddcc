package com.klarna.hiverunner.sql.cli.beeline;

import com.klarna.hiverunner.sql.cli.CommandShellEmulator;
import dev.skep.script.Action;
import dev.skep.script.Lexer;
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
    return Lexer.split(script, Lexer.Feature.LINE_COMMANDS, Lexer.Feature.HASH_COMMENTS);
  }

  @Override
  public Action actionOf(Statement statement) {
    String text = statement.text();
    if (!text.startsWith("!")) {
      return new Action.Send(statement);
    }
    // People end these lines with a semicolon or a comment out of habit.
    String[] words = text.split(";|\\s--", 2)[0].split("\\s+", 2);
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
