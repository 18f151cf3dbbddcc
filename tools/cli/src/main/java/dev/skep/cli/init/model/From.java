package dev.skep.cli.init.model;

import dev.skep.internal.sql.SqlNode;
import dev.skep.sql.internal.query.Expressions;
import dev.skep.sql.internal.query.Relation.Join;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The rows that the {@code FROM} and {@code WHERE} of one query give. */
final class From {

  /** The items whose columns a star stands for. */
  final List<Rows> items = new ArrayList<>();

  /** A row with NULL in all their columns. */
  Row blank;

  List<Row> rows;

  private final Row start;
  private final List<SqlNode> filters;

  /** Takes the child of {@code FROM}, if there is one, and the {@code TOK_INSERT} of the query. */
  From(List<SqlNode> source, SqlNode clauses, Row start) {
    this.start = start;
    blank = start;
    rows = List.of(start);
    filters = new ArrayList<>(Select.filters(clauses, "TOK_WHERE"));
    source.forEach(this::add);
    filter(filters);
  }

  private void add(SqlNode node) {
    Optional<Join> join = Join.of(node);
    if (node.is("TOK_LATERAL_VIEW", "TOK_LATERAL_VIEW_OUTER")) {
      add(node.child(1));
      addLateralView(node);
    } else if (join.isEmpty()) {
      join(Queries.relation(node, start), Join.INNER, null);
    } else {
      add(node.child(0));
      SqlNode right = node.child(1);
      SqlNode on = node.children().size() > 2 ? node.child(2) : null;
      boolean hasView = right.is("TOK_LATERAL_VIEW", "TOK_LATERAL_VIEW_OUTER");
      join(Queries.relation(hasView ? right.child(1) : right, start), join.get(), on);
      if (hasView) {
        addLateralView(right);
      }
    }
    // A list of tables would give too many rows if its filters waited for the last.
    if (Join.of(node.parent().orElseThrow()).isPresent()
        && node.parent().get().children().size() == 2) {
      List<SqlNode> early = start.run.catalog.earlyFilters.computeIfAbsent(node, any -> known());
      filters.removeAll(early);
      filter(early);
    }
  }

  /** The filters that name only the items so far. */
  private List<SqlNode> known() {
    Set<String> names = new HashSet<>();
    items.forEach(item -> names.addAll(item.names()));
    items.forEach(item -> names.add(item.alias()));
    return filters.stream()
        .filter(filter -> filter.find("TOK_QUERY").isEmpty())
        .filter(
            filter ->
                names.containsAll(
                    filter.find("TOK_TABLE_OR_COL").stream().map(Expressions::signature).toList()))
        .toList();
  }

  private void filter(List<SqlNode> conditions) {
    rows = rows.stream().filter(row -> row.passes(conditions)).toList();
  }

  private void join(Rows right, Join kind, @Nullable SqlNode on) {
    boolean isUsing = on != null && on.is("TOK_TABCOLNAME");
    List<SqlNode> using = on != null && isUsing ? on.children() : List.of();
    List<SqlNode> conditions = on == null || isUsing ? List.of() : Expressions.conjuncts(on);
    Set<List<Value>> matched = Collections.newSetFromMap(new IdentityHashMap<>());
    List<Row> joined = new ArrayList<>();
    for (Row left : rows) {
      List<Row> matches = new ArrayList<>();
      for (List<Value> values : right.values()) {
        Row pair = left.join(right, values);
        if (pair.passes(conditions) && using.stream().allMatch(key -> agree(key, left, pair))) {
          matches.add(pair);
          matched.add(values);
        }
      }
      if (!kind.hidesRight()) {
        joined.addAll(matches);
      } else if (matches.isEmpty() == (kind == Join.ANTI) || start.run.isProbe()) {
        joined.add(left);
      }
      if (matches.isEmpty() && kind.keepsUnmatchedLeft()) {
        // The name of a column in USING goes on to mean the left one.
        List<String> keys = using.stream().map(SqlNode::name).toList();
        List<Value> kept = keys.stream().map(key -> left.column("", key).orElseThrow()).toList();
        joined.add(left.join(right, right.nulls()).join(keys, kept));
      }
    }
    right.values().stream()
        .filter(values -> kind.keepsUnmatchedRight() && !matched.contains(values))
        .forEach(values -> joined.add(blank.join(right, values)));
    rows = joined;
    if (!kind.hidesRight()) {
      addColumns(right);
    }
  }

  private boolean agree(SqlNode key, Row left, Row pair) {
    List<Value> sides =
        Stream.of(left, pair).map(row -> row.column("", key.name()).orElseThrow()).toList();
    Value equal = start.run.catalog.evaluator.apply(key, "=", sides, pair);
    start.run.evaluated(key, equal);
    return start.run.passes(key, equal);
  }

  private void addLateralView(SqlNode view) {
    List<Row> joined = new ArrayList<>();
    Rows found = Queries.tableFunction(view.child(0).child(0), blank);
    for (Row row : rows) {
      found = Queries.tableFunction(view.child(0).child(0), row);
      boolean isPadded = found.values().isEmpty() && view.is("TOK_LATERAL_VIEW_OUTER");
      for (List<Value> values : isPadded ? List.of(found.nulls()) : found.values()) {
        joined.add(row.join(found, values));
      }
    }
    rows = joined;
    addColumns(found);
  }

  private void addColumns(Rows item) {
    items.add(item);
    blank = blank.join(item, item.nulls());
  }
}
