package dev.skep.cli.init.model;

import dev.skep.cli.init.model.Slot.Trait;
import dev.skep.internal.sql.BuiltInFunctions.Prepared;
import dev.skep.internal.sql.SqlNode;
import dev.skep.sql.internal.query.Expressions;
import dev.skep.table.schema.ColumnType.Primitive;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Compiles the functions of many rows: aggregates, and functions over a window. */
record Aggregates(ExpressionCompiler expressions, Functions functions) {

  /** The rows of a window's partition in their order, and the place of the current row. */
  private record Window(List<Row> rows, int current, Comparator<Row> order) {

    /** How many rows come before the current one and all that tie with it. */
    int before() {
      return (int) rows.stream().filter(row -> order.compare(row, rows.get(current)) < 0).count();
    }

    int upToLastTie() {
      return (int) rows.stream().filter(row -> order.compare(row, rows.get(current)) <= 0).count();
    }

    long denseRank() {
      return 1
          + IntStream.range(0, before())
              .filter(i -> order.compare(rows.get(i), rows.get(i + 1)) != 0)
              .count();
    }

    /** Takes {@code ROWS} or {@code RANGE}. The size of a range counts as a number of rows. */
    List<Row> frame(@Nullable SqlNode frame) {
      if (frame == null) {
        return rows.subList(0, upToLastTie());
      }
      boolean byValue = frame.is("TOK_WINDOWVALUES");
      int start = (byValue ? before() : current) + offset(frame.child(0));
      int end =
          (byValue ? upToLastTie() : current + 1)
              + (frame.children().size() > 1 ? offset(frame.child(1)) : 0);
      start = Math.min(Math.max(start, 0), rows.size());
      return rows.subList(start, Math.min(Math.max(end, start), rows.size()));
    }

    private int offset(SqlNode bound) {
      if (bound.children().isEmpty()) {
        return 0;
      }
      int size =
          bound.child(0).is("Number") ? Integer.parseInt(bound.child(0).token()) : rows.size();
      return bound.is("KW_PRECEDING") ? -size : size;
    }
  }

  Expr compile(SqlNode call) {
    List<Expr> arguments = expressions.compileAll(Expressions.operands(call));
    if (!Expressions.isWindowed(call)) {
      return aggregate(call, arguments, Row::group);
    }
    List<Expr> partition =
        expressions.compileAll(
            clause(call, "TOK_DISTRIBUTEBY", "TOK_CLUSTERBY")
                .map(SqlNode::children)
                .orElse(List.of()));
    partition.forEach(key -> key.mark(Trait.KEY));
    Ordering ordering =
        Ordering.of(
            clause(call, "TOK_ORDERBY", "TOK_SORTBY").map(SqlNode::children).orElse(List.of()),
            expressions::compile);
    Function<Row, Window> window =
        row -> {
          List<@Nullable Object> key = Expr.values(partition, row);
          List<Row> rows = new ArrayList<>(row.neighbours());
          rows.removeIf(other -> !Expr.values(partition, other).equals(key));
          rows.forEach(any -> row.evaluation().countRow());
          rows.sort(ordering.order());
          return new Window(rows, indexOf(row, rows), ordering.order());
        };
    Expr value = overWindow(call, arguments, window);
    List<Expr> all =
        Stream.of(List.of(value), partition, ordering.keys()).flatMap(List::stream).toList();
    return Expr.from(all, value.type(), value.body()).oneOf(List.of(value));
  }

  private Expr overWindow(SqlNode call, List<Expr> arguments, Function<Row, Window> window) {
    SqlNode frame = clause(call, "TOK_WINDOWRANGE", "TOK_WINDOWVALUES").orElse(null);
    String name = Expressions.function(call);
    return switch (name) {
      case "row_number", "ntile" -> rank(window.andThen(one -> one.current + 1L));
      case "rank", "percent_rank" -> rank(window.andThen(one -> one.before() + 1L));
      case "cume_dist" -> rank(window.andThen(one -> (long) one.upToLastTie()));
      case "dense_rank" -> rank(window.andThen(Window::denseRank));
      case "lag", "lead" -> neighbour(name.equals("lag") ? -1 : 1, arguments, window);
      case "first_value", "last_value" -> {
        Expr value = arguments.get(0);
        yield value.with(
            row -> {
              List<Row> rows = new ArrayList<>(window.apply(row).frame(frame));
              rows.removeIf(
                  one ->
                      arguments.size() > 1
                          && arguments.get(1).isTrue(one)
                          && value.on(one) == null);
              int index = name.equals("first_value") ? 0 : rows.size() - 1;
              return rows.isEmpty() ? null : value.on(rows.get(index));
            });
      }
      default -> aggregate(call, arguments, window.andThen(one -> one.frame(frame)));
    };
  }

  private Expr rank(Function<Row, Long> rank) {
    return Expr.from(List.of(), Primitive.BIGINT, row -> functions.whole(rank.apply(row)));
  }

  private Expr neighbour(int direction, List<Expr> arguments, Function<Row, Window> window) {
    Expr value = arguments.get(0);
    int distance = arguments.size() > 1 ? Integer.parseInt("" + arguments.get(1).constant()) : 1;
    Expr otherwise =
        arguments.size() > 2
            ? functions.cast(arguments.get(2), value.type())
            : Expr.constant(value.type(), null);
    return value.with(
        row -> {
          Window found = window.apply(row);
          int index = found.current + direction * distance;
          boolean exists = index >= 0 && index < found.rows.size();
          return exists ? value.on(found.rows.get(index)) : otherwise.on(row);
        });
  }

  private Expr aggregate(SqlNode call, List<Expr> arguments, Function<Row, List<Row>> group) {
    String name = Expressions.function(call);
    Prepared function = functions.prepare(name, arguments).orElse(null);
    if (function == null) {
      return functions.standIn(name, arguments);
    }
    boolean isDistinct = call.is("TOK_FUNCTIONDI");
    Expr result =
        Expr.from(
            arguments,
            function.type(),
            row -> {
              var rows = group.apply(row).stream().map(one -> Expr.values(arguments, one));
              return Functions.apply(
                  function, (isDistinct ? rows.distinct() : rows).toList(), false);
            });
    return arguments.isEmpty() ? result : functions.learnFrom(name, arguments, result);
  }

  /** Equal rows are still different rows of a window. */
  @SuppressWarnings("ReferenceEquality")
  private static int indexOf(Row row, List<Row> rows) {
    return IntStream.range(0, rows.size()).filter(i -> rows.get(i) == row).findFirst().orElse(0);
  }

  /** A clause of a call's window, or of the named window that it refers to. */
  private static Optional<SqlNode> clause(SqlNode call, String... kinds) {
    SqlNode window = call.child("TOK_WINDOWSPEC").orElseThrow();
    String name = window.child("Identifier").map(SqlNode::name).orElse("");
    Stream<SqlNode> named =
        Expressions.above(call)
            .flatMap(up -> up.child("KW_WINDOW").stream())
            .flatMap(definitions -> definitions.children().stream())
            .filter(definition -> definition.child(0).name().equals(name));
    return Stream.concat(Stream.of(window), named)
        .flatMap(one -> one.find(kinds).stream())
        .findFirst();
  }
}
