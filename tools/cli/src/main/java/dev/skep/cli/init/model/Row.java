package dev.skep.cli.init.model;

import dev.skep.internal.sql.SqlNode;
import dev.skep.sql.internal.query.Expressions;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A row inside a query: the values of one item of {@code FROM}, joined to those on its left. In a
 * subquery, the row of the outer query comes before them all.
 */
final class Row {
  final Run run;
  private final Rows item;
  private final @Nullable Row left;
  private final List<Value> values;

  /** The rows that it stands for after {@code GROUP BY}. */
  List<Row> group = List.of();

  /** The {@linkplain Expressions#signature keys} that its grouping set leaves out. */
  Set<String> leftOutKeys = Set.of();

  /** The rows that a window function sees. */
  List<Row> neighbours = List.of();

  /** The one row of a query that has no {@code FROM}. */
  Row(Run run) {
    this(run, null, new Rows("", List.of(), List.of()), List.of());
  }

  private Row(Run run, @Nullable Row left, Rows item, List<Value> values) {
    this.run = run;
    this.left = left;
    this.item = item;
    this.values = values;
  }

  Row join(Rows other, List<Value> otherValues) {
    run.countRow();
    return new Row(run, this, other, otherValues);
  }

  Row join(List<String> names, List<Value> namedValues) {
    return join(new Rows("", names, List.of()), namedValues);
  }

  /** Finds a column. The alias is empty if the query gives none. */
  Optional<Value> column(String alias, String name) {
    for (Row row = this; row != null; row = row.left) {
      if ((alias.isEmpty() || row.item.alias().equals(alias)) && row.item.names().contains(name)) {
        return Optional.of(row.values.get(row.item.names().indexOf(name)));
      }
    }
    return Optional.empty();
  }

  Value value(SqlNode expression) {
    return run.catalog.evaluator.evaluate(expression, this);
  }

  List<Value> values(List<SqlNode> expressions) {
    return expressions.stream().map(this::value).toList();
  }

  boolean passes(List<SqlNode> filters) {
    return filters.stream().allMatch(filter -> run.passes(filter, value(filter)));
  }
}
