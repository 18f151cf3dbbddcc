package dev.skep.cli.init;

import static java.util.Comparator.comparingInt;
import static java.util.Objects.requireNonNull;

import dev.skep.cli.init.Cell.Slot;
import dev.skep.cli.init.Lineage.Feed;
import dev.skep.sql.internal.query.Expressions;
import dev.skep.sql.internal.query.ParsedSql;
import dev.skep.sql.internal.query.QueryBlock;
import dev.skep.sql.internal.query.QueryBlock.Output;
import dev.skep.sql.internal.query.QueryBlock.Reference;
import dev.skep.sql.internal.query.Relation;
import dev.skep.sql.internal.text.TextRange;
import dev.skep.internal.sql.SqlNode;
import dev.skep.table.schema.ColumnType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One row on its way through a query: a made-up row for each of the query's tables, and the query's
 * expressions in terms of their cells.
 */
final class QueryCopy {

  /** Where a relation gets its row. */
  private record Input(@Nullable DraftRow row, @Nullable QueryCopy query, List<String> columns) {}

  private static final Pattern JSON_PATH = Pattern.compile("\\$(\\.\\w+)+");

  private final Scenario scenario;
  private final QueryBlock block;
  private final @Nullable QueryCopy outer;
  private final List<SqlNode> place;
  private final Map<SqlNode, Input> inputs = new LinkedHashMap<>();
  private final Map<SqlNode, QueryCopy> subqueries = new HashMap<>();
  private final Map<SqlNode, Term> terms = new HashMap<>();
  private final Cell count;

  QueryCopy(Scenario scenario, QueryBlock block, @Nullable QueryCopy outer, List<SqlNode> place) {
    this.scenario = scenario;
    this.block = block;
    this.outer = outer;
    this.place = place;
    this.count = new DraftRow("", place).cell(MadeUpValues.ROW_COUNT, ColumnType.Primitive.BIGINT);
    for (Relation relation : block.relations()) {
      List<SqlNode> inner = inside(relation.node());
      Optional<Feed> feed = scenario.choose(scenario.lineage().feeds(relation), Feed::block);
      String table = relation.table();
      inputs.put(
          relation.node(),
          feed.isPresent()
              ? new Input(
                  null, scenario.copy(feed.get().block(), null, inner), feed.get().columns())
              : new Input(
                  table == null || !relation.isTable() ? null : scenario.newRow(table, inner),
                  null,
                  List.of()));
    }
  }

  QueryBlock block() {
    return block;
  }

  /** How many rows its group or window has. It stands for {@code count} and for the ranks. */
  Cell count() {
    return count;
  }

  /** The made-up rows behind a relation. */
  List<DraftRow> rows(Relation relation) {
    Input input = requireNonNull(inputs.get(relation.node()));
    return input.query != null ? input.query.rows() : Stream.ofNullable(input.row).toList();
  }

  List<DraftRow> rows() {
    return block.relations().stream().flatMap(relation -> rows(relation).stream()).toList();
  }

  /** Gives a subquery a row. */
  QueryCopy subquery(SqlNode node) {
    QueryCopy copy = subqueries.get(node);
    if (copy == null) {
      List<QueryBlock> branches = requireNonNull(block.subqueries().get(node));
      copy =
          scenario.copy(
              scenario.choose(branches, one -> one).orElse(branches.get(0)), this, inside(node));
      subqueries.put(node, copy);
    }
    return copy;
  }

  Term output(int index) {
    List<Output> outputs = block.outputs();
    if (outputs == null || index < 0 || index >= outputs.size()) {
      return Term.UNKNOWN;
    }
    Output output = outputs.get(index);
    return output.expression() != null
        ? term(output.expression())
        : column(requireNonNull(output.relation()), output.name());
  }

  Term term(SqlNode node) {
    Term term = terms.get(node);
    if (term == null) {
      term = translate(node);
      terms.put(node, term);
    }
    return term;
  }

