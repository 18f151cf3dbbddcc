package dev.skep.table.internal;

import java.util.Locale;

/** Names of databases, tables and columns as Hive's SQL writes them. */
public final class SqlNames {

  private SqlNames() {}

  /** Any text as one identifier, in back-ticks. */
  public static String quote(String name) {
    return "`" + name.replace("`", "``") + "`";
  }

  /** A table's name with its database, each in back-ticks. */
  public static String quote(String database, String table) {
    return quote(database) + "." + quote(table);
  }

  /** An identifier without its back-ticks, if it has them. */
  public static String unquote(String name) {
    return name.length() > 1 && name.startsWith("`") && name.endsWith("`")
        ? name.substring(1, name.length() - 1).replace("``", "`")
        : name;
  }

  /** A name that a user wrote, as the metastore holds it: bare, and in lower case. */
  public static String normalize(String name) {
    return unquote(name.strip()).toLowerCase(Locale.ROOT);
  }
}
