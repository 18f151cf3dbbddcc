package dev.skep.internal.sandbox;

import dev.skep.table.Table;
import dev.skep.table.schema.Column;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rows of a result. Each of their two forms is built only when it is asked for. */
public interface ResultRows {

  /**
   * Values as HiveServer2's row sets carry them: decimals, dates and timestamps as text, and nested
   * values as Hive's JSON.
   */
  List<@Nullable Object[]> asRowSet();

  /** Typed values, for the result's columns. */
  Table asTable(List<Column> columns);
}
