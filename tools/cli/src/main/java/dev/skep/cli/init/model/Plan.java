package dev.skep.cli.init.model;

import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A compiled query, or an item of its {@code FROM}.
 *
 * @param rows gives its rows, from a row that has no values yet
 */
record Plan(List<Field> fields, Function<Row, List<List<@Nullable Object>>> rows) {

  /** A column. Of its expression, only the type and the slots count. */
  record Field(String table, String name, Expr value) {}

  /** The same rows under a table's alias, with other names for the first columns. */
  Plan named(String alias, List<String> names) {
    return new Plan(
        IntStream.range(0, fields.size())
            .mapToObj(
                i ->
                    new Field(
                        alias,
                        i < names.size() ? names.get(i) : fields.get(i).name,
                        fields.get(i).value))
            .toList(),
        rows);
  }
}
