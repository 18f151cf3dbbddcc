package dev.skep.internal.sql;

import static java.util.stream.Collectors.joining;

import dev.skep.table.internal.SqlNames;
import java.io.Serializable;
import java.util.Locale;
import java.util.function.Supplier;

/** The full name of a table, a view or a function, in lower case as the metastore holds it. */
public record TableName(String database, String table) implements Serializable {

  public TableName {
    database = database.toLowerCase(Locale.ROOT);
    table = table.toLowerCase(Locale.ROOT);
  }

  /**
   * Reads a {@code TOK_TABNAME}, or a function's name. Hive also finds a dot inside back-ticks.
   *
   * @param currentDatabase the database of a name that gives none
   */
  public static TableName of(SqlNode node, String currentDatabase) {
    return of(node, () -> currentDatabase);
  }

  /** As {@link #of(SqlNode, String)}, and asks for the current database only if it is needed. */
  public static TableName of(SqlNode node, Supplier<String> currentDatabase) {
    return split(asWritten(node), currentDatabase);
  }

  /** The name in a {@code TOK_TABNAME}, with a database only if the statement gives one. */
  public static String asWritten(SqlNode node) {
    return node.children().isEmpty()
        ? node.name()
        : node.children().stream().map(SqlNode::name).collect(joining("."));
  }

  /**
   * Reads {@code table} or {@code database.table}, with or without back-ticks.
   *
   * @throws IllegalArgumentException if it is neither
   */
  public static TableName parse(String name, Supplier<String> currentDatabase) {
    String bare = name.replace("`", "").strip();
    if (!bare.matches("[^.]+(\\.[^.]+)?")) {
      throw new IllegalArgumentException(
          "'%s' is not a table's name; write TABLE or DATABASE.TABLE".formatted(name));
    }
    return split(bare, currentDatabase);
  }

  private static TableName split(String name, Supplier<String> currentDatabase) {
    int dot = name.indexOf('.');
    return new TableName(
        dot < 0 ? currentDatabase.get() : name.substring(0, dot).strip(),
        name.substring(dot + 1).strip());
  }

  /** The name as SQL, in back-ticks. */
  public String toSql() {
    return SqlNames.quote(database, table);
  }

  @Override
  public String toString() {
    return database + "." + table;
  }
}
