package dev.skep.cli.init;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Made-up rows that are in the test for one reason.
 *
 * @param reason a sentence for the comment above them
 */
record RowGroup(String reason, List<RowGroup.MadeUpRow> rows) {

  /**
   * One row.
   *
   * @param set the values that something depends on
   * @param values by column: text, or lists and maps of text
   */
  record MadeUpRow(
      String table, Map<Cell.Slot, @Nullable String> set, Map<String, @Nullable Object> values) {}
}
