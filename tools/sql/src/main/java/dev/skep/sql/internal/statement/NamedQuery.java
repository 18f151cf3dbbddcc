package dev.skep.sql.internal.statement;

import dev.skep.internal.sql.HiveStatement;
import dev.skep.internal.sql.SqlNode;
import dev.skep.table.internal.SqlNames;
import java.util.List;

/**
 * A common table expression.
 *
 * @param name in lower case
 * @param with the WITH clause that defines it
 */
public record NamedQuery(String name, HiveStatement.Sql statement, SqlNode with) {

  /** Those that a statement defines, from left to right. */
  public static List<NamedQuery> in(HiveStatement.Sql statement) {
    return statement.root().find("TOK_CTE").stream()
        .flatMap(
            with ->
                with.children().stream()
                    .map(cte -> new NamedQuery(cte.child(1).name(), statement, with)))
        .toList();
  }

  /** A query for all of its rows, inside each outer WITH clause, whose names it may use. */
  public String selectAll() {
    SqlNode outermost = with;
    String query = text(with) + " SELECT * FROM " + SqlNames.quote(name);
    for (SqlNode node = with; node != null; node = node.parent().orElse(null)) {
      SqlNode outer = node.child("TOK_CTE").orElse(with);
      if (!outer.equals(with)) {
        query = text(outer) + " SELECT * FROM (" + query + ") nested";
        outermost = outer;
      }
    }
    // The clause keeps its place in the statement, for the caret of an error.
    return " ".repeat(outermost.start()) + query;
  }

  private String text(SqlNode clause) {
    return statement.sql().substring(clause.start(), clause.end());
  }
}
