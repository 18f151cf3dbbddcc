package dev.skep.internal.sandbox;

import dev.skep.internal.settings.Setting;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a statement returned; all three lists are empty for one with no result set.
 *
 * @param names the columns' names as HiveServer2 gives them, such as {@code t.id}
 * @param types the columns' full types in Hive's syntax, such as {@code array<decimal(5,2)>}
 * @param rows values as HiveServer2's row sets carry them: decimals, dates and timestamps as text,
 *     and nested values as Hive's JSON
 * @param changedRows how many rows the statement wrote, as Hive counts them for JDBC
 */
public record Result(
    List<String> names, List<String> types, List<@Nullable Object[]> rows, long changedRows) {

  public static final Result NONE = new Result(List.of(), List.of(), List.of());

  public Result(List<String> names, List<String> types, List<@Nullable Object[]> rows) {
    this(names, types, rows, 0);
  }

  /** The result of a statement with no result set. */
  public static Result changed(long rows) {
    return new Result(List.of(), List.of(), List.of(), rows);
  }

  /** The refusal of a result that is past {@link Setting#MAX_ROWS}. */
  public static StatementException tooManyRows(int limit) {
    return new StatementException(
        "The result has more than %d rows, too many to hold in memory. Aggregate it or add a LIMIT, or raise %s."
            .formatted(limit, Setting.MAX_ROWS),
        null);
  }
}
