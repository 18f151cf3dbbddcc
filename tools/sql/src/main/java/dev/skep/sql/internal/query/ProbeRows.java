package dev.skep.sql.internal.query;

import static java.util.stream.Collectors.joining;

import dev.skep.internal.sandbox.Result;
import dev.skep.internal.sandbox.Sandbox;
import dev.skep.internal.shell.CheckSettings;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The answer to a probe: a query of Skep's own about the rows at one point of a user's statement.
 *
 * @param columns the expression of each column
 */
public record ProbeRows(List<String> columns, List<@Nullable Object[]> rows) {

  /** How many rows of a probe, or pairs of rows of a join, are looked at. */
  public static final int MAX = 100_000;

  /** These only cost time for a few rows. Hive 3 also fails on some probes with vectors. */
  private static final Map<String, String> LESS_WORK =
      Map.of(
          "hive.vectorized.execution.enabled", "false",
          "hive.stats.autogather", "false",
          "hive.stats.column.autogather", "false");

  /**
   * Asks Hive for some expressions.
   *
   * @param with the CTEs that the query needs, or ""
   * @param from its clauses from {@code FROM} on
   * @throws dev.skep.internal.sandbox.StatementException if Hive refuses the query
   */
  public static ProbeRows fetch(Sandbox sandbox, String with, List<String> columns, String from) {
    String selected =
        IntStream.range(0, columns.size())
            .mapToObj(i -> columns.get(i) + " AS skep_c" + i)
            .collect(joining(",\n"));
    String query = "%sSELECT %s\n%s\nLIMIT %s".formatted(with, selected, from, MAX + 1);
    return new ProbeRows(columns, execute(sandbox, query).rows());
  }

  /** Runs SQL without strict mode, which would refuse a query that lacks the statement's filter. */
  public static Result execute(Sandbox sandbox, String sql) {
    CheckSettings settings = new CheckSettings(sandbox);
    Supplier<Result> hive = () -> sandbox.execute(sandbox.classify(sql));
    return settings.during(CheckSettings.Scope.OF_SCRIPT, () -> settings.with(LESS_WORK, hive));
  }

  /** Whether there were no more rows than these. */
  public boolean isWhole() {
    return rows.size() <= MAX;
  }

  /** The values of some of the columns, in a form that is equal where their content is. */
  public List<List<@Nullable Object>> valuesOf(List<String> wanted) {
    int[] indexes = wanted.stream().mapToInt(columns::indexOf).toArray();
    List<List<@Nullable Object>> all = new ArrayList<>();
    for (@Nullable Object[] row : rows) {
      List<@Nullable Object> values = new ArrayList<>(indexes.length);
      for (int index : indexes) {
        values.add(row[index] instanceof byte[] bytes ? ByteBuffer.wrap(bytes) : row[index]);
      }
      all.add(values);
    }
    return all;
  }

  /** Each combination of values in some of the columns, once. */
  public ProbeRows distinctIn(List<String> wanted) {
    List<@Nullable Object[]> distinct = new ArrayList<>();
    new LinkedHashSet<>(valuesOf(wanted)).forEach(values -> distinct.add(values.toArray()));
    return new ProbeRows(wanted, distinct);
  }

  /** The rows in which a column is true. */
  public ProbeRows where(String column) {
    int index = columns.indexOf(column);
    return new ProbeRows(
        columns, rows.stream().filter(row -> Objects.equals(row[index], true)).toList());
  }
}
