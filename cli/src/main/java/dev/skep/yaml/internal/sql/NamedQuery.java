package dev.skep.yaml.internal.sql;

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

  /** A query for all of its rows, in which the WITH clause keeps its place, for carets. */
  public String selectAll() {
    return " ".repeat(with.start())
        + statement.sql().substring(with.start(), with.end())
        + " SELECT * FROM "
        + SqlNames.quote(name);
  }
}
