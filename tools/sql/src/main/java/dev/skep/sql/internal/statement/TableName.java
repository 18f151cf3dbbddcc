package dev.skep.sql.internal.statement;

import dev.skep.table.internal.SqlNames;
import java.util.function.Supplier;

/** A table's name, with its database. */
public record TableName(String database, String table) {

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
    int dot = bare.indexOf('.');
    return new TableName(
        dot < 0 ? currentDatabase.get() : bare.substring(0, dot), bare.substring(dot + 1));
  }

  public String toSql() {
    return SqlNames.quote(database, table);
  }

  @Override
  public String toString() {
    return database + "." + table;
  }
}
