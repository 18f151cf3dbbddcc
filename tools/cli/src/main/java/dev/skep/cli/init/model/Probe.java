package dev.skep.cli.init.model;

import dev.skep.cli.init.model.Slot.Trait;
import dev.skep.internal.sql.SqlNode;
import dev.skep.sql.internal.query.Expressions;
import dev.skep.table.schema.Column;
import dev.skep.table.schema.ColumnType.Primitive;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The first run of the model, which learns what the script does with each column. Every table has
 * one row of NULLs, and that row passes every filter.
 */
final class Probe extends Run {

  /** The slots on which each expression depends. */
  final Map<SqlNode, Set<Slot>> slots = new HashMap<>();

  /** The filters that the last statement has met, in their order. */
  final Set<SqlNode> filters = new LinkedHashSet<>();

  /** All its conditions, each after its parts. */
  final Set<SqlNode> conditions = new LinkedHashSet<>();

  /** The tables and views that it has read. */
  final Set<String> read = new LinkedHashSet<>();

  /** The first day with which the script compares a column. */
  @Nullable LocalDate firstDay;

  Probe(Catalog catalog) {
    super(catalog, Map.of());
  }

  @Override
  void execute(SqlNode statement, String currentDatabase) {
    List.of(filters, conditions, read).forEach(Set::clear);
    super.execute(statement, currentDatabase);
  }

  @Override
  boolean isProbe() {
    return true;
  }

  @Override
  Rows read(String table) {
    read.add(table);
    return super.read(table);
  }

  @Override
  Rows given(String table) {
    List<Value> row =
        catalog.columns(table).stream()
            .map(slot -> catalog.functions.parse(null, slot, 0))
            .toList();
    return super.given(table).with(List.of(row));
  }

  @Override
  void evaluated(SqlNode node, Value value) {
    slots.computeIfAbsent(node, any -> new LinkedHashSet<>()).addAll(value.slots());
    String clause = node.parent().orElseThrow().kind();
    if (Expressions.isColumn(node) || clause.equals("TOK_TABCOLNAME")) {
      mark(value, Trait.READ);
    } else if (value.type() == Primitive.BOOLEAN && !Expressions.isConstant(node)) {
      conditions.add(node);
    }
    if (clause.matches("TOK_(.*GROUPBY|GROUPING_SETS|DISTRIBUTEBY|CLUSTERBY)")) {
      mark(value, Trait.SHAPES_ROWS, Trait.KEY);
      // The branches of a union should bring rows to the same groups.
      Slot.link(plainSlots(value));
    } else if (clause.startsWith("TOK_NULLS_")) {
      mark(value, Trait.READ, Trait.SHAPES_ROWS);
    }
  }

  @Override
  boolean passes(SqlNode filter, Value value) {
    filters.add(filter);
    mark(value, Trait.READ, Trait.SHAPES_ROWS);
    return true;
  }

  /** Merges the rows, so that a join of unions does not multiply them. */
  @Override
  Rows produced(SqlNode query, Rows result) {
    List<Value> merged = new ArrayList<>();
    for (int i = 0; i < result.names().size(); i++) {
      List<Value> column = result.values().stream().map(row -> row.get(merged.size())).toList();
      merged.add(column.stream().findFirst().orElse(Value.NULL).among(column));
    }
    if (query.hasChild("TOK_SELECTDI") || query.kind().matches("TOK_(INTERSECT|EXCEPT).*")) {
      merged.forEach(value -> mark(value, Trait.READ, Trait.SHAPES_ROWS, Trait.KEY));
    }
    return result.with(List.of(merged));
  }

  @Override
  Value called(String name, List<Value> arguments, Value result) {
    Value first = arguments.get(0);
    String second = arguments.size() > 1 ? literal(arguments.get(1)) : "";
    if (name.equals("get_json_object") && second.matches("\\$(\\.[^.\\[*]+|\\[\\d])+")) {
      Value member = result;
      for (String step : second.substring(2).replace("]", "").split("[.\\[]", -1)) {
        member = member.inside(member.slots(), step);
      }
      return member;
    } else if (name.equals("index") && !second.isEmpty()) {
      return result.inside(plainSlots(first), second);
    } else if (name.equals("split") && second.matches("\\\\?\\W+|\\[\\W]")) {
      plainSlots(first).forEach(slot -> slot.splitAt(second.replaceAll("^\\[(.)]$|\\\\", "$1")));
    } else if (result.type() == Primitive.BOOLEAN) {
      compared(name, arguments.subList(name.equals("between") ? 1 : 0, arguments.size()));
    } else if (second.equals("yyyyMMdd") && name.endsWith("unix_timestamp")) {
      suggest(first, ValueKind.COMPACT_DATE);
    } else if (second.equals("1000") && name.matches("/|div")) {
      suggest(first, ValueKind.EPOCH_MILLIS);
    }
    for (Value argument :
        name.matches("[-+*/]|datediff|months_between") ? arguments : List.of(first)) {
      ValueKind.ofUse(name).ifPresent(kind -> suggest(argument, kind));
    }
    return name.matches("trim|lower|upper|min|max|nullif|split")
        ? result.among(List.of(first))
        : result;
  }

  private void compared(String name, List<Value> sides) {
    for (Value side : sides) {
      ValueKind.ofValue(literal(side)).ifPresent(kind -> sides.forEach(one -> suggest(one, kind)));
      if (firstDay == null) {
        firstDay = ValueKind.timeIn(literal(side)).map(LocalDateTime::toLocalDate).orElse(null);
      }
    }
    if (name.equals("=") && sides.stream().noneMatch(side -> side.cells().isEmpty())) {
      sides.forEach(side -> mark(side, Trait.KEY));
      Slot.link(sides.stream().flatMap(side -> plainSlots(side).stream()).toList());
    }
  }

  /** The row of a function such as {@code explode}, in which each value has its slots. */
  List<Value> tableRow(String name, List<Value> arguments, List<Column> columns) {
    arguments.forEach(argument -> mark(argument, Trait.SHAPES_ROWS));
    List<Slot> whole = plainSlots(arguments.get(0));
    List<Value> row = new ArrayList<>();
    for (Column column : columns) {
      Value value = Value.constant(column.type(), null).from(arguments);
      if (name.equals("json_tuple")) {
        value = value.inside(value.slots(), literal(arguments.get(row.size() + 1)));
      } else if (name.equals("inline")) {
        value = value.inside(value.inside(whole, "0", "1").slots(), column.name());
      } else if (name.endsWith("explode") && row.size() == columns.size() - 1) {
        value = value.inside(whole, "0", "1");
      }
      row.add(value);
    }
    return row;
  }

  private static String literal(Value value) {
    return value.content() == null || !value.cells().isEmpty() ? "" : value.content().toString();
  }

  private static List<Slot> plainSlots(Value value) {
    return value.isPlain() ? value.slots() : List.of();
  }

  private static void suggest(Value value, ValueKind kind) {
    plainSlots(value).forEach(slot -> slot.suggest(kind));
  }

  private static void mark(Value value, Trait... traits) {
    value.slots().forEach(slot -> List.of(traits).forEach(slot::add));
  }
}
