package dev.skep.cli.init.model;

import dev.skep.cli.init.model.Plan.Field;
import dev.skep.cli.init.model.Slot.Trait;
import dev.skep.internal.sql.SqlNode;
import dev.skep.sql.internal.query.Expressions;
import dev.skep.table.schema.ColumnType.Primitive;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What one statement does to the model's tables. Compiling it leaves the catalog as it is. */
final class CompiledStatement {

  /** A WHEN of a MERGE, or an UPDATE or a DELETE. It has no values if it deletes. */
  private record Change(List<Predicate<Row>> conditions, List<Expr> values) {}

  final QueryCompiler queries;

  /** The tables that it changes, with their columns as they are afterwards. */
  final Map<String, List<Field>> written = new LinkedHashMap<>();

  private final Catalog catalog;
  private final List<Consumer<Evaluation>> actions = new ArrayList<>();

  /**
   * Compiles a statement that Hive is about to run.
   *
   * @throws RuntimeException of any kind, if the model does not understand it
   */
  CompiledStatement(Catalog catalog, SqlNode root) {
    this.catalog = catalog;
    queries = new QueryCompiler(catalog);
    switch (root.kind()) {
      case "TOK_QUERY" -> queries.selects(root, null).forEach(this::insert);
      case "TOK_CREATETABLE", "TOK_CREATE_MATERIALIZED_VIEW", "TOK_CREATEVIEW" ->
          root.child("TOK_QUERY").ifPresent(query -> create(root, queries.query(query, null)));
      case "TOK_MERGE", "TOK_UPDATE_TABLE", "TOK_DELETE_FROM" -> merge(root);
      case "TOK_TRUNCATETABLE", "TOK_DROPTABLE" -> {
        if (root.find("TOK_PARTSPEC").isEmpty()) {
          store(target(root), new Plan(catalog.fields(target(root)), start -> List.of()));
        }
      }
      case "TOK_LOAD" ->
          store(target(root), new Plan(catalog.fields(target(root)), start -> List.of()));
      case "TOK_ALTERTABLE" ->
          root.child("TOK_ALTERTABLE_RENAME")
              .ifPresent(to -> store(target(to), queries.relation(root.child(0))));
      default -> {}
    }
  }

  void run(Evaluation evaluation) {
    evaluation.beginStatement();
    actions.forEach(action -> action.accept(evaluation));
  }

  private String target(SqlNode clause) {
    return catalog.name(clause.find("TOK_TABNAME").get(0));
  }

  private void store(String table, Plan rows) {
    written.put(table, rows.fields());
    actions.add(run -> run.tables.put(table, rows.rows().apply(Row.start(run, null))));
  }

  private void create(SqlNode definition, Plan query) {
    String name = target(definition);
    Plan named = query.named("", QueryCompiler.listedNames(definition));
    if (definition.is("TOK_CREATEVIEW")) {
      written.put(name, named.fields());
      actions.add(run -> run.views.put(name, named));
    } else {
      store(name, named);
    }
  }

  private void insert(SqlNode clauses, Plan query) {
    SqlNode destination = clauses.child(0);
    if (!destination.hasChild("TOK_TAB")) {
      if (!destination.find("TOK_TMP_FILE").isEmpty()) {
        store(ScriptModel.RESULT, query);
      }
      return;
    }
    String table = target(destination);
    List<Field> columns = catalog.fields(table);
    ExpressionCompiler selected = new ExpressionCompiler(queries, query.fields(), null);
    List<String> names = new ArrayList<>(QueryCompiler.listedNames(destination));
    if (names.isEmpty()) {
      columns.forEach(column -> names.add(column.name()));
    }
    Map<String, Expr> values = new HashMap<>();
    for (SqlNode partition : destination.find("TOK_PARTVAL")) {
      String name = partition.child(0).name();
      if (partition.children().size() > 1) {
        names.remove(name);
        values.put(name, selected.compile(partition.child(1)));
      }
    }
    boolean isDynamic =
        columns.stream()
            .anyMatch(column -> isPartition(table, column) && !values.containsKey(column.name()));
    IntStream.range(0, names.size()).forEach(i -> values.put(names.get(i), selected.column(i)));
    List<Expr> row = row(columns, values);
    List<Integer> keys =
        IntStream.range(0, columns.size())
            .filter(i -> isPartition(table, columns.get(i)))
            .boxed()
            .toList();
    boolean overwrites = destination.is("TOK_DESTINATION");
    queries.slots.put(destination, Set.copyOf(catalog.inputs.getOrDefault(table, List.of())));
    store(
        table,
        new Plan(
            filledWith(
                columns,
                overwrites && keys.isEmpty() ? List.of(row) : List.of(row, valuesOf(columns))),
            start -> {
              List<List<@Nullable Object>> added =
                  query.rows().apply(start).stream()
                      .map(one -> Expr.values(row, start.plus(one)))
                      .toList();
              List<?> replaced =
                  isDynamic
                      ? added.stream().map(one -> keys.stream().map(one::get).toList()).toList()
                      : List.of(keys.stream().map(i -> row.get(i).constant()).toList());
              List<List<@Nullable Object>> rows = start.evaluation().read(table);
              rows.removeIf(
                  old -> overwrites && replaced.contains(keys.stream().map(old::get).toList()));
              rows.addAll(added);
              return rows;
            }));
  }

