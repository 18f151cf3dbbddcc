package dev.skep.cli.init.model;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.skep.cli.init.model.Evaluation.Comparison;
import dev.skep.cli.init.model.Evaluation.Event;
import dev.skep.cli.init.model.Evaluation.Outcome;
import dev.skep.cli.init.model.Plan.Field;
import dev.skep.cli.init.model.Slot.Trait;
import dev.skep.internal.sql.BuiltInFunctions;
import dev.skep.internal.sql.BuiltInFunctions.Prepared;
import dev.skep.internal.sql.SqlNode;
import dev.skep.sql.internal.query.Expressions;
import dev.skep.sql.internal.query.Expressions.Arm;
import dev.skep.table.schema.Column;
import dev.skep.table.schema.ColumnType;
import dev.skep.table.schema.ColumnType.Primitive;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Compiles the expressions of one query, which see the columns of its {@code FROM}. */
final class ExpressionCompiler {
  private final QueryCompiler queries;
  private final Functions functions;
  private final List<Field> fields;
  private final @Nullable ExpressionCompiler outer;

  /** The aliases of selected expressions, or the parameters of a macro. */
  final Map<String, Expr> aliases = new HashMap<>();

  /** The keys of a query with grouping sets, which are NULL in the sets that leave them out. */
  final List<String> groupingKeys = new ArrayList<>();

  /** The position of the last column that an expression has used. */
  int lastColumn = -1;

  ExpressionCompiler(
      QueryCompiler queries, List<Field> fields, @Nullable ExpressionCompiler outer) {
    this.queries = queries;
    this.functions = queries.catalog.functions;
    this.fields = fields;
    this.outer = outer;
  }

  /** Names an expression in a way that does not depend on how its columns are qualified. */
  static String signature(SqlNode node) {
    return node.is("DOT", "TOK_TABLE_OR_COL")
        ? node.child(node.children().size() - 1).name()
        : node.children().stream().map(ExpressionCompiler::signature).collect(joining(" "))
            + node.token().toLowerCase(Locale.ROOT);
  }

  List<Expr> compileAll(List<SqlNode> nodes) {
    return nodes.stream().map(this::compile).toList();
  }

  Expr compile(SqlNode node) {
    Expr value = translate(node);
    queries.slots.put(node, value.slots());
    int key = groupingKeys.isEmpty() ? -1 : groupingKeys.indexOf(signature(node));
    long bit = 1L << (groupingKeys.size() - 1 - key);
    return key < 0
        ? value
        : value.with(row -> (row.leftOutKeys() & bit) == 0 ? value.on(row) : null);
  }

  /** A part of a filter or of a join's condition. */
  Predicate<Row> filter(SqlNode node) {
    return noting(node, condition(node).mark(Trait.SHAPES_ROWS));
  }

  /** A filter for each part of these conditions that {@code AND} joins. */
  List<Predicate<Row>> filters(List<SqlNode> conditions) {
    return conditions.stream()
        .flatMap(condition -> Expressions.conjuncts(condition).stream())
        .map(this::filter)
        .toList();
  }

  /** Tests a condition, and notes when a row passes it. */
  Predicate<Row> noting(SqlNode node, Expr condition) {
    Event passes = queries.event(node, Outcome.PASSES, 0);
    return row -> {
      boolean isTrue = condition.isTrue(row);
      if (isTrue) {
        row.evaluation().note(passes);
      }
      return isTrue;
    };
  }

  private Expr condition(SqlNode node) {
    Expr value = compile(node);
    if (value.type() != Primitive.BOOLEAN && value.type() != Primitive.VOID) {
      // The model cannot call the user's own functions, and hopes for the best.
      return Expr.from(List.of(value), Primitive.BOOLEAN, row -> functions.truth(true));
    } else if (node.is("KW_AND", "KW_OR") || value.constant() != null) {
      return value;
    }
    Event isTrue = queries.event(node, Outcome.TRUE, 0);
    return value.with(
        row -> {
          Object result = value.on(row);
          if (functions.truth(true).equals(result)) {
            row.evaluation().note(isTrue);
          }
          return result;
        });
  }

