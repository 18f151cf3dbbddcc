package com.klarna.hiverunner.sql.cli;

import dev.skep.script.Action;
import dev.skep.script.Lexer;
import dev.skep.script.Script;
import dev.skep.script.ScriptException;
import dev.skep.script.Statement;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * Reads scripts as one command shell would.
 *
 * <p>To add your own, list its class in {@code
 * META-INF/services/com.klarna.hiverunner.sql.cli.CommandShellEmulator}. The system property {@code
 * commandShellEmulator} then takes its name.
 */
public interface CommandShellEmulator {

  /** Returns the name that selects this emulator, in any letter case. */
  String getName();

  /**
   * Splits a script into statements; by default with {@link Lexer}.
   *
   * @throws ScriptException if the shell could not read it
   */
  default List<Statement> split(Script script) {
    return Lexer.split(script);
  }

  /** Splits text that was given as a single statement; by default as a script. */
  default List<Statement> splitSingle(Script statement) {
    return split(statement);
  }

  /**
   * Decides what to do with a statement once it is reached; by default, to send it to Hive.
   *
   * @throws ScriptException if it cannot be run in a test
   */
  default Action actionOf(Statement statement) {
    return new Action.Send(statement);
  }

  /**
   * Tells whether a script goes on after Hive has failed a statement; by default, it does not.
   *
   * @param settings gives the session's present value of a setting, or an empty string
   */
  default boolean ignoresErrors(UnaryOperator<String> settings) {
    return false;
  }
}
