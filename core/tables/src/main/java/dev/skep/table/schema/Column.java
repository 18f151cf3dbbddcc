package dev.skep.table.schema;

import static java.util.Objects.requireNonNull;

/** A column of a table, or a field of a struct. Neither part may be null. */
public record Column(String name, ColumnType type) {

  public Column {
    requireNonNull(name, "name");
    requireNonNull(type, "type");
  }

  /**
   * A column whose type is given in Hive's syntax: {@code Column.of("price", "decimal(5,2)")}.
   *
   * @throws IllegalArgumentException if that is not a type
   */
  public static Column of(String name, String type) {
    return new Column(name, ColumnType.parse(type));
  }

  @Override
  public String toString() {
    return name + " " + type;
  }
}