  private boolean isPartition(String table, Field column) {
    return catalog.inputs.getOrDefault(table, List.of()).stream()
        .anyMatch(slot -> slot.is(Trait.PARTITION) && slot.name().equals(column.name()));
  }

  /** An UPDATE or a DELETE is a MERGE with one source row, which matches all. */
  private void merge(SqlNode root) {
    String table = target(root);
    Plan target = queries.relation(root.child(0));
    boolean hasSource = root.is("TOK_MERGE");
    Plan source =
        hasSource
            ? queries.relation(root.child(1))
            : new Plan(List.of(), start -> List.of(List.of()));
    List<Field> both = new ArrayList<>(target.fields());
    both.addAll(source.fields());
    ExpressionCompiler expressions = new ExpressionCompiler(queries, both, null);
    List<Predicate<Row>> on = expressions.filters(hasSource ? List.of(root.child(2)) : List.of());
    List<Change> matched = new ArrayList<>();
    List<Change> unmatched = new ArrayList<>();
    for (SqlNode arm : hasSource ? root.find("TOK_MATCHED", "TOK_NOT_MATCHED") : List.of(root)) {
      List<SqlNode> conditions =
          hasSource
              ? arm.children().subList(1, arm.children().size())
              : arm.child("TOK_WHERE").map(SqlNode::children).orElse(List.of());
      List<Predicate<Row>> tests = new ArrayList<>(expressions.filters(conditions));
      tests.add(expressions.noting(arm, catalog.functions.literal("true", Primitive.BOOLEAN)));
      (arm.is("TOK_NOT_MATCHED") ? unmatched : matched)
          .add(new Change(tests, newValues(hasSource ? arm.child(0) : arm, target, expressions)));
    }
    List<List<Expr>> sources = new ArrayList<>(List.of(valuesOf(target.fields())));
    List.of(matched, unmatched).forEach(changes -> changes.forEach(one -> sources.add(one.values)));
    sources.removeIf(List::isEmpty);
    store(
        table,
        new Plan(
            filledWith(target.fields(), sources),
            start -> {
              List<List<@Nullable Object>> incoming = source.rows().apply(start);
              List<List<@Nullable Object>> unused = new ArrayList<>(incoming);
              List<List<@Nullable Object>> rows = new ArrayList<>();
              for (List<@Nullable Object> old : target.rows().apply(start)) {
                var matches =
                    incoming.stream()
                        .filter(one -> Joins.passes(start.plus(old).plus(one), on))
                        .toList();
                if (matches.size() > 1) {
                  throw new IllegalArgumentException("several rows match one");
                }
                unused.removeAll(matches);
                if (matches.isEmpty()
                    || !apply(matched, start.plus(old).plus(matches.get(0)), rows)) {
                  rows.add(old);
                }
              }
              Row none = start.plus(Collections.nCopies(target.fields().size(), null));
              unused.forEach(one -> apply(unmatched, none.plus(one), rows));
              return rows;
            }));
  }

  private List<Expr> newValues(SqlNode action, Plan target, ExpressionCompiler expressions) {
    List<String> names = target.fields().stream().map(Field::name).toList();
    Map<String, Expr> values = new HashMap<>();
    if (action.is("TOK_INSERT")) {
      List<String> listed =
          action.hasChild("TOK_TABCOLNAME") ? QueryCompiler.listedNames(action) : names;
      for (SqlNode value : Expressions.operands(action.child(action.children().size() - 1))) {
        values.put(listed.get(values.size()), expressions.compile(value));
      }
    } else if (action.hasChild("TOK_SET_COLUMNS_CLAUSE")) {
      names.forEach(name -> values.put(name, expressions.column(names.indexOf(name))));
      for (SqlNode set : action.child("TOK_SET_COLUMNS_CLAUSE").orElseThrow().children()) {
        values.put(ExpressionCompiler.signature(set.child(0)), expressions.compile(set.child(1)));
      }
    }
    return values.isEmpty() ? List.of() : row(target.fields(), values);
  }

  /** Adds the row that the first fitting change gives. Returns false if none fits. */
  private static boolean apply(List<Change> changes, Row row, List<List<@Nullable Object>> rows) {
    Optional<Change> change =
        changes.stream().filter(one -> Joins.passes(row, one.conditions)).findFirst();
    change
        .filter(one -> !one.values.isEmpty())
        .ifPresent(one -> rows.add(Expr.values(one.values, row)));
    return change.isPresent();
  }

  /** A value for each of a table's columns, in its type. */
  private List<Expr> row(List<Field> columns, Map<String, Expr> values) {
    Expr none = Expr.constant(Primitive.VOID, null);
    return columns.stream()
        .map(
            column ->
                catalog.functions.cast(
                    values.getOrDefault(column.name(), none), column.value().type()))
        .toList();
  }

  private static List<Expr> valuesOf(List<Field> columns) {
    return columns.stream().map(Field::value).toList();
  }

  /** The columns of a table whose rows may come from any of these sources. */
  private static List<Field> filledWith(List<Field> columns, List<List<Expr>> sources) {
    List<Field> fields = new ArrayList<>();
    for (Field column : columns) {
      List<Expr> values = sources.stream().map(row -> row.get(fields.size())).toList();
      Expr value = Expr.from(values, column.value().type(), row -> null).oneOf(values);
      fields.add(new Field("", column.name(), value));
    }
    return fields;
  }
}
