package dev.skep.cli.init.rows;

import static java.util.Objects.requireNonNull;

import dev.skep.cli.init.model.Flow;
import dev.skep.cli.init.model.ScriptModel;
import dev.skep.cli.init.model.Slot;
import dev.skep.cli.init.model.Slot.Trait;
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
import org.jspecify.annotations.Nullable;

/** The tables of a flow that a test fills. It turns made-up rows into runs, and into text. */
final class InputTables {

  /** Some rows, and what the flow does with them. */
  record Trial(List<MadeUpRow> rows, Flow.Result result) {}

  final Flow flow;
  final PlainValues values;
  private final ScriptModel model;
  private final Map<String, List<Slot>> columns = new LinkedHashMap<>();
  private final Map<String, List<Slot>> slots = new HashMap<>();
  private final Set<Slot> identities = new HashSet<>();
  private final Map<MadeUpRow, List<@Nullable Object>> parsed = new WeakHashMap<>();

  InputTables(ScriptModel model, Flow flow) {
    this.model = model;
    this.flow = flow;
    values = new PlainValues(model.day());
    flow.inputs()
        .forEach(
            (table, all) -> {
              boolean isRead =
                  all.stream()
                      .anyMatch(column -> column.is(Trait.READ) && !column.is(Trait.PARTITION));
              List<Slot> given =
                  all.stream()
                      .filter(
                          one ->
                              one.is(Trait.READ)
                                  || isRequired(one)
                                  || (!isRead && one.equals(all.get(0))))
                      .toList();
              columns.put(table, given);
              slots.put(table, given.stream().flatMap(Slot::withParts).toList());
              slots(table).stream().filter(slot -> slot.parts().isEmpty()).forEach(values::kind);
              all.stream().filter(InputTables::namesItsTable).limit(1).forEach(identities::add);
            });
  }

  /** Such as {@code id}, or {@code order_id} or {@code o_orderkey} in a table of orders. */
  private static boolean namesItsTable(Slot column) {
    String name = column.name().replaceFirst("^[a-z]{1,2}_", "");
    String stem = name.replaceFirst("y?_?(id|key|sk|no)$", "");
    String table = column.table().replaceFirst(".*\\.", "");
    return name.equals("id")
        || (!stem.equals(name)
            && !stem.isEmpty()
            && table.matches("(.*_)?\\Q" + stem + "\\E[a-z]*(_info|_dim|_full)?"));
  }

  static boolean isRequired(Slot column) {
    return column.is(Trait.PARTITION) || column.is(Trait.NOT_NULL);
  }

  /** The tables that the flow reads. */
  List<String> read() {
    return columns.keySet().stream().filter(flow::reads).toList();
  }

  /** The columns of a table that get values, with their parts. */
  List<Slot> slots(String table) {
    return slots.getOrDefault(table, List.of());
  }

  /** Whether a column seems to identify the rows of its table. */
  boolean isIdentity(Slot slot) {
    return identities.contains(slot);
  }

  /** Whether two rows of one partition have the same identity, or one has none. */
  boolean repeatsIdentity(List<MadeUpRow> rows) {
    Set<List<@Nullable String>> seen = new HashSet<>();
    for (MadeUpRow row : rows) {
      List<@Nullable String> key = new ArrayList<>(List.of(row.table()));
      slots(row.table()).stream()
          .filter(slot -> isIdentity(slot) || slot.is(Trait.PARTITION))
          .forEach(slot -> key.add(values.of(row, slot)));
      if (slots(row.table()).stream().anyMatch(this::isIdentity) && !seen.add(key)) {
        return true;
      }
    }
    return false;
  }

  Trial run(List<MadeUpRow> rows) {
    Map<String, List<List<@Nullable Object>>> given = new HashMap<>();
    for (MadeUpRow row : rows) {
      given
          .computeIfAbsent(row.table(), any -> new ArrayList<>())
          .add(parsed.computeIfAbsent(row, this::parse));
    }
    return new Trial(List.copyOf(rows), flow.run(given));
  }

  private List<@Nullable Object> parse(MadeUpRow row) {
    List<@Nullable Object> cells = new ArrayList<>();
    for (Slot column : requireNonNull(flow.inputs().get(row.table()))) {
      boolean isGiven = slots(row.table()).contains(column);
      cells.add(isGiven ? model.parse(values.whole(row, column), column.type()) : null);
    }
    return cells;
  }

  /** The rows by table, with cells of text, and with only the wanted columns. */
  Map<String, Table> asText(List<MadeUpRow> rows, Predicate<Slot> wanted) {
    Map<String, Table> tables = new LinkedHashMap<>();
    columns.forEach(
        (table, all) -> {
          List<Slot> shown =
              all.stream().anyMatch(wanted) ? all.stream().filter(wanted).toList() : all;
          List<List<@Nullable String>> texts = new ArrayList<>();
          for (MadeUpRow row : rows.stream().filter(one -> one.table().equals(table)).toList()) {
            List<@Nullable String> cells = new ArrayList<>();
            for (Slot column : shown) {
              Object value = values.whole(row, column);
              cells.add(value == null ? null : PlainValues.asText(value));
            }
            texts.add(cells);
          }
          if (!texts.isEmpty()) {
            tables.put(
                table,
                Table.of(
                    shown.stream().map(one -> new Column(one.name(), Primitive.STRING)).toList(),
                    texts));
          }
        });
    return tables;
  }
}
