package dev.skep.sql.internal.statement;

import dev.skep.internal.sql.HiveStatement;
import dev.skep.internal.sql.SqlNode;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Where a statement's rows go. */
public record Effects(HiveStatement.Sql statement) {

  /** The {@code TOK_TABNAME} of each table that it fills or changes, or view that it defines. */
  public List<SqlNode> writtenTables() {
    SqlNode root = statement.root();
    List<SqlNode> targets =
        switch (root.kind()) {
          case "TOK_QUERY", "TOK_LOAD" -> root.find("TOK_TAB");
          case "TOK_MERGE", "TOK_UPDATE_TABLE", "TOK_DELETE_FROM" -> List.of(root);
          case "TOK_CREATETABLE", "TOK_CREATEVIEW", "TOK_CREATE_MATERIALIZED_VIEW" ->
              root.hasChild("TOK_QUERY") ? List.of(root) : List.of();
          default -> List.of();
        };
    return targets.stream().map(target -> target.find("TOK_TABNAME").get(0)).toList();
  }

  /** Each folder that it overwrites, with a query that returns the same rows instead. */
  public Map<String, String> writtenFolders() {
    Map<String, String> queries = new LinkedHashMap<>();
    for (SqlNode insert : inserts()) {
      SqlNode destination = insert.child(0);
      if (destination.is("TOK_DESTINATION")
          && destination.child(0).is("TOK_DIR")
          && destination.child(0).child(0).is("StringLiteral")) {
        char[] query = statement.sql().toCharArray();
        for (SqlNode other : inserts()) {
          SqlNode needless = other.equals(insert) ? destination : other;
          Arrays.fill(query, needless.start(), needless.end(), ' ');
        }
        queries.put(destination.child(0).child(0).string(), new String(query));
      }
    }
    return queries;
  }

  /** Whether its result is data. That of EXPLAIN or DESCRIBE is full of paths, times and layout. */
  public boolean returnsData() {
    return statement
        .root()
        .is("TOK_QUERY", "TOK_SHOWPARTITIONS", "TOK_SHOWTABLES", "TOK_SHOWDATABASES");
  }

  /** Whether it gives the client rows, as a query or DESCRIBE does and an INSERT does not. */
  public boolean hasResultSet() {
    SqlNode root = statement.root();
    return root.is("TOK_QUERY")
        ? !root.find("TOK_TMP_FILE").isEmpty()
            && writtenTables().isEmpty()
            && writtenFolders().isEmpty()
        : root.kind().matches("TOK_(SHOW|DESC|EXPLAIN).*");
  }

  private List<SqlNode> inserts() {
    return statement.root().children().stream().filter(child -> child.is("TOK_INSERT")).toList();
  }
}
