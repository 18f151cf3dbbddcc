package dev.skep.coverage.internal.measure;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The answer to a probe.
 *
 * @param columns the expression of each column
 */
record ProbeRows(List<String> columns, List<@Nullable Object[]> rows) {

  /** How many rows of a probe, or pairs of rows of a join, are looked at. */
  static final int MAX = 100_000;

  /** Whether there were no more rows than these. */
  boolean isWhole() {
    return rows.size() <= MAX;
  }

  /** The values of some of the columns, in a form that is equal where their content is. */
  List<List<@Nullable Object>> valuesOf(List<String> wanted) {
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
  ProbeRows distinctIn(List<String> wanted) {
    List<@Nullable Object[]> distinct = new ArrayList<>();
    new LinkedHashSet<>(valuesOf(wanted)).forEach(values -> distinct.add(values.toArray()));
    return new ProbeRows(wanted, distinct);
  }

  /** The rows in which a column is true. */
  ProbeRows where(String column) {
    int index = columns.indexOf(column);
    return new ProbeRows(
        columns, rows.stream().filter(row -> Objects.equals(row[index], true)).toList());
  }
}
