package dev.skep.internal.sandbox;

import dev.skep.table.schema.Column;
import java.util.List;
import java.util.Properties;
import java.util.function.Consumer;

/**
 * Finds rows that a text table on a cluster would not give back as they were written. That takes
 * Hive's SerDes, which differ between versions, so the engine provides this as a service.
 */
public interface TextTableCheck {

  /**
   * Returns a check that throws for a row that the table would spoil.
   *
   * @param stored the columns that the table's files hold
   * @param lines whether its output format ends each row with a line break
   * @param properties its SerDe's and its own
   */
  Consumer<FixtureRow> of(
      String table, List<Column> stored, String serDeName, boolean lines, Properties properties);
}
