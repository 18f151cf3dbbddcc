package dev.skep.yaml.internal.run;

import dev.skep.internal.sql.HiveStatement;
import dev.skep.script.Hint.Audience;
import dev.skep.script.ScriptException;
import dev.skep.sql.internal.statement.Effects;
import dev.skep.table.Table;
import dev.skep.table.internal.read.SourceLine;
import org.jspecify.annotations.Nullable;

/** The result of the last statement under test that returns rows. */
final class LastResult {
  private @Nullable Table rows;
  private @Nullable ScriptException failure;

  void note(HiveStatement statement, Table table) {
    // A command such as dfs -mkdir has a column for its output, even if it prints nothing.
    if (!(statement instanceof HiveStatement.Command ? table.rows() : table.columns()).isEmpty()) {
      rows = table;
      failure = null;
    }
  }

  /** A script may go on after a failed query. The rows of an earlier query are not its result. */
  void noteFailure(HiveStatement statement, ScriptException why) {
    if (!(statement instanceof HiveStatement.Sql sql) || new Effects(sql).hasResultSet()) {
      failure = why;
    }
  }

  /** Returns the rows to the check at {@code place}. */
  Table rows(SourceLine place) {
    if (failure != null) {
      throw new IllegalArgumentException(
          "%s: the last query under 'run' failed, so there are no rows to check:\n%s"
              .formatted(place, failure.failure().describe(Audience.YAML_OR_COMMAND)));
    }
    if (rows == null) {
      throw new IllegalArgumentException(
          place + ": no statement under 'run' returns rows; name a 'table', 'query' or 'cte'");
    }
    return rows;
  }
}
