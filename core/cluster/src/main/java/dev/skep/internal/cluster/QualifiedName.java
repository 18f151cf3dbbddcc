package dev.skep.internal.cluster;

import static dev.skep.table.internal.SqlNames.quote;
import static java.util.stream.Collectors.joining;

import dev.skep.internal.sql.SqlNode;

/** The full name of a table, view or function on the cluster. */
record QualifiedName(String database, String name) {

  /**
   * Reads a {@code TOK_TABNAME}, or a function's name. Hive also finds a dot inside quotes.
   *
   * @param current the database of a name that gives none
   */
  static QualifiedName of(SqlNode node, String current) {
    String text =
        node.children().isEmpty()
            ? node.name()
            : node.children().stream().map(SqlNode::name).collect(joining("."));
    int dot = text.indexOf('.');
    return new QualifiedName(dot < 0 ? current : text.substring(0, dot), text.substring(dot + 1));
  }

  String sql() {
    return quote(database, name);
  }

  @Override
  public String toString() {
    return database + "." + name;
  }
}
