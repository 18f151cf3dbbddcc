package dev.skep.yaml.internal.run;

import com.klarna.hiverunner.HiveShell;
import dev.skep.internal.sql.HiveStatement;
import dev.skep.internal.sql.SqlNode;
import dev.skep.script.Statement;
import dev.skep.table.internal.read.SourceLine;
import dev.skep.sql.internal.statement.TableName;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * The tables that a script has hidden behind temporary ones of the same name. A check would read
 * the temporary table, while in production the real one stays as it was.
 */
final class HiddenTables {
  private final HiveShell shell;
  private final Set<String> temporary = new HashSet<>();
  private final Map<String, Statement> hiddenBy = new HashMap<>();

  HiddenTables(HiveShell shell) {
    this.shell = shell;
  }

  /** Called before each statement runs. */
  void note(Statement statement, HiveStatement.Sql sql) {
    SqlNode root = sql.root();
    boolean creates = root.is("TOK_CREATETABLE") && root.hasChild("KW_TEMPORARY");
    if (!creates && (temporary.isEmpty() || !root.is("TOK_DROPTABLE"))) {
      return;
    }
    String written =
        root.child(0).children().stream().map(SqlNode::name).collect(Collectors.joining("."));
    SourceLine place = new SourceLine(statement.script().name(), statement.line());
    Tables tables = new Tables(shell);
    String key = key(tables.name(written, place));
    if (!creates) {
      temporary.remove(key);
      hiddenBy.remove(key);
    } else if (temporary.add(key) && tables.exists(written, place)) {
      hiddenBy.put(key, statement);
    }
  }

  /** Fails if a check of this table would read a temporary one. */
  void requireVisible(String written, SourceLine place) {
    Statement hider =
        hiddenBy.isEmpty() ? null : hiddenBy.get(key(new Tables(shell).name(written, place)));
    if (hider != null) {
      throw new IllegalArgumentException(
          "%s: the temporary table made at %s hides %s, so the script has not written the real one since. Give it another name, or check it with 'query'."
              .formatted(place, hider.location(), written));
    }
  }

  private static String key(TableName name) {
    return name.toString().toLowerCase(Locale.ROOT);
  }
}