  private Term translate(SqlNode node) {
    Optional<SqlNode> aliased = block.aliased(node);
    if (aliased.isPresent()) {
      return term(aliased.get());
    }
    Optional<Reference> column = block.column(node);
    if (column.isPresent()) {
      QueryCopy owner = this;
      while (!owner.block.equals(column.get().block())) {
        owner = requireNonNull(owner.outer);
      }
      return owner.column(column.get().relation(), column.get().column());
    }
    List<SqlNode> operands = Expressions.operands(node);
    if (node.is("TOK_SUBQUERY_EXPR")) {
      return node.child(0).children().isEmpty() ? subquery(node).output(0) : Term.UNKNOWN;
    } else if (Expressions.calls(node, "count", "row_number", "rank", "dense_rank")) {
      return Term.of(count);
    } else if (Expressions.calls(node, "sum", "min", "max", "avg", "first_value", "last_value")) {
      return term(operands.get(0));
    } else if (block.isAggregate(node)
        || Expressions.isWindowed(node)
        || node.is("TOK_TABLE_OR_COL")) {
      return Term.UNKNOWN;
    } else if (node.is("DOT")) {
      return inner(term(node.child(0)), List.of(node.child(1).name()));
    } else if (!dependsOnRows(node)) {
      return Term.constant(block.sql().text(node));
    } else if (node.is("LSQUARE")
        && term(node.child(0)).cell().isPresent()
        && Expressions.isLiteral(node.child(1))) {
      return inner(term(node.child(0)), List.of(valueOf(node.child(1))));
    } else if (Expressions.calls(node, "get_json_object")
        && JSON_PATH.matcher(valueOf(operands.get(1))).matches()) {
      return inner(
          term(operands.get(0)), List.of(valueOf(operands.get(1)).substring(2).split("\\.", -1)));
    }
    return withOperands(node, operands);
  }

  /** The node's own text, around the terms of its operands. */
  private Term withOperands(SqlNode node, List<SqlNode> operands) {
    ParsedSql sql = block.sql();
    List<Object> pieces = new ArrayList<>();
    int copied = sql.span(node).start();
    for (SqlNode operand :
        operands.stream()
            .filter(sql::isWritten)
            .sorted(comparingInt(one -> sql.span(one).start()))
            .toList()) {
      TextRange span = sql.span(operand);
      pieces.add(sql.sql().substring(copied, Math.max(copied, span.start())));
      // Brackets would spoil the number in INTERVAL '3' DAY.
      pieces.add(
          Expressions.calls(node, "internal_interval") && !dependsOnRows(operand)
              ? sql.text(operand)
              : term(operand));
      copied = Math.max(copied, span.end());
    }
    pieces.add(sql.sql().substring(copied, sql.span(node).end()));
    return Term.of(pieces.toArray());
  }

  private boolean dependsOnRows(SqlNode node) {
    return node.all().stream()
        .anyMatch(
            one ->
                one.is("TOK_TABLE_OR_COL", "TOK_QUERY", "TOK_WINDOWSPEC")
                    || block.isAggregate(one));
  }

  /** A column of one of its relations. */
  Term column(Relation relation, String name) {
    for (SqlNode view : relation.lateralViews()) {
      List<String> names =
          view.children().stream().filter(one -> one.is("Identifier")).map(SqlNode::name).toList();
      if (names.contains(name)) {
        return lateral(view.child(0), names.indexOf(name), names.size());
      }
    }
    Input input = requireNonNull(inputs.get(relation.node()));
    if (input.query != null) {
      return input.query.output(input.columns.indexOf(name));
    }
    DraftRow row = input.row;
    return row == null
        ? Term.UNKNOWN
        : scenario.lineage().columns(row.table()).stream()
            .filter(column -> column.name().equals(name))
            .map(column -> Term.of(row.cell(new Slot(row.table(), List.of(name)), column.type())))
            .findFirst()
            .orElse(Term.UNKNOWN);
  }

  private Term lateral(SqlNode call, int index, int columns) {
    List<SqlNode> operands = Expressions.operands(call);
    if (Expressions.calls(call, "json_tuple") && index + 1 < operands.size()) {
      return inner(term(operands.get(0)), List.of(valueOf(operands.get(index + 1))));
    } else if (!Expressions.calls(call, "explode", "posexplode") || index < columns - 1) {
      return Term.UNKNOWN;
    }
    SqlNode list = operands.get(0);
    return Expressions.calls(list, "split") ? term(list.child(1)) : inner(term(list), List.of("0"));
  }

  private static Term inner(Term whole, List<String> steps) {
    Optional<Cell> cell = whole.cell();
    for (String step : steps) {
      cell = cell.flatMap(outside -> outside.inner(step));
    }
    return cell.map(Term::of).orElse(Term.UNKNOWN);
  }

  private static String valueOf(SqlNode literal) {
    return literal.is("StringLiteral") ? literal.string() : literal.token();
  }

  private List<SqlNode> inside(SqlNode step) {
    return Stream.concat(place.stream(), Stream.of(step)).toList();
  }
}
