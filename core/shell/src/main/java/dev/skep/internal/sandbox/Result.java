package dev.skep.internal.sandbox;

import static java.util.stream.Collectors.toSet;

import dev.skep.internal.settings.Setting;
import dev.skep.internal.sql.HiveStatement;
import dev.skep.internal.sql.SqlNode;
import dev.skep.table.Table;
import dev.skep.table.internal.hive.RowSets;
import dev.skep.table.schema.Column;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a statement returned. One with no result set has no columns and no rows.
 *
 * @param names the columns' names as HiveServer2 gives them, such as {@code t.id}
 * @param types the columns' full types in Hive's syntax, such as {@code array<decimal(5,2)>}
 * @param changedRows how many rows the statement wrote, as Hive counts them for JDBC
 * @param statement what was run, if that is known
 */
public record Result(
    List<String> names,
    List<String> types,
    ResultRows content,
    long changedRows,
    @Nullable HiveStatement statement) {

  public static final Result NONE = changed(0);

  private record SentRows(List<@Nullable Object[]> asRowSet) implements ResultRows {
    @Override
    public Table asTable(List<Column> columns) {
      return RowSets.decode(columns, asRowSet);
    }
  }

  public Result(List<String> names, List<String> types, ResultRows content) {
    this(names, types, content, 0, null);
  }

  /** A result of which only HiveServer2's row sets are known. */
  public Result(List<String> names, List<String> types, List<@Nullable Object[]> rows) {
    this(names, types, new SentRows(rows));
  }

  /** The result of a statement with no result set. */
  public static Result changed(long rows) {
    return new Result(List.of(), List.of(), new SentRows(List.of()), rows, null);
  }

  /**
   * This result with the statement that gave it. The statement shows whether a dot in a column's
   * name belongs to an alias or follows a table's name.
   */
  public Result of(HiveStatement statement) {
    return new Result(names, types, content, changedRows, statement);
  }

  /** See {@link ResultRows#asRowSet}. */
  public List<@Nullable Object[]> rows() {
    return content.asRowSet();
  }

  /** The rows as typed values. */
  public Table table() {
    if (statement instanceof HiveStatement.Command command && !command.printsRows()) {
      // Hive gives every command a column, which would let a check of its rows pass.
      return Table.of(List.of(), List.of());
    }
    Set<String> dotted =
        statement instanceof HiveStatement.Sql sql && !names.isEmpty()
            ? sql.root().find("Identifier").stream()
                .map(SqlNode::name)
                .filter(name -> name.contains("."))
                .collect(toSet())
            : Set.of();
    Table table = content.asTable(RowSets.columns(names, types, dotted));
    return statement instanceof HiveStatement.Sql sql
            && sql.root().is("TOK_QUERY")
            && !sql.hasOrderBy()
        ? table.unordered()
        : table;
  }

  /** The refusal of a result that is past {@link Setting#MAX_ROWS}. */
  public static StatementException tooManyRows(int limit) {
    return new StatementException(
        "The result has more than %d rows, too many to hold in memory. Aggregate it or add a LIMIT, or raise %s."
            .formatted(limit, Setting.MAX_ROWS),
        null);
  }
}
