package dev.skep.internal.shell;

import dev.skep.internal.sql.HiveStatement;
import dev.skep.script.Statement;
import dev.skep.table.Table;

/** What every {@code HiveShell} offers to Skep's other modules, and not to users. */
public interface ShellInternals {

  /** Decides what a statement is, by the session's present settings and variables. */
  HiveStatement classify(Statement statement);

  /**
   * Runs a query that checks the work of the test's scripts, which their settings must not spoil.
   */
  Table inspect(Statement query, CheckSettings.Scope scope);

  /** Writes a file into a sandbox that has started. */
  void write(Resource resource);

  /**
   * Replaces the variables in a value of a test's rows.
   *
   * @throws dev.skep.script.ScriptException if one is not set, and is not listed as text
   */
  String resolveInData(String text);
}
