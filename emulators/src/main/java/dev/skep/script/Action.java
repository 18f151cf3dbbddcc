package dev.skep.script;

/** What a command shell does with a statement. */
public sealed interface Action {

  /** Sends the statement to Hive. */
  record Send(Statement statement) implements Action {}

  /** Runs another script. Its path may hold variables, and be relative to the working folder. */
  record Import(String path) implements Action {}

  /** Does nothing that a test could see, such as printing a line. */
  record Skip() implements Action {}

  /** Ends the script, and those that imported it. */
  record Quit() implements Action {}
}
