package dev.skep.sql.internal.statement;

import dev.skep.internal.sql.HiveStatement;
import dev.skep.internal.sql.SqlNode;
import dev.skep.internal.sql.SqlNode.Word;
import dev.skep.table.internal.SqlNames;
import java.util.List;
import java.util.Optional;

/**
 * A common table expression, or a subquery with an alias.
 *
 * @param node its {@code TOK_SUBQUERY}
 */
public record NamedQuery(HiveStatement.Sql statement, SqlNode node) {

  /** Those that a statement defines, from left to right. */
  public static List<NamedQuery> in(HiveStatement.Sql statement) {
    return statement.root().find("TOK_SUBQUERY").stream()
        .map(node -> new NamedQuery(statement, node))
        .filter(NamedQuery::isWritten)
        .toList();
  }

  /** Hive's parser wraps a UNION in a subquery of its own, whose alias is not in the text. */
  private boolean isWritten() {
    SqlNode alias = alias();
    return alias.start() >= 0 && SqlNames.normalize(text(alias)).equals(alias.name());
  }

  /** Its name, in lower case. */
  public String name() {
    return alias().name();
  }

  public boolean isCte() {
    return node.parent().filter(parent -> parent.is("TOK_CTE")).isPresent();
  }

  /** A query for all of its rows, inside each WITH clause whose names it may use. */
  public String selectAll() {
    String query = "SELECT * FROM " + (isCte() ? "" : body() + " ") + SqlNames.quote(name());
    int start = 0;
    for (SqlNode above = node; above != null; above = above.parent().orElse(null)) {
      Optional<SqlNode> with = above.child("TOK_CTE");
      if (with.isPresent()) {
        boolean hasWith = !query.startsWith("SELECT");
        query =
            text(with.get()) + (hasWith ? " SELECT * FROM (" + query + ") nested" : " " + query);
        start = with.get().start();
      }
    }
    // The outermost clause keeps its place in the statement, for the caret of an error.
    return " ".repeat(start) + query;
  }

  /** The text in the brackets before the alias, with those brackets. */
  private String body() {
    List<Word> before =
        node.statementWords().stream().filter(word -> word.end() <= alias().start()).toList();
    int close = before.size() - (before.get(before.size() - 1).text().equals(")") ? 1 : 2);
    int open = close;
    for (int depth = 1; depth > 0; ) {
      open--;
      switch (before.get(open).text()) {
        case ")" -> depth++;
        case "(" -> depth--;
        default -> {}
      }
    }
    return statement.sql().substring(before.get(open).start(), before.get(close).end());
  }

  /** The node of its name. */
  public SqlNode alias() {
    return node.child(1);
  }

  private String text(SqlNode part) {
    return statement.sql().substring(part.start(), part.end());
  }
}
