package dev.skep.cli.init.rows;

import static java.util.Collections.disjoint;
import static java.util.Objects.requireNonNull;

import dev.skep.cli.init.model.Flow;
import dev.skep.cli.init.model.Goal;
import dev.skep.cli.init.model.Outcome;
import dev.skep.cli.init.model.ScriptModel;
import dev.skep.cli.init.model.Slot;
import dev.skep.cli.init.model.Slot.Trait;
import dev.skep.cli.init.model.Value;
import dev.skep.table.Table;
import dev.skep.table.schema.Column;
import dev.skep.table.schema.ColumnType.Primitive;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The tables of a flow that a test fills. It turns made-up rows into runs, and into text. */
final class InputTables {

  /** Some rows, and what the flow does with them. */
  record Trial(List<MadeUpRow> rows, Outcome outcome, Flow flow) {
    boolean meets(Goal goal) {
      return outcome.meets(goal, flow.columns());
    }

    boolean meetsAll(List<Goal> goals) {
      return goals.stream().allMatch(this::meets);
    }
  }

  final Flow flow;
  final PlainValues values;
  private final ScriptModel model;

  /** For each table, the columns that get values, and their parts. */
  private final Map<String, List<Slot>> slots = new LinkedHashMap<>();

  /** The columns that seem to identify the rows of their tables. */
  final Set<Slot> identities = new HashSet<>();

  private final Map<MadeUpRow, List<Value>> parsed = new WeakHashMap<>();

  InputTables(ScriptModel model, Flow flow) {
    this.model = model;
    this.flow = flow;
    values = new PlainValues(model);
    flow.inputs().forEach(this::add);
  }

  private void add(String table, List<Slot> columns) {
    // A row needs a column that is no partition, even if the script reads none.
    boolean isRead =
        columns.stream().anyMatch(one -> one.is(Trait.READ) && !one.is(Trait.PARTITION));
    Stream<Slot> given =
        columns.stream()
            .filter(
                one ->
                    one.is(Trait.READ)
                        || one.isRequired()
                        || (!isRead && one.equals(columns.get(0))));
    slots.put(table, given.flatMap(Slot::withParts).toList());
    slots(table).stream().filter(InputTables::namesItsTable).limit(1).forEach(identities::add);
  }

  /** Such as {@code id}, or {@code order_id} or {@code o_orderkey} in a table of orders. */
  private static boolean namesItsTable(Slot column) {
    String name = column.name().replaceFirst("^[a-z]{1,2}_", "");
    String stem = name.replaceFirst("(?<=.)y?_?(id|key|sk|no)$", "");
    String table = "(.*[._])?\\Q" + stem + "\\E[a-z]*(_info|_dim|_full)?";
    return name.equals("id") || (!stem.equals(name) && column.table().matches(table));
  }

  /** The tables that the flow reads. */
  List<String> read() {
    return slots.keySet().stream().filter(flow::reads).toList();
  }

  List<Slot> slots(String table) {
    return slots.getOrDefault(table, List.of());
  }

  /** Whether two rows of one partition have the same identity. */
  boolean repeatsIdentity(List<MadeUpRow> rows) {
    Set<String> seen = new HashSet<>();
    for (MadeUpRow row : rows) {
      List<Slot> key =
          slots(row.table()).stream()
              .filter(one -> identities.contains(one) || one.is(Trait.PARTITION))
              .toList();
      if (!disjoint(key, identities)
          && !seen.add(row.table() + key.stream().map(one -> "," + values.of(row, one)).toList())) {
        return true;
      }
    }
    return false;
  }

  Trial run(List<MadeUpRow> rows) {
    Map<String, List<List<Value>>> given = new HashMap<>();
    for (MadeUpRow row : rows) {
      given
          .computeIfAbsent(row.table(), any -> new ArrayList<>())
          .add(parsed.computeIfAbsent(row, this::parse));
    }
    return new Trial(List.copyOf(rows), model.run(flow, given), flow);
  }

  private List<Value> parse(MadeUpRow row) {
    List<Slot> given = slots(row.table());
    return requireNonNull(flow.inputs().get(row.table())).stream()
        .map(
            one ->
                model.parse(given.contains(one) ? values.whole(row, one) : null, one, row.number()))
        .toList();
  }

  /** The rows by table, with cells of text, and with only the wanted columns. */
  Map<String, Table> asText(List<MadeUpRow> rows, Predicate<Slot> wanted) {
    Map<String, Table> tables = new LinkedHashMap<>();
    for (String table : slots.keySet()) {
      List<Slot> all = slots(table).stream().map(Slot::column).distinct().toList();
      List<Slot> shown = all.stream().anyMatch(wanted) ? all.stream().filter(wanted).toList() : all;
      List<List<@Nullable String>> texts =
          rows.stream()
              .filter(row -> row.table().equals(table))
              .map(
                  row ->
                      shown.stream()
                          .<@Nullable String>map(one -> PlainValues.asText(values.whole(row, one)))
                          .toList())
              .toList();
      tables.put(
          table,
          Table.of(
              shown.stream().map(one -> new Column(one.name(), Primitive.STRING)).toList(), texts));
    }
    tables.values().removeIf(table -> table.rows().isEmpty());
    return tables;
  }
}
