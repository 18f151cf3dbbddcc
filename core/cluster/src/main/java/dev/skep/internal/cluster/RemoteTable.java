package dev.skep.internal.cluster;

import static dev.skep.internal.cluster.TableDetails.cell;

import dev.skep.internal.sandbox.FixtureRow;
import dev.skep.internal.sandbox.StatementException;
import dev.skep.internal.sandbox.TextTableCheck;
import dev.skep.internal.sql.TableName;
import dev.skep.table.internal.Names;
import dev.skep.table.internal.SqlNames;
import dev.skep.table.schema.Column;
import java.util.ArrayList;
import java.util.List;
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
 */
record RemoteTable(
    String database, String name, List<Column> columns, int stored, TableDetails details) {

  static RemoteTable find(
      ServerSession server, Databases databases, String databaseName, String table) {
    String name = SqlNames.normalize(table);
    String database = databases.aliases().resolve(SqlNames.normalize(databaseName));
    String shown = SqlNames.normalize(databaseName) + "." + name;
    try {
      databases.requireChangeable(database, shown);
      List<String> tables = server.list("SHOW TABLES IN " + SqlNames.quote(database));
      if (!tables.contains(name)) {
        throw new StatementException(
            "there is no table '" + name + "'" + Names.hint(name, tables), null);
      }
      RemoteTable found = describe(server, database, name);
      if (found.details.isView()) {
        throw new StatementException(
            "it is a view; insert into the tables that it selects from", null);
      }
      for (String skip : List.of("skip.header.line.count", "skip.footer.line.count")) {
        if (!found.details.entries().getOrDefault(skip, "0").equals("0")) {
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

  private static RemoteTable describe(ServerSession server, String database, String name) {
    TableName table = new TableName(database, name);
    List<Column> columns = new ArrayList<>();
    int partitionColumns = 0;
    boolean listedAgain = false;
    for (@Nullable Object[] row : server.ask("DESCRIBE " + table.toSql()).rows()) {
      boolean isColumn = !cell(row, 1).isEmpty() && !cell(row, 0).equals("# col_name");
      if (cell(row, 0).startsWith("# Partition Information")) {
        listedAgain = true;
      } else if (isColumn && listedAgain) {
        partitionColumns++;
      } else if (isColumn) {
        columns.add(Column.of(cell(row, 0), cell(row, 1)));
      }
    }
    TableDetails details = TableDetails.of(server, table);
    int stored = columns.size() - partitionColumns;
    if (OpenCSVSerde.class.getName().equals(details.serDe())) {
      // Whatever the declaration says, queries and INSERT see strings.
      columns.subList(0, stored).replaceAll(column -> Column.of(column.name(), "string"));
    }
    return new RemoteTable(database, name, columns, stored, details);
  }

  /** Refuses a row that the table would silently spoil, if it is stored as text. */
  Consumer<FixtureRow> textCheck() {
    Properties properties = new Properties();
    details
        .entries()
        .forEach(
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
            details.serDe(),
            details.outputFormat().endsWith("IgnoreKeyTextOutputFormat"),
            properties);
  }

  String sqlName() {
    return SqlNames.quote(database, name);
  }
}
