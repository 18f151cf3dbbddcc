package dev.skep.cli.init.model;

import dev.skep.cli.init.model.Evaluation.Event;
import dev.skep.cli.init.model.Evaluation.Outcome;
import dev.skep.cli.init.model.Plan.Field;
import dev.skep.cli.init.model.Slot.Trait;
import dev.skep.internal.sql.BuiltInFunctions;
import dev.skep.internal.sql.SqlNode;
import dev.skep.sql.internal.query.Expressions;
import dev.skep.table.schema.ColumnType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Compiles the queries of one statement, and notes what they read and what rows can do in them. */
final class QueryCompiler {
  final Catalog catalog;
  final Set<String> readTables = new LinkedHashSet<>();
  final Set<Event> events = new LinkedHashSet<>();

  /** The slots on which each expression and each join depends. */
  final Map<SqlNode, Set<Slot>> slots = new LinkedHashMap<>();

  private Map<String, Plan> namedQueries = Map.of();

  QueryCompiler(Catalog catalog) {
    this.catalog = catalog;
  }

  Event event(SqlNode node, Outcome outcome, int arm) {
    Event event = new Event(node, outcome, arm);
    events.add(event);
    return event;
  }

  Set<Slot> slotsBelow(SqlNode top) {
    Set<Slot> all = new LinkedHashSet<>();
    top.all().forEach(node -> all.addAll(slots.getOrDefault(node, Set.of())));
    return all;
  }

  Plan query(SqlNode query, @Nullable ExpressionCompiler outer) {
    return query.is("TOK_QUERY")
        ? selects(query, outer).values().iterator().next()
        : setOperation(query, outer);
  }

  /** The plan of each {@code TOK_INSERT} in a query. Only a multiple insert has several. */
  Map<SqlNode, Plan> selects(SqlNode query, @Nullable ExpressionCompiler outer) {
    Map<String, Plan> outside = namedQueries;
    namedQueries = new HashMap<>(outside);
    for (SqlNode named : query.child("TOK_CTE").map(SqlNode::children).orElse(List.of())) {
      Plan plan = query(named.child(0), null).named("", listedNames(named));
      namedQueries.put(named.child(1).name(), new Plan(plan.fields(), start -> once(plan, start)));
    }
    Map<SqlNode, Plan> plans = new LinkedHashMap<>();
    for (SqlNode clauses : query.children()) {
      if (clauses.is("TOK_INSERT")) {
        Joins from = new Joins(this, outer);
        query.child("TOK_FROM").ifPresent(clause -> from.add(clause.child(0)));
        plans.put(clauses, new Select(this, from, clauses).plan());
      }
    }
    namedQueries = outside;
    return plans;
  }

  /** The names in brackets after that of a view, a CTE or the target of an insert. */
  static List<String> listedNames(SqlNode definition) {
    return definition.child("TOK_TABCOLNAME").stream()
        .flatMap(list -> list.children().stream())
        .map(column -> (column.is("TOK_TABCOL") ? column.child(0) : column).name())
        .toList();
  }

  private static List<List<@Nullable Object>> once(Plan plan, Row start) {
    List<List<@Nullable Object>> rows = start.evaluation().namedQueries.get(plan);
    if (rows == null) {
      rows = plan.rows().apply(start);
      start.evaluation().namedQueries.put(plan, rows);
    }
    return rows;
  }

  /** A table, a view, a CTE or a subquery, with any lateral views. */
  Plan relation(SqlNode item) {
    if (item.is("TOK_SUBQUERY")) {
      return query(item.child(0), null).named(item.child(1).name(), listedNames(item));
    } else if (item.is("TOK_LATERAL_VIEW", "TOK_LATERAL_VIEW_OUTER")) {
      Joins joins = new Joins(this, null);
      joins.add(item);
      return new Plan(joins.fields, start -> joins.rows(start).stream().map(Row::values).toList());
    } else if (!item.is("TOK_TABREF", "TOK_TABNAME")) {
      throw new UnsupportedOperationException("this kind of FROM");
    }
    SqlNode name = item.child("TOK_TABNAME").orElse(item);
    SqlNode last = item.child(item.children().size() - 1);
    String alias = (last.is("Identifier") ? last : name.child(name.children().size() - 1)).name();
    Plan named = name.children().size() == 1 ? namedQueries.get(name.child(0).name()) : null;
    if (named == null) {
      String table = catalog.name(name);
      readTables.add(table);
      readTables.addAll(catalog.readByViews.getOrDefault(table, Set.of()));
      named = new Plan(catalog.fields(table), start -> start.evaluation().read(table));
    }
    return named.named(alias, List.of());
  }

  /** Takes the {@code TOK_SELEXPR} of a call such as {@code explode(list) t AS item}. */
  Plan tableFunction(SqlNode item, ExpressionCompiler expressions) {
    List<String> names =
        item.children().stream().filter(one -> one.is("Identifier")).map(SqlNode::name).toList();
    SqlNode call = item.child(0);
    List<Expr> arguments = expressions.compileAll(Expressions.operands(call));
    return catalog
        .functions
        .tableFunction(Expressions.function(call), arguments, Math.max(1, names.size()))
        .named(item.child("TOK_TABALIAS").map(alias -> alias.child(0).name()).orElse(""), names);
  }

  private Plan setOperation(SqlNode operation, @Nullable ExpressionCompiler outer) {
    List<Plan> sides = operation.children().stream().map(side -> query(side, outer)).toList();
    List<Field> fields = new ArrayList<>();
    for (Field first : sides.get(0).fields()) {
      int index = fields.size();
      List<Expr> values = sides.stream().map(side -> side.fields().get(index).value()).toList();
      ColumnType type =
          values.stream().map(Expr::type).reduce(BuiltInFunctions::commonType).orElseThrow();
      Expr value = Expr.from(values, type, row -> null).oneOf(values);
      fields.add(
          new Field(
              "",
              first.name(),
              operation.is("TOK_UNIONALL")
                  ? value
                  : value.mark(Trait.READ, Trait.SHAPES_ROWS, Trait.KEY)));
    }
    List<Plan> converted = sides.stream().map(side -> converted(side, fields)).toList();
    return new Plan(
        fields,
        start -> {
          List<List<@Nullable Object>> rows = new ArrayList<>();
          if (operation.is("TOK_UNIONALL")) {
            start
                .evaluation()
                .inOrder(converted)
                .forEach(side -> rows.addAll(side.rows().apply(start)));
            return rows;
          }
          List<List<@Nullable Object>> right = converted.get(1).rows().apply(start);
          boolean keepsCommon = operation.kind().startsWith("TOK_INTERSECT");
          converted.get(0).rows().apply(start).stream()
              .distinct()
              .filter(row -> right.contains(row) == keepsCommon)
              .forEach(rows::add);
          return rows;
        });
  }

  /** The rows of a plan, with their values in the types of other columns. */
  Plan converted(Plan plan, List<Field> target) {
    ExpressionCompiler columns = new ExpressionCompiler(this, plan.fields(), null);
    List<Expr> values =
        IntStream.range(0, target.size())
            .mapToObj(i -> catalog.functions.cast(columns.column(i), target.get(i).value().type()))
            .toList();
    return new Plan(
        target,
        start ->
            plan.rows().apply(start).stream()
                .map(row -> Expr.values(values, start.plus(row)))
                .toList());
  }
}
