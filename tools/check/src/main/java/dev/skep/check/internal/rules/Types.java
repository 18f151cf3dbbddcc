package dev.skep.check.internal.rules;

import static java.util.Objects.requireNonNull;

import dev.skep.internal.sandbox.LocalSandbox;
import dev.skep.internal.sandbox.StatementException;
import dev.skep.internal.sql.HiveStatement;
import dev.skep.internal.sql.SqlNode;
import dev.skep.sql.internal.query.BlockText;
import dev.skep.sql.internal.query.Definitions;
import dev.skep.sql.internal.query.QueryBlock;
import dev.skep.sql.internal.query.QueryBlock.Output;
import dev.skep.sql.internal.query.Relation;
import dev.skep.table.schema.Column;
import dev.skep.table.schema.ColumnType;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The types that Hive gives to the expressions of one statement. */
final class Types {
  private final LocalSandbox sandbox;
  private final Map<String, List<Column>> tables = new HashMap<>();

  Types(LocalSandbox sandbox) {
    this.sandbox = sandbox;
  }

  /** The type of any expression over a block's rows. This may take a call to Hive's compiler. */
  Optional<ColumnType> of(SqlNode expression, QueryBlock block) {
    return declared(expression, block).or(() -> compiled(expression, block));
  }

  /** The type of a table's column that has come to this place unchanged. */
  Optional<ColumnType> declared(SqlNode expression, QueryBlock block) {
    return block.column(expression).flatMap(found -> declared(found.relation(), found.column()));
  }

  Optional<ColumnType> declared(Relation relation, String column) {
    if (relation.lateralColumns().contains(column)) {
      return Optional.empty();
    }
    if (relation.isTable()) {
      return tables
          .computeIfAbsent(
              requireNonNull(relation.table()), table -> Definitions.columnsOf(sandbox, table))
          .stream()
          .filter(one -> one.name().equals(column))
          .map(Column::type)
          .findFirst();
    }
    int index = relation.indexOf(column);
    if (index < 0 || relation.branches().size() != 1) {
      return Optional.empty();
    }
    QueryBlock query = relation.branches().get(0);
    List<Output> outputs = query.outputs();
    if (outputs == null || index >= outputs.size()) {
      return Optional.empty();
    }
    Output output = outputs.get(index);
    return output.expression() == null
        ? declared(requireNonNull(output.relation()), output.name())
        : declared(output.expression(), query);
  }

  private Optional<ColumnType> compiled(SqlNode expression, QueryBlock block) {
    BlockText text = new BlockText(block);
    String query = "%sSELECT %s %s".formatted(text.with(), text.of(expression), text.from());
    try {
      return sandbox.classify(query) instanceof HiveStatement.Sql sql
          ? Optional.of(Column.of("key", sandbox.compile(sql).types().get(0)).type())
          : Optional.empty();
    } catch (StatementException e) {
      // Strict mode refuses a FROM that has lost the WHERE on its partitions.
      return Optional.empty();
    }
  }
}
