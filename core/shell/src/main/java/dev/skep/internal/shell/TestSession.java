package dev.skep.internal.shell;

import dev.skep.internal.sandbox.Result;
import dev.skep.internal.sandbox.Sandbox;
import dev.skep.internal.sql.HiveStatement;
import dev.skep.script.Statement;
import dev.skep.table.Table;

/** What a started shell offers to Skep's own tools. Each {@link StatementListener} is given it. */
public final class TestSession {

  private final ScriptRunner scripts;

  public TestSession(ScriptRunner scripts) {
    this.scripts = scripts;
  }

  /** The test's Hive. Statements that are sent to it directly pass no listener and no check. */
  public Sandbox sandbox() {
    return scripts.sandbox();
  }

  /** Splits and runs scripts, through the listeners and the checks. */
  public ScriptRunner scripts() {
    return scripts;
  }

  /** The rows of a result as typed values. */
  public Table table(Result result) {
    return NestedChars.restore(result, sandbox()).table();
  }

  /** The database in which a name with no database is looked up now. */
  public String currentDatabase() {
    return scripts.runner().checkSettings().currentDatabase();
  }

  /** Decides what a statement is, by the session's present settings and variables. */
  public HiveStatement classify(Statement statement) {
    return scripts.runner().classify(statement);
  }

  /**
   * Runs a query that checks the work of the test's scripts, which their settings must not spoil.
   */
  public Table inspect(Statement query, CheckSettings.Scope scope) {
    return table(scripts.runner().inspect(scope, () -> scripts.run(query)));
  }

  /** A setting's present value, or an empty string. */
  public String setting(String key) {
    return SessionValues.get(sandbox(), key);
  }

  /** Writes a file into the sandbox. */
  public void write(Resource resource) {
    scripts.noteRead(resource.source());
    resource.writeInto(sandbox());
  }

  /**
   * Replaces the variables in a value of a test's rows.
   *
   * @throws dev.skep.script.ScriptException if one is not set, and is not listed as text
   */
  public String resolveInData(String text) {
    return Variables.resolveInData(text, sandbox());
  }
}
