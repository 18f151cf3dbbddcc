package dev.skep.cli.init.model;

import dev.skep.internal.sql.SqlNode;
import dev.skep.sql.internal.query.Expressions;
import dev.skep.table.schema.ColumnType.Primitive;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A call of a function of many rows: an aggregate, or a function over a window. */
final class Aggregate {
  private final SqlNode call;
  private final String name;
  private final Functions functions;
  private final List<SqlNode> arguments;
  private final List<SqlNode> partition;
  private final List<SqlNode> order;
  private final @Nullable SqlNode frame;

  Aggregate(SqlNode call, Functions functions) {
    this.call = call;
    this.functions = functions;
    name = Expressions.function(call);
    arguments = Expressions.operands(call);
    partition =
        clause("TOK_DISTRIBUTEBY", "TOK_CLUSTERBY").map(SqlNode::children).orElse(List.of());
    order = clause("TOK_ORDERBY", "TOK_SORTBY").map(SqlNode::children).orElse(List.of());
    frame = clause("TOK_WINDOWRANGE", "TOK_WINDOWVALUES").orElse(null);
  }

  /** A clause of the call's window, or of the named window that it refers to. */
  private Optional<SqlNode> clause(String... kinds) {
    Optional<SqlNode> window = call.child("TOK_WINDOWSPEC");
    String alias = window.flatMap(one -> one.child("Identifier")).map(SqlNode::name).orElse("");
    Stream<SqlNode> named =
        Expressions.above(call)
            .flatMap(up -> up.child("KW_WINDOW").stream())
            .flatMap(definitions -> definitions.children().stream())
            .filter(definition -> definition.child(0).name().equals(alias));
    return Stream.concat(window.stream(), named)
        .flatMap(one -> one.find(kinds).stream())
        .findFirst();
  }

  Value on(Row row) {
    if (!call.hasChild("TOK_WINDOWSPEC")) {
      return over(row.group, row);
    }
    List<Value> keys = new ArrayList<>(row.values(partition));
    List<Row> rows = new ArrayList<>(row.neighbours);
    rows.forEach(any -> row.run.countRow());
    rows.removeIf(other -> !Rows.key(other.values(partition)).equals(Rows.key(keys)));
    Comparator<Row> sort = Select.sort(rows, order);
    order.forEach(key -> keys.add(row.value(Select.sortKey(key))));
    int current = rows.indexOf(row);
    int before = (int) rows.stream().filter(other -> sort.compare(other, row) < 0).count();
    int tied = (int) rows.stream().filter(other -> sort.compare(other, row) <= 0).count();
    List<Row> framed = rows.subList(0, tied);
    if (frame != null) {
      // The size of a range counts as a number of rows.
      boolean isRange = frame.is("TOK_WINDOWVALUES");
      int start = Math.max(0, (isRange ? before : current) + offset(frame, 0, rows.size()));
      int end =
          Math.min(rows.size(), (isRange ? tied : current + 1) + offset(frame, 1, rows.size()));
      framed = start < end ? rows.subList(start, end) : List.of();
    }
    Set<Row> earlierKeys = new TreeSet<>(sort);
    earlierKeys.addAll(rows.subList(0, before));
    Value value =
        switch (name) {
          case "row_number", "ntile" -> whole(current + 1);
          case "rank", "percent_rank", "cume_dist" -> whole(before + 1);
          case "dense_rank" -> whole(earlierKeys.size() + 1);
          case "lag", "lead" -> {
            int distance = arguments.size() > 1 ? Integer.parseInt(arguments.get(1).token()) : 1;
            yield at(rows, current + (name.equals("lag") ? -distance : distance), row);
          }
          case "first_value" -> at(framed, 0, row);
          case "last_value" -> at(framed, framed.size() - 1, row);
          default -> over(framed, row);
        };
    keys.add(value);
    return value.from(keys);
  }

  private static int offset(SqlNode frame, int index, int unbounded) {
    if (index >= frame.children().size() || frame.child(index).children().isEmpty()) {
      return 0;
    }
    SqlNode size = frame.child(index).child(0);
    return (size.is("Number") ? Integer.parseInt(size.token()) : unbounded)
        * (frame.child(index).is("KW_PRECEDING") ? -1 : 1);
  }

  private Value whole(int number) {
    return functions.literal(number, Primitive.INT);
  }

  /** The first argument in another row, or else the default that the third gives. */
  private Value at(List<Row> rows, int index, Row current) {
    List<Value> own = current.values(arguments);
    return index >= 0 && index < rows.size()
        ? rows.get(index).value(arguments.get(0))
        : (own.size() > 2 ? own.get(2) : Value.NULL).from(own);
  }

  private Value over(List<Row> rows, Row current) {
    List<List<Value>> values = rows.stream().map(row -> row.values(arguments)).toList();
    List<Value> sample = values.isEmpty() ? current.values(arguments) : values.get(0);
    Value result =
        functions.aggregate(
            name, sample, call.is("TOK_FUNCTIONDI") ? Rows.distinct(values) : values);
    return sample.isEmpty() ? result : current.run.called(name, sample, result);
  }
}
