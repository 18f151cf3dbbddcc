package dev.skep.cli.init.model;

import static java.util.Comparator.comparing;

import dev.skep.cli.init.model.Evaluation.Event;
import dev.skep.cli.init.model.Evaluation.Outcome;
import dev.skep.cli.init.model.Plan.Field;
import dev.skep.cli.init.model.Slot.Trait;
import dev.skep.internal.sql.SqlNode;
import dev.skep.sql.internal.query.Expressions;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** One {@code SELECT}, with the clauses that follow its {@code WHERE}. */
final class Select {
  private final Joins from;
  private final ExpressionCompiler expressions;
  private final List<Field> fields = new ArrayList<>();
  private final List<Expr> keys = new ArrayList<>();

  /** For each grouping set, a bit for each key that it leaves out. Empty with no grouping. */
  private final List<Long> groupings = new ArrayList<>();

  private final Event reached;
  private final List<Predicate<Row>> having;
  private final List<Predicate<Row>> qualify;
  private final Ordering ordering;
  private final List<Integer> limit;
  private final boolean isDistinct;
  private @Nullable Plan tableFunction;

  /** Takes the {@code TOK_INSERT} that holds the clauses. */
  Select(QueryCompiler queries, Joins from, SqlNode clauses) {
    this.from = from;
    expressions = from.expressions;
    clauses.child("TOK_WHERE").ifPresent(where -> from.addWhere(where.child(0)));
    reached = queries.event(clauses, Outcome.PASSES, 0);
    isDistinct = clauses.hasChild("TOK_SELECTDI");
    SqlNode select = clauses.child(isDistinct ? "TOK_SELECTDI" : "TOK_SELECT").orElseThrow();
    List<SqlNode> items = select.children().stream().filter(one -> one.is("TOK_SELEXPR")).toList();
    addGrouping(clauses, items);
    items.forEach(item -> addItem(item, queries));
    fields.forEach(field -> expressions.aliases.put(field.name(), field.value()));
    if (isDistinct) {
      fields.forEach(field -> field.value().mark(Trait.READ, Trait.SHAPES_ROWS, Trait.KEY));
    }
    having =
        expressions.filters(clauses.child("TOK_HAVING").map(SqlNode::children).orElse(List.of()));
    qualify =
        expressions.filters(clauses.child("TOK_QUALIFY").map(SqlNode::children).orElse(List.of()));
    SqlNode sort = clauses.child("TOK_ORDERBY").or(() -> clauses.child("TOK_SORTBY")).orElse(null);
    ordering = Ordering.of(sort == null ? List.of() : sort.children(), this::sortKey);
    limit =
        clauses.child("TOK_LIMIT").stream()
            .flatMap(clause -> clause.children().stream())
            .map(number -> Integer.valueOf(number.token()))
            .toList();
  }

  Plan plan() {
    return new Plan(fields, this::rows);
  }

  private void addGrouping(SqlNode clauses, List<SqlNode> items) {
    SqlNode clause =
        clauses.children().stream()
            .filter(one -> one.kind().matches("TOK_(.*GROUPBY|GROUPING_SETS)"))
            .findFirst()
            .orElse(null);
    if (clause == null) {
      if (Expressions.nodes(clauses).stream()
          .anyMatch(node -> Expressions.callsAggregate(node) && !Expressions.isWindowed(node))) {
        groupings.add(0L);
      }
      return;
    }
    List<String> names = new ArrayList<>();
    for (SqlNode written : clause.children()) {
      if (written.is("TOK_GROUPING_SETS_EXPRESSION")) {
        long leftOut = (1L << names.size()) - 1;
        for (SqlNode kept : written.children()) {
          leftOut &=
              ~(1L << (names.size() - 1 - names.indexOf(ExpressionCompiler.signature(kept))));
        }
        groupings.add(leftOut);
      } else {
        int position = position(written, items.size());
        SqlNode key = position < 0 ? written : items.get(position).child(0);
        names.add(ExpressionCompiler.signature(key));
        Expr value = expressions.compile(key).mark(Trait.SHAPES_ROWS, Trait.KEY);
        // The branches of a union should bring rows to the same groups.
        value.plain().forEach(slot -> slot.follow(value.plain().iterator().next()));
        keys.add(value);
      }
    }
    switch (clause.kind()) {
      case "TOK_GROUPBY" -> groupings.add(0L);
      case "TOK_CUBE_GROUPBY" ->
          LongStream.range(0, 1L << Math.min(keys.size(), 8)).forEach(groupings::add);
      case "TOK_ROLLUP_GROUPBY" ->
          IntStream.rangeClosed(0, keys.size()).forEach(count -> groupings.add((1L << count) - 1));
      default -> {}
    }
    expressions.groupingKeys.addAll(clause.is("TOK_GROUPBY") ? List.of() : names);
  }

