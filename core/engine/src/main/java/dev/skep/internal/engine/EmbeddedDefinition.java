package dev.skep.internal.engine;

import static java.util.Objects.requireNonNull;

import dev.skep.internal.sandbox.TableDefinition;
import dev.skep.table.schema.Column;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.ql.metadata.Hive;
import org.apache.hadoop.hive.ql.metadata.Table;

/** A copy of what the embedded metastore holds of a table or a view. */
record EmbeddedDefinition(
    EmbeddedSandbox sandbox, Table table, List<Column> columns, List<Column> partitionColumns)
    implements TableDefinition {

  static Optional<TableDefinition> find(EmbeddedSandbox sandbox, String database, String name) {
    return sandbox.onSession(
        conf ->
            Optional.ofNullable(Hive.get(conf).getTable(database, name, false))
                .map(
                    table ->
                        new EmbeddedDefinition(
                            sandbox, table, read(table.getCols()), read(table.getPartCols()))));
  }

  private static List<Column> read(List<FieldSchema> fields) {
    return fields.stream()
        .map(field -> Column.of(requireNonNull(field.getName()), requireNonNull(field.getType())))
        .toList();
  }

  @Override
  public void createAgain() {
    var copy = table.getTTable().deepCopy();
    // Hive 4 numbers its tables, and refuses a new one that has a number. Hive 3 has no such field.
    Optional.ofNullable(org.apache.hadoop.hive.metastore.api.Table._Fields.findByName("id"))
        .ifPresent(id -> copy.setFieldValue(id, null));
    var unused =
        sandbox.onSession(
            conf -> {
              Hive.get(conf).createTable(new Table(copy));
              return copy;
            });
  }
}