  private Expr translate(SqlNode node) {
    String token = node.token().toLowerCase(Locale.ROOT);
    return switch (node.kind()) {
      case "TOK_TABLE_OR_COL" -> named(node.child(0).name());
      case "DOT" ->
          Optional.of(node.child(0))
              .filter(table -> table.is("TOK_TABLE_OR_COL"))
              .flatMap(table -> column(table.child(0).name(), node.child(1).name()))
              .orElseGet(() -> field(compile(node.child(0)), node.child(1).name()));
      case "TOK_NULL" -> Expr.constant(Primitive.VOID, null);
      case "KW_TRUE", "KW_FALSE" -> functions.literal("" + node.is("KW_TRUE"), Primitive.BOOLEAN);
      case "StringLiteral" -> functions.literal(node.string(), Primitive.STRING);
      case "TOK_STRINGLITERALSEQUENCE" -> call(node, "concat", compileAll(node.children()));
      case "TOK_DATELITERAL" -> functions.literal(node.string(), Primitive.DATE);
      case "TOK_TIMESTAMPLITERAL" -> functions.literal(node.string(), Primitive.TIMESTAMP);
      case "Number", "NumberLiteral", "IntegralLiteral" -> number(token);
      case "KW_AND", "KW_OR" -> andOr(node);
      case "TOK_SUBQUERY_EXPR" -> subquery(node);
      case "TOK_FUNCTION", "TOK_FUNCTIONDI", "TOK_FUNCTIONSTAR" -> function(node);
      case "LSQUARE" -> call(node, "index", compileAll(node.children()));
      default -> {
        boolean isSign = token.equals("-") && node.children().size() == 1;
        yield call(node, isSign ? "negative" : token, compileAll(node.children()));
      }
    };
  }

  private Expr named(String name) {
    if (name.equals("grouping__id")) {
      return Expr.from(List.of(), Primitive.BIGINT, row -> functions.whole(row.leftOutKeys()));
    }
    // What is left is a virtual column, such as INPUT__FILE__NAME.
    return column("", name)
        .or(() -> Optional.ofNullable(aliases.get(name)))
        .orElseGet(() -> functions.literal(name, Primitive.STRING));
  }

  Optional<Expr> column(String table, String name) {
    for (int i = 0; i < fields.size(); i++) {
      Field field = fields.get(i);
      if (field.name().equals(name) && (table.isEmpty() || field.table().equals(table))) {
        return Optional.of(column(i).mark(Trait.READ));
      }
    }
    return Optional.ofNullable(outer)
        .flatMap(around -> around.column(table, name))
        .map(value -> value.with(row -> value.on(requireNonNull(row.outer()))));
  }

  Expr column(int index) {
    lastColumn = Math.max(lastColumn, index);
    return fields.get(index).value().with(row -> row.values().get(index));
  }

  private Expr field(Expr struct, String name) {
    if (!(struct.type() instanceof ColumnType.StructType type)) {
      return struct;
    }
    List<String> names = type.fields().stream().map(Column::name).toList();
    int index = names.stream().map(one -> one.toLowerCase(Locale.ROOT)).toList().indexOf(name);
    return Expr.from(
            List.of(struct),
            type.fields().get(index).type(),
            row -> struct.on(row) instanceof List<?> values ? values.get(index) : null)
        .inside(struct.plain(), names.get(index));
  }

  private Expr number(String token) {
    BigDecimal value = new BigDecimal(token.replaceFirst("[a-z]+$", ""));
    ColumnType type =
        value.abs().longValue() > Integer.MAX_VALUE ? Primitive.BIGINT : Primitive.INT;
    if (token.contains("e") || token.matches(".*\\dd")) {
      type = Primitive.DOUBLE;
    } else if (token.contains(".")) {
      type = new ColumnType.DecimalType(Math.max(value.precision(), value.scale()), value.scale());
    }
    return functions.literal(value.toPlainString(), type);
  }

  private Expr andOr(SqlNode node) {
    List<Expr> sides = node.children().stream().map(this::condition).toList();
    Object decisive = functions.truth(node.is("KW_OR"));
    Object otherwise = functions.truth(!node.is("KW_OR"));
    return Expr.from(
        sides,
        Primitive.BOOLEAN,
        row -> {
          Object result = otherwise;
          for (Expr side : sides) {
            Object value = side.on(row);
            if (decisive.equals(value)) {
              return value;
            }
            result = value == null ? null : result;
          }
          return result;
        });
  }

  private Expr subquery(SqlNode node) {
    Plan query = queries.query(node.child(1), this);
    Expr first = query.fields().get(0).value().mark(Trait.READ).with(row -> row.values().get(0));
    lastColumn = fields.size() - 1;
    if (node.child(0).children().isEmpty()) {
      return first.with(row -> rows(query, row).stream().findFirst().map(first::on).orElse(null));
    } else if (node.children().size() == 2) {
      return Expr.from(
          List.of(), Primitive.BOOLEAN, row -> functions.truth(!rows(query, row).isEmpty()));
    }
    Expr tested = compile(node.child(2));
    Expr equal =
        call(node, "=", List.of(tested.with(row -> tested.on(requireNonNull(row.outer()))), first));
    return equal.with(
        row -> {
          List<@Nullable Object> results = new ArrayList<>();
          rows(query, row).forEach(inner -> results.add(equal.on(inner)));
          boolean isIn = results.contains(functions.truth(true));
          return !isIn && results.contains(null) ? null : functions.truth(isIn);
        });
  }

  private static List<Row> rows(Plan subquery, Row outer) {
    Row start = Row.start(outer.evaluation(), outer);
    return subquery.rows().apply(start).stream().map(start::plus).toList();
  }

