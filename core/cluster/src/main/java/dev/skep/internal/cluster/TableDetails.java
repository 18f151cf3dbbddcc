package dev.skep.internal.cluster;

import dev.skep.internal.sql.TableName;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What {@code DESCRIBE FORMATTED} says of a table.
 *
 * @param entries its headings, its SerDe's properties and its own
 * @param defaults the expression of each column that has a DEFAULT
 */
record TableDetails(Map<String, String> entries, Map<String, String> defaults) {

  private static final String COLUMN = "Column Name:";
  private static final String DEFAULT = "Default Value:";

  static TableDetails of(ServerSession server, TableName table) {
    Map<String, String> entries = new HashMap<>();
    Map<String, String> defaults = new HashMap<>();
    for (@Nullable Object[] row : server.ask("DESCRIBE FORMATTED " + table.toSql()).rows()) {
      int key = cell(row, 0).isEmpty() ? 1 : 0;
      if (cell(row, 0).startsWith(COLUMN) && cell(row, 1).startsWith(DEFAULT)) {
        defaults.put(
            cell(row, 0).substring(COLUMN.length()), cell(row, 1).substring(DEFAULT.length()));
      } else if (key == 1 || cell(row, 0).endsWith(":")) {
        entries.putIfAbsent(cell(row, key), cell(row, key + 1));
      }
    }
    return new TableDetails(entries, defaults);
  }

  /** A cell of a description, which Hive pads. */
  static String cell(@Nullable Object[] row, int index) {
    return Objects.toString(row[index], "").strip();
  }

  /** An entry, or the empty text. */
  String get(String key) {
    return entries.getOrDefault(key, "");
  }

  String serDe() {
    return get("SerDe Library:");
  }

  String outputFormat() {
    return get("OutputFormat:");
  }

  boolean isView() {
    return get("Table Type:").endsWith("_VIEW");
  }

  boolean isExternal() {
    return get("Table Type:").equals("EXTERNAL_TABLE");
  }

  boolean isTransactional() {
    return get("transactional").equalsIgnoreCase("true");
  }
}
