package dev.skep.cli.init.model;

import static java.util.Comparator.comparingInt;

import dev.skep.internal.sql.SqlNode;
import dev.skep.sql.internal.query.Expressions;
import dev.skep.table.schema.ColumnType.Primitive;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One {@code SELECT}, with the clauses that follow its {@code WHERE}. */
final class Select {
  private final SqlNode clauses;
  private final List<SqlNode> items;
  private final List<SqlNode> keys = new ArrayList<>();

  /** The keys of each grouping set. A plain {@code GROUP BY} has one set. */
  private final List<List<SqlNode>> groupings = new ArrayList<>();

  /** Takes the {@code TOK_INSERT} that holds the clauses. */
  Select(SqlNode clauses) {
    this.clauses = clauses;
    items = itemsOf(clauses);
    for (SqlNode groupBy : clauses.children().stream().filter(Expressions::isGroupBy).toList()) {
      Expressions.groupKeys(groupBy).forEach(keys::add);
      groupBy.children().stream()
          .filter(part -> part.is("TOK_GROUPING_SETS_EXPRESSION"))
          .forEach(set -> groupings.add(set.children()));
    }
    boolean hasAggregate =
        Expressions.nodes(clauses).stream()
            .anyMatch(node -> Expressions.callsAggregate(node) && !Expressions.isWindowed(node));
    if (groupings.isEmpty() && (hasAggregate || !keys.isEmpty())) {
      groupings.add(keys);
    }
    // A cube counts as a roll-up, which has enough of its sets to choose rows by.
    for (int i = 0; i < parts(clauses, "TOK_ROLLUP_GROUPBY", "TOK_CUBE_GROUPBY").size(); i++) {
      groupings.add(keys.subList(0, i));
    }
  }

  /** The children of the first clause of one of these kinds. */
  static List<SqlNode> parts(SqlNode owner, String... kinds) {
    return owner.children().stream()
        .filter(clause -> clause.is(kinds))
        .findFirst()
        .map(SqlNode::children)
        .orElse(List.of());
  }

  /** The parts of a clause's condition that {@code AND} joins. */
  static List<SqlNode> filters(SqlNode owner, String kind) {
    return owner
        .child(kind)
        .map(clause -> Expressions.conjuncts(clause.child(0)))
        .orElse(List.of());
  }

  private static List<SqlNode> itemsOf(SqlNode clauses) {
    return parts(clauses, "TOK_SELECT", "TOK_SELECTDI").stream()
        .filter(item -> item.is("TOK_SELEXPR"))
        .toList();
  }

  /** The selected expression that a node stands for, if it is a position or an alias. */
  static Optional<SqlNode> itemFor(SqlNode node) {
    if (!node.is("Number", "TOK_TABLE_OR_COL")) {
      return Optional.empty();
    }
    List<SqlNode> above = Expressions.above(node).toList();
    List<SqlNode> items = itemsOf(above.get(above.size() - 1));
    if (above.stream()
        .anyMatch(up -> up.is("TOK_SELEXPR", "TOK_WHERE") || Expressions.callsAggregate(up))) {
      return Optional.empty();
    } else if (node.is("Number") && above.get(0).kind().matches("TOK_(NULLS_.*|GROUPBY)")) {
      return items.stream()
          .skip(Math.max(0, Long.parseLong(node.token()) - 1))
          .findFirst()
          .map(item -> item.child(0));
    }
    return items.stream()
        .filter(
            item ->
                item.children().size() == 2
                    && !above.get(above.size() - 2).kind().contains("GROUP"))
        .filter(
            item ->
                !above.get(0).is("DOT") && item.child(1).name().equals(Expressions.signature(node)))
        .findFirst()
        .map(item -> item.child(0));
  }

  static SqlNode sortKey(SqlNode key) {
    return key.child(0).child(0);
  }

  /** Sorts rows by the keys of an {@code ORDER BY}, and returns that order. */
  static Comparator<Row> sort(List<Row> rows, List<SqlNode> keys) {
    Comparator<Row> order = comparingInt(any -> 0);
    for (SqlNode key : keys) {
      Map<Row, @Nullable Value> values = new HashMap<>();
      rows.forEach(row -> values.put(row, row.value(sortKey(key))));
      values.values().removeIf(value -> value == null || value.content() == null);
      Comparator<Value> ascending = Value::compareTo;
      Comparator<Value> known = key.is("TOK_TABSORTCOLNAMEDESC") ? ascending.reversed() : ascending;
      order =
          order.thenComparing(
              values::get,
              key.hasChild("TOK_NULLS_LAST")
                  ? Comparator.nullsLast(known)
                  : Comparator.nullsFirst(known));
    }
    rows.sort(order);
    return order;
  }

