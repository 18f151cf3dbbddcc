package dev.skep.cli.init.model;

import dev.skep.cli.init.model.Slot.Trait;
import dev.skep.internal.sql.SqlNode;
import dev.skep.sql.internal.query.Expressions;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/** Does to the model's tables what a statement does to Hive's. */
record Writes(Run run) {

  void execute(SqlNode root) {
    Row start = new Row(run);
    switch (root.kind()) {
      case "TOK_QUERY" -> Queries.selects(root, start).forEach(this::insert);
      case "TOK_CREATETABLE", "TOK_CREATE_MATERIALIZED_VIEW" ->
          root.child("TOK_QUERY")
              .ifPresent(query -> run.tables.put(run.tableIn(root), Queries.query(query, start)));
      case "TOK_CREATEVIEW" -> {
        String database = run.database;
        run.views.put(run.tableIn(root), () -> view(root, database));
      }
      case "TOK_MERGE", "TOK_UPDATE_TABLE", "TOK_DELETE_FROM" -> merge(root, start);
      case "TOK_TRUNCATETABLE", "TOK_DROPTABLE", "TOK_LOAD" ->
          store(run.tableIn(root), root, List.of());
      case "TOK_ALTERTABLE" ->
          root.child("TOK_ALTERTABLE_RENAME")
              .ifPresent(to -> run.tables.put(run.tableIn(to), run.read(run.tableIn(root))));
      default -> {}
    }
  }

  private Rows view(SqlNode definition, String database) {
    String outside = run.database;
    run.database = database;
    Rows rows = Queries.query(definition.child("TOK_QUERY").orElseThrow(), new Row(run));
    run.database = outside;
    return rows.named("", definition);
  }

  private void store(String table, SqlNode statement, List<List<Value>> rows) {
    run.tables.put(table, run.produced(statement, run.given(table).with(rows)));
  }

  private void insert(SqlNode clauses, Rows selected) {
    SqlNode destination = clauses.child(0);
    if (!destination.hasChild("TOK_TAB")) {
      if (destination.child(0).hasChild("TOK_TMP_FILE")) {
        run.tables.put(ScriptModel.RESULT, selected);
      }
      return;
    }
    String table = run.tableIn(destination);
    List<Slot> columns = run.catalog.columns(table);
    Rows before = run.content(table);
    List<String> names = new ArrayList<>(Rows.listedIn(destination).orElse(before.names()));
    Row fixed = new Row(run);
    for (SqlNode partition : destination.find("TOK_PARTVAL")) {
      if (partition.children().size() > 1) {
        names.remove(partition.child(0).name());
        fixed =
            fixed.join(
                List.of(partition.child(0).name()), List.of(fixed.value(partition.child(1))));
      }
    }
    List<List<Value>> added = new ArrayList<>();
    for (List<Value> values : selected.values()) {
      added.add(row(columns, fixed.join(names, values)));
    }
    // Partition columns come last. A static partition is replaced even if it gets no rows.
    int first = (int) columns.stream().filter(column -> !column.is(Trait.PARTITION)).count();
    Function<List<Value>, String> partition = row -> Rows.key(row.subList(first, row.size()));
    Set<String> replaced = new HashSet<>(added.stream().map(partition).toList());
    replaced.add(partition.apply(row(columns, fixed)));
    boolean overwrites =
        destination.is("TOK_DESTINATION") && !(run.isProbe() && first < columns.size());
    List<List<Value>> rows = new ArrayList<>(before.values());
    rows.removeIf(old -> overwrites && replaced.contains(partition.apply(old)));
    rows.addAll(added);
    store(table, destination, rows);
  }

  /** An UPDATE or a DELETE is a MERGE with one source row, which matches all. */
  private void merge(SqlNode root, Row start) {
    String table = run.tableIn(root);
    boolean hasSource = root.is("TOK_MERGE");
    Rows target = Queries.relation(root.child(0), start);
    Rows source =
        hasSource
            ? Queries.relation(root.child(1), start)
            : new Rows("", List.of(), List.of(List.of()));
    List<SqlNode> on = hasSource ? Expressions.conjuncts(root.child(2)) : List.of();
    List<SqlNode> whenMatched = hasSource ? root.find("TOK_MATCHED") : List.of(root);
    List<List<Value>> unmatched = new ArrayList<>(source.values());
    List<List<Value>> rows = new ArrayList<>();
    for (List<Value> old : target.values()) {
      Function<List<Value>, Row> pair = one -> start.join(source, one).join(target, old);
      List<List<Value>> matches =
          source.values().stream().filter(one -> pair.apply(one).passes(on)).toList();
      if (matches.size() > 1) {
        throw new IllegalArgumentException("several rows match one");
      }
      unmatched.removeAll(run.isProbe() ? List.of() : matches);
      if (matches.isEmpty() || !change(whenMatched, pair.apply(matches.get(0)), table, rows)) {
        rows.add(old);
      }
    }
    for (List<Value> one : unmatched) {
      change(root.find("TOK_NOT_MATCHED"), start.join(source, one), table, rows);
    }
    store(table, root, rows);
  }

  /** Adds the row that the first fitting WHEN gives, unless it deletes. Says whether one fits. */
  private boolean change(List<SqlNode> arms, Row row, String table, List<List<Value>> rows) {
    List<Slot> columns = run.catalog.columns(table);
    for (SqlNode arm : arms) {
      boolean isWhen = arm.is("TOK_MATCHED", "TOK_NOT_MATCHED");
      SqlNode action = isWhen ? arm.child(0) : arm;
      List<SqlNode> conditions =
          isWhen && arm.children().size() > 1
              ? Expressions.conjuncts(arm.child(1))
              : Select.filters(arm, "TOK_WHERE");
      if (row.passes(conditions) && run.passes(arm, run.catalog.functions.yes)) {
        List<SqlNode> sets = Select.parts(action, "TOK_SET_COLUMNS_CLAUSE");
        List<String> names = sets.stream().map(set -> Expressions.signature(set.child(0))).toList();
        List<SqlNode> values = sets.stream().map(set -> set.child(1)).toList();
        Row unchanged = row;
        if (action.is("TOK_INSERT")) {
          names = Rows.listedIn(action).orElse(run.given(table).names());
          values = Expressions.operands(action.child(action.children().size() - 1));
          unchanged = new Row(run);
        }
        if (!values.isEmpty()) {
          rows.add(row(columns, unchanged.join(names, row.values(values))));
        }
        if (!run.isProbe()) {
          return true;
        }
      }
    }
    return false;
  }

  /** A value for each of a table's columns, in its type. */
  private List<Value> row(List<Slot> columns, Row source) {
    List<Value> row = new ArrayList<>();
    for (Slot column : columns) {
      Value value = source.column("", column.name()).orElse(Value.NULL);
      Value stored = run.catalog.functions.cast(value, column.type());
      row.add(
          run.isProbe() ? run.called(column.type().toString(), List.of(value), stored) : stored);
    }
    return row;
  }
}
