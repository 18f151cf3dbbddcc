package dev.skep.yaml.internal.run;

import dev.skep.internal.sql.HiveStatement;
import dev.skep.internal.sql.SqlNode;
import dev.skep.internal.sql.TableName;
import dev.skep.script.Statement;
import dev.skep.table.internal.read.SourceLine;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/**
 * The tables that a script has hidden behind temporary ones of the same name. A check would read
 * the temporary table, while in production the real one stays as it was.
 */
final class HiddenTables {
  private final Tables tables;
  private final Set<TableName> temporary = new HashSet<>();
  private final Map<TableName, Statement> hiddenBy = new HashMap<>();

  HiddenTables(Tables tables) {
    this.tables = tables;
  }

  /** Called before each statement runs. */
  void note(Statement statement, HiveStatement.Sql sql) {
    SqlNode root = sql.root();
    boolean creates = root.is("TOK_CREATETABLE") && root.hasChild("KW_TEMPORARY");
    if (!creates && (temporary.isEmpty() || !root.is("TOK_DROPTABLE"))) {
      return;
    }
    SourceLine place = new SourceLine(statement.script().name(), statement.line());
    TableName key = tables.name(root.child(0));
    if (!creates) {
      temporary.remove(key);
      hiddenBy.remove(key);
    } else if (temporary.add(key) && tables.exists(key, place)) {
      hiddenBy.put(key, statement);
    }
  }

  /** Fails if a check of this table would read a temporary one. */
  void requireVisible(String written, SourceLine place) {
    Statement hider = hiddenBy.isEmpty() ? null : hiddenBy.get(tables.name(written, place));
    if (hider != null) {
      throw new IllegalArgumentException(
          "%s: the temporary table made at %s hides %s, so the script has not written the real one since. Give it another name, or check it with 'query'."
              .formatted(place, hider.location(), written));
    }
  }
}
