package dev.skep.cli.init.model;

import static java.util.Comparator.comparingInt;
import static java.util.stream.Collectors.joining;

import dev.skep.cli.init.model.Outcome.Comparison;
import dev.skep.internal.sql.SqlNode;
import dev.skep.sql.internal.query.Expressions;
import dev.skep.sql.internal.query.Expressions.Arm;
import dev.skep.table.schema.ColumnType;
import dev.skep.table.schema.ColumnType.Primitive;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** Works out expressions. It reads each node once, as a search asks for it thousands of times. */
final class Evaluator {

  /** These functions compare their arguments, although they give no boolean. */
  private static final Set<String> SEARCHES =
      Set.of("instr", "locate", "find_in_set", "regexp_replace", "regexp_extract");

  private final Functions functions;
  private final Map<String, SqlNode> macros;
  private final Map<SqlNode, Function<Row, Value>> compiled = new HashMap<>();

  Evaluator(Functions functions, Map<String, SqlNode> macros) {
    this.functions = functions;
    this.macros = macros;
  }

  Value evaluate(SqlNode node, Row row) {
    if (!row.leftOutKeys.isEmpty() && row.leftOutKeys.contains(Expressions.signature(node))) {
      return Value.NULL;
    }
    Value value = compiled.computeIfAbsent(node, this::compile).apply(row);
    row.run.evaluated(node, value);
    return value;
  }

  private Function<Row, Value> compile(SqlNode node) {
    Optional<SqlNode> selected = Select.itemFor(node);
    if (selected.isPresent()) {
      return row -> row.value(selected.get());
    }
    String token = node.token().toLowerCase(Locale.ROOT);
    return switch (node.kind()) {
      case "TOK_TABLE_OR_COL" -> {
        String name = Expressions.signature(node);
        yield row -> row.column("", name).orElse(Value.NULL);
      }
      case "DOT" -> member(node.child(0), Expressions.signature(node));
      case "TOK_NULL" -> row -> Value.NULL;
      case "KW_TRUE", "KW_FALSE" -> literal(node.is("KW_TRUE"), Primitive.BOOLEAN);
      case "StringLiteral" -> literal(node.string(), Primitive.STRING);
      case "TOK_DATELITERAL" -> literal(node.string(), Primitive.DATE);
      case "TOK_TIMESTAMPLITERAL" -> literal(node.string(), Primitive.TIMESTAMP);
      case "Number", "NumberLiteral", "IntegralLiteral" -> number(token);
      case "KW_AND", "KW_OR" -> row -> andOr(node, row);
      case "TOK_SUBQUERY_EXPR" -> row -> subquery(node, row);
      case "TOK_FUNCTION", "TOK_FUNCTIONDI", "TOK_FUNCTIONSTAR" -> function(node);
      case "TOK_STRINGLITERALSEQUENCE" -> call(node, "concat", node.children());
      case "LSQUARE" -> call(node, "index", node.children());
      default -> {
        boolean isSign = token.equals("-") && node.children().size() == 1;
        yield call(node, isSign ? "negative" : token, node.children());
      }
    };
  }

  private Function<Row, Value> literal(Object text, ColumnType type) {
    Value value = functions.literal(text, type);
    return row -> value;
  }

  private Function<Row, Value> number(String token) {
    BigDecimal value = new BigDecimal(token.replaceFirst("[a-z]+$", ""));
    ColumnType type = value.longValue() > Integer.MAX_VALUE ? Primitive.BIGINT : Primitive.INT;
    if (token.contains("e") || token.matches(".*\\dd")) {
      type = Primitive.DOUBLE;
    } else if (token.contains(".")) {
      type = new ColumnType.DecimalType(Math.max(value.precision(), value.scale()), value.scale());
    }
    return literal(value.toPlainString(), type);
  }

  /** A column of a table, or a field of a struct. */
  private static Function<Row, Value> member(SqlNode owner, String name) {
    String alias = owner.is("TOK_TABLE_OR_COL") ? Expressions.signature(owner) : ".";
    return row ->
        row.column(alias, name)
            .orElseGet(
                () -> {
                  Value field = Functions.field(row.value(owner), name);
                  return row.run.isProbe() ? field.inside(field.slots(), name) : field;
                });
  }

