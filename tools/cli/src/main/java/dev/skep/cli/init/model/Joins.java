package dev.skep.cli.init.model;

import dev.skep.cli.init.model.Plan.Field;
import dev.skep.cli.init.model.Slot.Trait;
import dev.skep.internal.sql.SqlNode;
import dev.skep.sql.internal.query.Expressions;
import dev.skep.sql.internal.query.Relation.Join;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The {@code FROM} and {@code WHERE} of one query: its joins, lateral views and filters. */
final class Joins {

  /**
   * Adds the columns of one item.
   *
   * @param columns how many there are afterwards
   * @param rows takes the query's starting row and the rows so far
   */
  private record Stage(
      int columns, BiFunction<Row, List<Row>, List<Row>> rows, List<Predicate<Row>> filters) {}

  final List<Field> fields = new ArrayList<>();
  final ExpressionCompiler expressions;

  /** The columns that a star leaves out, such as those of a semi join's right side. */
  final BitSet hidden = new BitSet();

  private final QueryCompiler queries;
  private final List<Stage> stages = new ArrayList<>();

  /** A filter must come after the last join that adds rows with no left side. */
  private int firstFilteredStage;

  Joins(QueryCompiler queries, @Nullable ExpressionCompiler outer) {
    this.queries = queries;
    expressions = new ExpressionCompiler(queries, fields, outer);
    addStage((start, rows) -> rows);
  }

  List<Row> rows(Row start) {
    List<Row> rows = List.of(start);
    for (Stage stage : stages) {
      rows = new ArrayList<>(stage.rows.apply(start, rows));
      rows.removeIf(row -> !passes(row, stage.filters));
    }
    return rows;
  }

  /** Takes the child of {@code FROM}. */
  void add(SqlNode item) {
    if (item.is("TOK_LATERAL_VIEW", "TOK_LATERAL_VIEW_OUTER")) {
      add(item.child(1));
      addLateralView(item);
    } else if (Join.of(item).isPresent()) {
      add(item.child(0));
      SqlNode on = item.children().size() > 2 ? item.child(2) : null;
      join(item.child(1), Join.of(item).orElseThrow(), on);
      queries.slots.put(item, on == null ? Set.of() : queries.slotsBelow(on));
    } else {
      join(item, Join.INNER, null);
    }
  }

  /** Each part applies as early as it can, or else a list of tables would give too many rows. */
  void addWhere(SqlNode condition) {
    for (SqlNode part : Expressions.conjuncts(condition)) {
      expressions.lastColumn = -1;
      Predicate<Row> filter = expressions.filter(part);
      stages.stream()
          .skip(firstFilteredStage)
          .filter(stage -> stage.columns > expressions.lastColumn)
          .findFirst()
          .ifPresent(stage -> stage.filters.add(filter));
    }
  }

  void join(SqlNode item, Join kind, @Nullable SqlNode on) {
    Plan right = queries.relation(item);
    List<@Nullable Object> noLeft = Collections.nCopies(fields.size(), null);
    List<@Nullable Object> noRight = Collections.nCopies(right.fields().size(), null);
    fields.addAll(right.fields());
    hidden.set(noLeft.size(), fields.size(), kind.hidesRight());
    List<Predicate<Row>> conditions = new ArrayList<>();
    if (on != null && on.is("TOK_TABCOLNAME")) {
      on.children().forEach(column -> conditions.add(using(column, right, noLeft.size())));
    } else if (on != null) {
      conditions.addAll(expressions.filters(List.of(on)));
    }
    firstFilteredStage = kind.keepsUnmatchedRight() ? stages.size() : firstFilteredStage;
    addStage(
        (start, lefts) -> {
          List<List<@Nullable Object>> rights = right.rows().apply(start);
          List<List<@Nullable Object>> unmatched = new ArrayList<>(rights);
          List<Row> joined = new ArrayList<>();
          for (Row left : lefts) {
            List<Row> matches = new ArrayList<>();
            for (List<@Nullable Object> values : rights) {
              Row pair = left.plus(values);
              if (passes(pair, conditions)) {
                matches.add(pair);
                unmatched.remove(values);
              }
            }
            if (matches.isEmpty() && (kind.keepsUnmatchedLeft() || kind == Join.ANTI)) {
              joined.add(left.plus(noRight));
            } else if (!matches.isEmpty() && kind != Join.ANTI) {
              joined.addAll(kind == Join.SEMI ? matches.subList(0, 1) : matches);
            }
          }
          if (kind.keepsUnmatchedRight()) {
            unmatched.forEach(values -> joined.add(start.plus(noLeft).plus(values)));
          }
          return joined;
        });
  }

  private Predicate<Row> using(SqlNode column, Plan right, int offset) {
    int index = offset + right.fields().stream().map(Field::name).toList().indexOf(column.name());
    hidden.set(index);
    List<Expr> sides =
        List.of(expressions.column("", column.name()).orElseThrow(), expressions.column(index));
    Expr equal = expressions.call(column, "=", sides).mark(Trait.READ, Trait.SHAPES_ROWS);
    queries.slots.put(column, equal.slots());
    return expressions.noting(column, equal);
  }

  private void addLateralView(SqlNode view) {
    SqlNode item = view.child(0).child(0);
    Plan function = queries.tableFunction(item, expressions);
    fields.addAll(function.fields());
    queries.slots.put(view, queries.slotsBelow(item));
    List<List<@Nullable Object>> ifNone =
        view.is("TOK_LATERAL_VIEW_OUTER")
            ? List.of(Collections.nCopies(function.fields().size(), null))
            : List.of();
    addStage(
        (start, rows) -> {
          List<Row> all = new ArrayList<>();
          for (Row row : rows) {
            List<List<@Nullable Object>> found = function.rows().apply(row);
            (found.isEmpty() ? ifNone : found).forEach(values -> all.add(row.plus(values)));
          }
          return all;
        });
  }

  private void addStage(BiFunction<Row, List<Row>, List<Row>> rows) {
    stages.add(new Stage(fields.size(), rows, new ArrayList<>()));
  }

  static boolean passes(Row row, List<Predicate<Row>> filters) {
    for (Predicate<Row> filter : filters) {
      if (!filter.test(row)) {
        return false;
      }
    }
    return true;
  }
}
