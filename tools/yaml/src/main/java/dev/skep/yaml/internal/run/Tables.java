package dev.skep.yaml.internal.run;

import com.klarna.hiverunner.HiveShell;
import dev.skep.internal.shell.CheckSettings.Scope;
import dev.skep.internal.shell.TestSession;
import dev.skep.internal.sql.SqlNode;
import dev.skep.internal.sql.TableName;
import dev.skep.script.Script;
import dev.skep.script.ScriptException;
import dev.skep.script.Statement;
import dev.skep.table.Table;
import dev.skep.table.internal.read.SourceLine;
import java.util.ArrayList;
import java.util.List;

/** Finds the tables, and runs the queries, that a test file names. */
public record Tables(HiveShell shell, TestSession session) {

  /** Reads a name, which may hold variables, as a statement at this point would. */
  public TableName name(String written, SourceLine place) {
    try {
      return TableName.parse(shell.expandVariableSubstitutes(written), session::currentDatabase);
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(place + ": " + e.getMessage(), e);
    }
  }

  /** Reads a statement's {@code TOK_TABNAME}. */
  public TableName name(SqlNode written) {
    return TableName.of(written, session::currentDatabase);
  }

  /** All rows of a table or a view, as a reader with the test's first settings gets them. */
  public Table content(String written, SourceLine place) {
    return own("SELECT * FROM " + name(written, place).toSql(), place);
  }

  /**
   * As {@link #content}, for rows that no check compares. The listeners are not told that a script
   * has reached this query, so it counts for no coverage.
   */
  Table peek(String written, SourceLine place) {
    Script query = script("SELECT * FROM " + name(written, place).toSql(), place);
    return session.inspect(session.scripts().split(query).get(0), Scope.OF_START);
  }

  public boolean exists(TableName table, SourceLine place) {
    try {
      Table unused = own("DESCRIBE " + table.toSql(), place);
      return true;
    } catch (ScriptException e) {
      return false;
    }
  }

  /** Runs a query that Skep has written. */
  private Table own(String query, SourceLine place) {
    return query(script(query, place), Scope.OF_START);
  }

  private static Script script(String query, SourceLine place) {
    return Script.of(place.source(), query).startingAt((int) place.line());
  }

  Table query(Script query) {
    return query(query, Scope.OF_SCRIPT);
  }

  private Table query(Script query, Scope scope) {
    List<Statement> statements = new ArrayList<>();
    shell.forEachStatement(query, statements::add);
    if (statements.size() != 1) {
      throw new IllegalArgumentException(
          "%s:%s: a 'query' is one statement, and this has %s"
              .formatted(query.name(), query.firstLine(), statements.size()));
    }
    Table result = session.inspect(statements.get(0), scope);
    if (result.columns().isEmpty()) {
      throw new ScriptException(statements.get(0), "this is not a query, so it has no rows");
    }
    return result;
  }
}