  Rows rows(From from) {
    Run run = from.blank.run;
    if (!from.rows.isEmpty()) {
      boolean unused = run.passes(clauses, run.catalog.functions.yes);
    }
    List<Row> rows = new ArrayList<>();
    List<SqlNode> having = filters(clauses, "TOK_HAVING");
    (groupings.isEmpty() ? from.rows : groups(from))
        .stream().filter(row -> row.passes(having)).forEach(rows::add);
    List<Row> neighbours = List.copyOf(rows);
    rows.forEach(row -> row.neighbours = neighbours);
    List<SqlNode> qualify = filters(clauses, "TOK_QUALIFY");
    rows.removeIf(row -> !row.passes(qualify));
    sort(rows, parts(clauses, "TOK_ORDERBY", "TOK_SORTBY"));
    Rows selected = select(from, rows);
    List<List<Value>> values =
        clauses.hasChild("TOK_SELECTDI") && !run.isProbe()
            ? Rows.distinct(selected.values())
            : selected.values();
    List<Long> limit =
        parts(clauses, "TOK_LIMIT").stream().map(one -> Long.valueOf(one.token())).toList();
    return selected.with(
        limit.isEmpty() || run.isProbe()
            ? values
            : values.stream()
                .skip(limit.size() > 1 ? limit.get(0) : 0)
                .limit(limit.get(limit.size() - 1))
                .toList());
  }

  private Rows select(From from, List<Row> rows) {
    List<String> names = new ArrayList<>();
    List<Function<Row, Value>> columns = new ArrayList<>();
    for (SqlNode item : items) {
      SqlNode value = item.child(0);
      if (value.is("TOK_ALLCOLREF", "TOK_SETCOLREF")) {
        String alias = value.children().isEmpty() ? "" : value.child(0).child(0).name();
        for (Rows source : from.items) {
          for (String name :
              alias.isEmpty() || alias.equals(source.alias())
                  ? source.names()
                  : List.<String>of()) {
            names.add(name);
            columns.add(row -> row.column(source.alias(), name).orElse(Value.NULL));
          }
        }
      } else if (value.is("TOK_TRANSFORM")) {
        // The model runs no program, and takes it for one that passes its input on.
        List<SqlNode> inputs = value.child(0).children();
        for (SqlNode output : value.child(value.children().size() - 1).find("Identifier")) {
          int index = names.size() % inputs.size();
          names.add(output.name());
          columns.add(row -> row.values(inputs).get(index));
        }
      } else if (items.size() == 1
          && (item.children().size() > 2
              || Expressions.calls(
                  value, "explode", "posexplode", "inline", "stack", "json_tuple"))) {
        List<Rows> found = rows.stream().map(row -> Queries.tableFunction(item, row)).toList();
        return (found.isEmpty() ? Queries.tableFunction(item, from.blank) : found.get(0))
            .with(found.stream().flatMap(one -> one.values().stream()).toList());
      } else {
        String name =
            Expressions.isColumn(value) ? Expressions.signature(value) : "_c" + names.size();
        names.add(item.children().size() > 1 ? item.child(1).name() : name);
        columns.add(row -> row.value(value));
      }
    }
    return new Rows(
        "",
        names,
        rows.stream()
            .map(row -> columns.stream().map(column -> column.apply(row)).toList())
            .toList());
  }

  /** The first row of each group stands for it. */
  private List<Row> groups(From from) {
    List<Row> groups = new ArrayList<>();
    for (List<SqlNode> kept : groupings) {
      Set<String> leftOut = new HashSet<>();
      long bits = 0;
      for (SqlNode key : groupings.size() > 1 ? keys : List.<SqlNode>of()) {
        String name = Expressions.signature(key);
        boolean isKept = kept.stream().map(Expressions::signature).anyMatch(name::equals);
        bits = 2 * bits + (isKept ? 0 : 1);
        leftOut.addAll(isKept ? List.of() : List.of(name));
      }
      Map<String, List<Row>> byKey = new TreeMap<>();
      if (kept.isEmpty()) {
        byKey.put(Rows.key(List.of()), new ArrayList<>());
      }
      from.rows.forEach(
          row ->
              byKey.computeIfAbsent(Rows.key(row.values(kept)), any -> new ArrayList<>()).add(row));
      Value id = from.blank.run.catalog.functions.literal(bits, Primitive.BIGINT);
      for (List<Row> group : byKey.values()) {
        Row first =
            (group.isEmpty() ? from.blank : group.get(0))
                .join(List.of("grouping__id"), List.of(id));
        first.group = group;
        first.leftOutKeys = leftOut;
        groups.add(first);
      }
    }
    return from.blank.run.inOrder(groups);
  }
}
