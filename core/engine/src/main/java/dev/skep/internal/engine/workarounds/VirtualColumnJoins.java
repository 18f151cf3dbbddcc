package dev.skep.internal.engine.workarounds;

import dev.skep.internal.sql.SqlNode;
import java.util.Map;
import java.util.Set;

/**
 * On {@code mr}, Hive 4.0.1 leaves virtual columns out of a map join's hash table, so a MERGE into
 * a small table fails. A statement that reads such columns runs without map joins.
 */
public final class VirtualColumnJoins {
  private static final Set<String> STATEMENTS =
      Set.of(
          "TOK_MERGE",
          "TOK_UPDATE_TABLE",
          "TOK_DELETE_FROM",
          "TOK_ALTER_MATERIALIZED_VIEW_REBUILD");

  private static final Set<String> COLUMNS =
      Set.of("row__id", "row__is__deleted", "input__file__name", "block__offset__inside__file");

  private VirtualColumnJoins() {}

  /** The settings under which to run this one statement on {@code mr}. */
  public static Map<String, String> settings(SqlNode statement) {
    return statement.all().stream().anyMatch(VirtualColumnJoins::readsVirtualColumn)
        ? Map.of("hive.auto.convert.join", "false")
        : Map.of();
  }

  private static boolean readsVirtualColumn(SqlNode node) {
    return node.is("Identifier") ? COLUMNS.contains(node.name()) : STATEMENTS.contains(node.kind());
  }
}
