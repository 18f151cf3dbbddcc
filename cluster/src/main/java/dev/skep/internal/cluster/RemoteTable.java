package dev.skep.internal.cluster;

import dev.skep.internal.sandbox.FixtureRow;
import dev.skep.internal.sandbox.StatementException;
import dev.skep.internal.sandbox.TextTableCheck;
import dev.skep.table.internal.Names;
import dev.skep.table.internal.SqlNames;
import dev.skep.table.schema.Column;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.ServiceLoader;
import java.util.function.Consumer;
import org.apache.commons.text.StringEscapeUtils;
import org.apache.hadoop.hive.serde2.OpenCSVSerde;
import org.jspecify.annotations.Nullable;

/**
 * A table on the cluster that the test may add rows to.
 *
 * @param columns partition columns last
 * @param stored how many of them its files hold
 * @param details the headings of {@code DESCRIBE FORMATTED}, and its SerDe's and its own properties
 */
record RemoteTable(
    String database, String name, List<Column> columns, int stored, Map<String, String> details) {

  private static final String SERDE = "SerDe Library:";

  static RemoteTable find(Server server, Databases databases, String databaseName, String table) {
    String name = SqlNames.normalize(table);
    String database = databases.resolve(SqlNames.normalize(databaseName), name);
    String shown = SqlNames.normalize(databaseName) + "." + name;
    try {
      databases.requireChangeable(database, shown);
      List<String> tables = server.list("SHOW TABLES IN " + SqlNames.quote(database));
      if (!tables.contains(name)) {
        throw new StatementException(
            "there is no table '" + name + "'" + Names.hint(name, tables), null);
      }
      RemoteTable found = describe(server, database, name);
      if (found.details.getOrDefault("Table Type:", "").endsWith("_VIEW")) {
        throw new StatementException(
            "it is a view; insert into the tables that it selects from", null);
      }
      for (String skip : List.of("skip.header.line.count", "skip.footer.line.count")) {
        if (!found.details.getOrDefault(skip, "0").equals("0")) {
          throw new StatementException(
              "%s would hide rows, as SQL's INSERT is the only way into a table on a cluster. Unset that property in the test."
                  .formatted(skip),
              null);
        }
      }
      return found;
    } catch (StatementException e) {
      throw new IllegalArgumentException("Cannot insert into " + shown + ": " + e.getMessage(), e);
    }
  }

  private static RemoteTable describe(Server server, String database, String name) {
    String sqlName = SqlNames.quote(database, name);
    List<Column> columns = new ArrayList<>();
    int partitionColumns = 0;
    boolean listedAgain = false;
    for (@Nullable Object[] row : server.ask("DESCRIBE " + sqlName).rows()) {
      boolean isColumn = !cell(row, 1).isEmpty() && !cell(row, 0).equals("# col_name");
      if (cell(row, 0).startsWith("# Partition Information")) {
        listedAgain = true;
      } else if (isColumn && listedAgain) {
        partitionColumns++;
      } else if (isColumn) {
        columns.add(Column.of(cell(row, 0), cell(row, 1)));
      }
    }
    Map<String, String> details = new HashMap<>();
    for (@Nullable Object[] row : server.ask("DESCRIBE FORMATTED " + sqlName).rows()) {
      int key = cell(row, 0).isEmpty() ? 1 : 0;
      if (key == 1 || cell(row, 0).endsWith(":")) {
        details.putIfAbsent(cell(row, key), cell(row, key + 1));
      }
    }
    int stored = columns.size() - partitionColumns;
    if (OpenCSVSerde.class.getName().equals(details.get(SERDE))) {
      // Whatever the declaration says, queries and INSERT see strings.
      columns.subList(0, stored).replaceAll(column -> Column.of(column.name(), "string"));
    }
    return new RemoteTable(database, name, columns, stored, details);
  }

  private static String cell(@Nullable Object[] row, int index) {
    return Objects.toString(row[index], "").strip();
  }

  /** Refuses a row that the table would silently spoil, if it is stored as text. */
  Consumer<FixtureRow> textCheck() {
    Properties properties = new Properties();
    details.forEach(
        (key, value) -> {
          // Hive pads what it describes, so a delimiter that is a space comes as nothing.
          boolean space =
              value.isEmpty() && key.matches(".*(\\.delim|Char)|serialization\\.format");
          properties.setProperty(key, space ? " " : StringEscapeUtils.unescapeJava(value));
        });
    return ServiceLoader.load(TextTableCheck.class, TextTableCheck.class.getClassLoader())
        .findFirst()
        .orElseThrow()
        .of(
            name,
            columns.subList(0, stored),
            details.getOrDefault(SERDE, ""),
            details.getOrDefault("OutputFormat:", "").endsWith("IgnoreKeyTextOutputFormat"),
            properties);
  }

  String sqlName() {
    return SqlNames.quote(database, name);
  }
}
