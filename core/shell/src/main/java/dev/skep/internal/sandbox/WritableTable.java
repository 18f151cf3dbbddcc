package dev.skep.internal.sandbox;

import dev.skep.table.schema.Column;
import java.time.ZoneId;
import java.util.List;

/** A table of a {@link Sandbox} that can take rows. */
public interface WritableTable {

  /** The advice that ends the error for a table into which no rows can be written. */
  static String mockAdvice(String table) {
    return ". Or have a plain table stand in for it: 'mock: [%s]' in YAML, or the setting skep.mock=%1$s"
        .formatted(table);
  }

  /** Its columns when it was looked up, partition columns last. They are the layout of each row. */
  List<Column> columns();

  /** The zone in which the session reads a time that names none. */
  ZoneId timeZone();

  /**
   * Appends rows as SQL's INSERT would: all of them, or none.
   *
   * @throws IllegalArgumentException if the table cannot hold a row, its columns have changed, or
   *     Hive refuses the write
   */
  void insert(List<FixtureRow> rows);
}
