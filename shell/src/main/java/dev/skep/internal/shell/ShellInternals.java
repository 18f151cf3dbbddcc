package dev.skep.internal.shell;

import dev.skep.internal.sql.HiveStatement;
import dev.skep.script.Statement;

/** What every {@code HiveShell} offers to Skep's other modules, and not to users. */
public interface ShellInternals {

  /** Decides what a statement is, by the session's present settings and variables. */
  HiveStatement classify(Statement statement);
}