  /** The index of the selected item that a number stands for, or -1. */
  private static int position(SqlNode key, int items) {
    int number =
        key.is("Number") && key.token().matches("\\d{1,4}") ? Integer.parseInt(key.token()) : 0;
    return number <= items ? number - 1 : -1;
  }

  private void addItem(SqlNode item, QueryCompiler queries) {
    SqlNode value = item.child(0);
    if (value.is("TOK_ALLCOLREF", "TOK_SETCOLREF")) {
      String table = value.children().isEmpty() ? "" : value.child(0).child(0).name();
      for (int i = 0; i < from.fields.size(); i++) {
        Field field = from.fields.get(i);
        if (table.isEmpty() ? !from.hidden.get(i) : field.table().equals(table)) {
          fields.add(new Field("", field.name(), expressions.column(i)));
        }
      }
    } else if (value.is("TOK_TRANSFORM")) {
      // The model runs no program, and takes it for one that passes its input on.
      List<Expr> inputs = expressions.compileAll(value.child(0).children());
      for (SqlNode output : value.child(value.children().size() - 1).find("Identifier")) {
        fields.add(new Field("", output.name(), inputs.get(fields.size() % inputs.size())));
      }
    } else if (item.children().size() > 2
        || Expressions.calls(value, "explode", "posexplode", "inline", "stack", "json_tuple")) {
      tableFunction = queries.tableFunction(item, expressions);
      fields.addAll(tableFunction.fields());
    } else {
      String name =
          value.is("TOK_TABLE_OR_COL", "DOT")
              ? ExpressionCompiler.signature(value)
              : "_c" + fields.size();
      fields.add(
          new Field(
              "",
              item.children().size() > 1 ? item.child(1).name() : name,
              expressions.compile(value)));
    }
  }

  private Expr sortKey(SqlNode key) {
    int position = position(key, fields.size());
    Expr selected =
        key.is("TOK_TABLE_OR_COL") ? expressions.aliases.get(key.child(0).name()) : null;
    if (position >= 0) {
      return fields.get(position).value();
    }
    return selected != null ? selected : expressions.compile(key);
  }

  private List<List<@Nullable Object>> rows(Row start) {
    List<Row> input = from.rows(start);
    if (!input.isEmpty()) {
      start.evaluation().note(reached);
    }
    List<Row> neighbours = new ArrayList<>();
    for (Row row : groupings.isEmpty() ? input : groups(input, start)) {
      if (Joins.passes(row, having)) {
        neighbours.add(
            new Row(
                row.evaluation(),
                row.values(),
                row.outer(),
                row.group(),
                row.leftOutKeys(),
                neighbours));
      }
    }
    List<Expr> selected = fields.stream().map(Field::value).toList();
    List<Row> sorted = new ArrayList<>(neighbours);
    sorted.removeIf(row -> !Joins.passes(row, qualify));
    sorted.sort(ordering.order());
    List<List<@Nullable Object>> rows = new ArrayList<>();
    for (Row row : sorted) {
      rows.addAll(
          tableFunction == null
              ? List.of(Expr.values(selected, row))
              : tableFunction.rows().apply(row));
    }
    return (isDistinct ? rows.stream().distinct() : rows.stream())
        .skip(limit.size() > 1 ? limit.get(0) : 0)
        .limit(limit.isEmpty() ? Long.MAX_VALUE : limit.get(limit.size() - 1))
        .toList();
  }

  /** The first row of each group stands for it. */
  private List<Row> groups(List<Row> input, Row start) {
    List<Row> groups = new ArrayList<>();
    List<@Nullable Object> nulls = Collections.nCopies(from.fields.size(), null);
    for (long leftOut : groupings) {
      List<Expr> kept =
          IntStream.range(0, keys.size())
              .filter(i -> leftOut == 0 || (leftOut >> (keys.size() - 1 - i) & 1) == 0)
              .mapToObj(keys::get)
              .toList();
      Map<List<@Nullable Object>, List<Row>> byKey = new TreeMap<>(comparing(List::toString));
      if (keys.isEmpty()) {
        byKey.put(List.of(), new ArrayList<>());
      }
      input.forEach(
          row -> byKey.computeIfAbsent(Expr.values(kept, row), any -> new ArrayList<>()).add(row));
      for (List<Row> group : byKey.values()) {
        List<@Nullable Object> values = group.isEmpty() ? nulls : group.get(0).values();
        groups.add(new Row(start.evaluation(), values, start.outer(), group, leftOut, List.of()));
      }
    }
    return start.evaluation().inOrder(groups);
  }
}
