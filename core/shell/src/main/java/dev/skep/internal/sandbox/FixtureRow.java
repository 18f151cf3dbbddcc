package dev.skep.internal.sandbox;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A row on its way into a table. */
public interface FixtureRow {

  /**
   * One value for each of the table's columns, in the class that its type names. Each call may have
   * to unpack them.
   */
  List<@Nullable Object> values();

  /** Whether the user gave no value for a column, not even NULL, so that it takes its DEFAULT. */
  boolean leavesOut(int column);

  /** Where the user wrote the row, to start a message: {@code orders.tsv:3} or {@code row 3}. */
  String place();
}