  private Expr function(SqlNode node) {
    String name = Expressions.function(node);
    if (!Expressions.arms(node).isEmpty()) {
      return choice(node);
    } else if (Expressions.isWindowed(node) || Expressions.callsAggregate(node)) {
      return new Aggregates(this, functions).compile(node);
    }
    List<Expr> arguments = compileAll(node.children().subList(1, node.children().size()));
    SqlNode macro = queries.catalog.macros.get(name);
    if (macro != null) {
      ExpressionCompiler body = new ExpressionCompiler(queries, List.of(), null);
      List<SqlNode> parameters = macro.find("TOK_TABCOL");
      for (int i = 0; i < parameters.size(); i++) {
        body.aliases.put(parameters.get(i).child(0).name(), arguments.get(i));
      }
      return body.compile(macro.child(macro.children().size() - 1));
    } else if (name.matches("tok_(?!is).*")) {
      String size = node.child(0).children().stream().map(SqlNode::token).collect(joining(","));
      String type = name.substring(4).replace("localtz", "");
      return functions.cast(
          arguments.get(0), ColumnType.parse(size.isEmpty() ? type : type + "(" + size + ")"));
    } else if (name.equals("grouping")) {
      int shift = groupingKeys.size() - 1 - groupingKeys.indexOf(signature(node.child(1)));
      return Expr.from(
          List.of(), Primitive.BIGINT, row -> functions.whole(row.leftOutKeys() >> shift & 1));
    }
    return call(node, name, arguments);
  }

  /** A {@code CASE}, {@code IF} or {@code COALESCE}. */
  private Expr choice(SqlNode node) {
    List<Expr> tests = new ArrayList<>();
    List<Expr> values = new ArrayList<>();
    List<Event> taken = new ArrayList<>();
    for (Arm arm : Expressions.arms(node)) {
      SqlNode test = arm.test();
      Expr value = arm.value() == null ? Expr.constant(Primitive.VOID, null) : compile(arm.value());
      if (test == null) {
        tests.add(functions.literal("true", Primitive.BOOLEAN));
      } else if (test.equals(arm.value())) {
        tests.add(call(test, "isnotnull", List.of(value)));
      } else if (Expressions.calls(node, "case")) {
        tests.add(call(test, "=", compileAll(List.of(node.child(1), test))));
      } else {
        tests.add(condition(test));
      }
      values.add(value);
      taken.add(queries.event(node, Outcome.ARM, taken.size()));
    }
    ColumnType type =
        values.stream().map(Expr::type).reduce(BuiltInFunctions::commonType).orElseThrow();
    List<Expr> results = values.stream().map(value -> functions.cast(value, type)).toList();
    List<Expr> all = new ArrayList<>(tests);
    all.addAll(values);
    Expr.Body body =
        row -> {
          int arm = 0;
          while (!tests.get(arm).isTrue(row)) {
            arm++;
          }
          row.evaluation().note(taken.get(arm));
          return results.get(arm).on(row);
        };
    return Expr.from(all, type, body).oneOf(values);
  }

  /** A function that the model does not know gives its first argument. */
  Expr call(SqlNode node, String name, List<Expr> arguments) {
    Optional<Prepared> found = functions.prepare(name, arguments);
    if (found.isEmpty()) {
      return functions.standIn(name, arguments);
    }
    Prepared function = found.get();
    boolean compares =
        function.type() == Primitive.BOOLEAN
            || (name.equals("index") && arguments.get(0).plain().isEmpty())
            || name.matches("instr|locate|find_in_set|.*replace|regexp_extract");
    boolean mayFail = name.matches("assert_true.*|raise_error");
    Expr.Body body =
        row -> {
          List<@Nullable Object> values = Expr.values(arguments, row);
          if (compares && row.evaluation().isTraced) {
            noteComparisons(node, arguments, values, row.evaluation());
          }
          return Functions.apply(function, values, mayFail);
        };
    List<@Nullable Object> constants = new ArrayList<>();
    arguments.forEach(argument -> constants.add(argument.constant()));
    if (!mayFail && constants.stream().allMatch(Objects::nonNull)) {
      return Expr.constant(function.type(), Functions.apply(function, constants, false));
    }
    return functions.learnFrom(name, arguments, Expr.from(arguments, function.type(), body));
  }

  private static void noteComparisons(
      SqlNode node, List<Expr> arguments, List<@Nullable Object> values, Evaluation evaluation) {
    int first = Expressions.calls(node, "between") ? 1 : 0;
    for (int i = first; i < values.size(); i++) {
      Set<Slot> slots = arguments.get(i).slots();
      for (int j = first; j < values.size() && !slots.isEmpty(); j++) {
        Object other = values.get(j);
        if (i != j && other != null) {
          evaluation.comparisons.add(new Comparison(node, slots, values.get(i), other));
        }
      }
    }
  }
}
