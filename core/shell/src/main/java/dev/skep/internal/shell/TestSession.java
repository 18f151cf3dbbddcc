package dev.skep.internal.shell;

import dev.skep.internal.sandbox.Result;
import dev.skep.internal.sandbox.Sandbox;
import dev.skep.internal.sql.HiveStatement;
import dev.skep.script.Statement;
import dev.skep.table.Table;

/** What a started shell offers to Skep's own tools. Each {@link StatementListener} is given it. */
public interface TestSession {

  /** The test's Hive. Statements that are sent to it directly pass no listener and no check. */
  Sandbox sandbox();

  /** Splits and runs scripts, through the listeners and the checks. */
  ScriptRunner scripts();

  /** The rows of a result as typed values. */
  Table table(Result result);

  /** The database in which a name with no database is looked up now. */
  String currentDatabase();

  /** Decides what a statement is, by the session's present settings and variables. */
  HiveStatement classify(Statement statement);

  /**
   * Runs a query that checks the work of the test's scripts, which their settings must not spoil.
   */
  Table inspect(Statement query, CheckSettings.Scope scope);

  /** A setting's present value, or an empty string. */
  String setting(String key);

  /** Writes a file into the sandbox. */
  void write(Resource resource);

  /**
   * Replaces the variables in a value of a test's rows.
   *
   * @throws dev.skep.script.ScriptException if one is not set, and is not listed as text
   */
  String resolveInData(String text);
}