  /** Both sides are worked out, so that the search sees what each compares. */
  private Value andOr(SqlNode node, Row row) {
    List<Value> sides = row.values(node.children());
    boolean isOr = node.is("KW_OR");
    Value result = isOr ? functions.no : functions.yes;
    for (Value side : sides) {
      if (side.content() == null) {
        result = Value.constant(Primitive.BOOLEAN, null);
      } else if (side.isTrue() == isOr) {
        return (isOr ? functions.yes : functions.no).from(sides);
      }
    }
    return result.from(sides);
  }

  private Value subquery(SqlNode node, Row row) {
    List<Value> found =
        Queries.query(node.child(1), row).values().stream().map(values -> values.get(0)).toList();
    if (node.child(0).children().isEmpty()) {
      return found.isEmpty() ? Value.NULL : found.get(0);
    } else if (node.children().size() == 2) {
      return found.isEmpty() ? functions.no : functions.yes;
    }
    Value tested = row.value(node.child(2));
    return found.stream()
        .map(one -> apply(node, "=", List.of(tested, one), row))
        .max(comparingInt(equal -> equal.isTrue() ? 2 : equal.content() == null ? 1 : 0))
        .orElse(functions.no);
  }

  private Function<Row, Value> function(SqlNode node) {
    String name = Expressions.function(node);
    List<SqlNode> arguments = node.children().subList(1, node.children().size());
    List<Arm> arms = Expressions.arms(node);
    SqlNode macro = macros.get(name);
    if (!arms.isEmpty()) {
      return row -> choice(node, arms, row);
    } else if (Expressions.isWindowed(node) || Expressions.callsAggregate(node)) {
      return new Aggregate(node, functions)::on;
    } else if (macro != null) {
      List<String> names =
          macro.find("TOK_TABCOL").stream().map(one -> one.child(0).name()).toList();
      SqlNode body = macro.child(macro.children().size() - 1);
      return row -> row.join(names, row.values(arguments)).value(body);
    } else if (name.matches("tok_(?!is).*")) {
      String size = node.child(0).children().stream().map(SqlNode::token).collect(joining(","));
      String word = name.substring(4).replace("localtz", "");
      ColumnType type = ColumnType.parse(size.isEmpty() ? word : word + "(" + size + ")");
      return row -> {
        List<Value> value = row.values(arguments);
        return row.run.called(word, value, functions.cast(value.get(0), type));
      };
    } else if (name.equals("grouping")) {
      String key = Expressions.signature(node.child(1));
      return row -> functions.literal(row.leftOutKeys.contains(key) ? 1 : 0, Primitive.BIGINT);
    }
    return call(node, name, arguments);
  }

  /** A {@code CASE}, {@code IF} or {@code COALESCE}. A probe goes through all the arms. */
  private Value choice(SqlNode node, List<Arm> arms, Row row) {
    List<Value> seen = new ArrayList<>();
    Value value = Value.NULL;
    for (Arm arm : arms) {
      SqlNode test = arm.test();
      boolean isTaken = test == null;
      if (test != null) {
        Value outcome = row.value(test);
        if (node.child(0).is("KW_CASE")) {
          outcome = apply(test, "=", List.of(row.value(node.child(1)), outcome), row);
          row.run.evaluated(test, outcome);
        }
        seen.add(outcome);
        isTaken = test.equals(arm.value()) ? outcome.content() != null : outcome.isTrue();
      }
      if (isTaken || row.run.isProbe()) {
        value = arm.value() == null ? value : row.value(arm.value());
        seen.add(value);
      }
      if (isTaken && !row.run.isProbe()) {
        break;
      }
    }
    return value.among(seen);
  }

  private Function<Row, Value> call(SqlNode node, String name, List<SqlNode> arguments) {
    return row -> apply(node, name, row.values(arguments), row);
  }

  Value apply(SqlNode node, String name, List<Value> arguments, Row row) {
    boolean isProbedCheck = row.run.isProbe() && name.matches("assert_true.*|raise_error");
    Value result = isProbedCheck ? Value.NULL : functions.call(name, arguments);
    if (result.type() == Primitive.BOOLEAN || SEARCHES.contains(name)) {
      int first = name.equals("between") ? 1 : 0;
      row.run.comparisons.add(new Comparison(node, arguments.subList(first, arguments.size())));
    }
    return arguments.isEmpty() ? result : row.run.called(name, arguments, result);
  }
}
