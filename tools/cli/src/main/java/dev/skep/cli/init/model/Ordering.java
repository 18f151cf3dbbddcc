package dev.skep.cli.init.model;

import dev.skep.cli.init.model.Slot.Trait;
import dev.skep.internal.sql.SqlNode;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;

/** The keys of an {@code ORDER BY}, and the order of rows that they give. */
record Ordering(List<Expr> keys, Comparator<Row> order) {

  /** Takes the children of the clause, and what compiles the expression in each. */
  static Ordering of(List<SqlNode> clause, Function<SqlNode, Expr> compile) {
    List<Expr> keys =
        clause.stream()
            .map(key -> key.kind().startsWith("TOK_TABSORT") ? key.child(0).child(0) : key)
            .map(key -> compile.apply(key).mark(Trait.READ, Trait.SHAPES_ROWS))
            .toList();
    Comparator<Row> order = Comparator.comparingInt(any -> 0);
    for (int i = 0; i < keys.size(); i++) {
      Comparator<Object> values = Ordering::compare;
      values = clause.get(i).is("TOK_TABSORTCOLNAMEDESC") ? values.reversed() : values;
      order =
          order.thenComparing(
              keys.get(i)::on,
              clause.get(i).hasChild("TOK_NULLS_LAST")
                  ? Comparator.nullsLast(values)
                  : Comparator.nullsFirst(values));
    }
    return new Ordering(keys, order);
  }

  @SuppressWarnings("unchecked") // The values of one key are of one class.
  private static int compare(Object one, Object other) {
    return one instanceof Comparable<?> && one.getClass() == other.getClass()
        ? ((Comparable<Object>) one).compareTo(other)
        : one.toString().compareTo(other.toString());
  }
}
