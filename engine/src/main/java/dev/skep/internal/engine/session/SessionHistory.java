package dev.skep.internal.engine.session;

import dev.skep.internal.sql.HiveStatement;
import dev.skep.internal.sql.SqlNode;
import dev.skep.table.internal.SqlNames;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.hive.ql.session.SessionState;

/** The statements that made a session what it is, from which another like it can be opened. */
final class SessionHistory {
  private final List<String> statements = new ArrayList<>();

  /** Notes a statement that has run. */
  void add(HiveStatement statement) {
    if (changesOnlyTheSession(statement)) {
      statements.add(statement.text());
    }
  }

  /** The statements that bring a new session to the state that {@code session} is in. */
  List<String> replay(SessionState session) {
    if (!session.getTempTables().values().stream().allMatch(Map::isEmpty)) {
      throw new IllegalStateException(
          "A temporary table ends with its session, so tests cannot start from one. Drop it at the"
              + " end of the class fixture, or create it without TEMPORARY.");
    }
    List<String> replay = new ArrayList<>(statements);
    if (!session.getCurrentDatabase().equals("default")) {
      replay.add("USE " + SqlNames.quote(session.getCurrentDatabase()));
    }
    return replay;
  }

  private static boolean changesOnlyTheSession(HiveStatement statement) {
    if (statement instanceof HiveStatement.Sql sql) {
      SqlNode root = sql.root();
      return root.is("TOK_CREATEMACRO", "TOK_DROPMACRO", "TOK_SET_AUTOCOMMIT")
          || (root.is("TOK_CREATEFUNCTION", "TOK_DROPFUNCTION") && root.hasChild("TOK_TEMPORARY"));
    }
    return statement instanceof HiveStatement.SetValue
        || statement instanceof HiveStatement.Reset
        || statement instanceof HiveStatement.Resources;
  }
}
