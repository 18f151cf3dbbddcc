package dev.skep.cli.init.model;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A row inside a query, with all that an expression can see from there.
 *
 * @param outer the row of the query around a subquery
 * @param group the rows that it stands for after {@code GROUP BY}
 * @param leftOutKeys a bit for each key that its grouping set leaves out
 * @param neighbours the rows that a window function sees
 */
record Row(
    Evaluation evaluation,
    List<@Nullable Object> values,
    @Nullable Row outer,
    List<Row> group,
    long leftOutKeys,
    List<Row> neighbours) {

  /** The one row of a query that has no {@code FROM}. */
  static Row start(Evaluation evaluation, @Nullable Row outer) {
    return new Row(evaluation, List.of(), outer, List.of(), 0, List.of());
  }

  Row plus(List<? extends @Nullable Object> more) {
    evaluation.countRow();
    List<@Nullable Object> all = new ArrayList<>(values.size() + more.size());
    all.addAll(values);
    all.addAll(more);
    return new Row(evaluation, all, outer, group, leftOutKeys, neighbours);
  }
}
