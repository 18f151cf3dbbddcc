package dev.skep.cli.init.rows;

import static java.util.Objects.requireNonNullElse;

import dev.skep.cli.init.model.Flow.OutputColumn;
import dev.skep.cli.init.model.Goal;
import dev.skep.cli.init.model.Outcome.Comparison;
import dev.skep.cli.init.model.Slot;
import dev.skep.cli.init.model.Slot.Trait;
import dev.skep.cli.init.model.Value;
import dev.skep.cli.init.model.Value.Cell;
import dev.skep.cli.init.rows.InputTables.Trial;
import dev.skep.internal.sql.SqlNode;
import dev.skep.sql.internal.query.Expressions;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Makes a few random changes to some rows, in the values on which a goal depends. */
final class RowChanges {

  /** A value that came from a slot, and the value that a condition compared it with. */
  private record Target(SqlNode node, Value seen, Value other) {}

  private final InputTables tables;
  private final PlainValues values;
  private final List<Slot> all;

  /** The seed is fixed, so that a script always gets the same rows. */
  private final Random random = new Random(1);

  private int lastKept;

  RowChanges(InputTables tables) {
    this.tables = tables;
    values = tables.values;
    all = tables.read().stream().flatMap(table -> tables.slots(table).stream()).toList();
  }

  /** Later rows get other numbers than these, so that they can share a test with them. */
  void keep(List<MadeUpRow> rows) {
    lastKept = nextNumber(rows) - 1;
  }

  private int nextNumber(List<MadeUpRow> rows) {
    return 1 + rows.stream().mapToInt(MadeUpRow::number).reduce(lastKept, Math::max);
  }

  <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  boolean chance(int percent) {
    return random.nextInt(100) < percent;
  }

  /** Mostly narrows a list to the items that pass a test, if there are any. */
  <T> List<T> prefer(List<T> items, Predicate<T> test) {
    List<T> preferred = items.stream().filter(test).toList();
    return preferred.isEmpty() || chance(15) ? items : preferred;
  }

  /** With {@code inPlace} it may change the rows that are there; else it only changes copies. */
  Trial vary(Trial start, Goal goal, boolean inPlace) {
    List<MadeUpRow> rows = new ArrayList<>(start.rows());
    if (!inPlace && rows.size() > 1 && chance(4)) {
      rows.remove(random.nextInt(rows.size()));
    }
    int first = inPlace ? 0 : rows.size();
    Trial latest = start;
    do {
      // Keys are easier to read if the row that refers to another is the one that changes.
      Slot slot =
          pick(
              prefer(prefer(all, goal.slots()::contains), one -> !tables.identities.contains(one)));
      List<MadeUpRow> own = rowsOf(slot.table(), rows.subList(first, rows.size()));
      boolean copies = own.isEmpty() || (!inPlace && chance(35));
      if (copies) {
        own = List.of(addCopies(slot.table(), rows, goal));
        latest = tables.run(rows);
      }
      if (!copies || chance(65)) {
        change(rows.subList(first, rows.size()), pick(own), slot, goal, latest);
        latest = tables.run(rows);
      }
    } while (chance(40));
    return latest;
  }

  private static List<MadeUpRow> rowsOf(String table, List<MadeUpRow> rows) {
    return rows.stream().filter(row -> row.table().equals(table)).toList();
  }

  /** Adds a row that each output has before the script runs, in a partition that it writes. */
  Trial withEarlierRows(Trial start) {
    Map<String, MadeUpRow> added = new LinkedHashMap<>();
    for (OutputColumn column : tables.flow.columns()) {
      for (Slot slot : tables.slots(column.output())) {
        MadeUpRow row =
            added.computeIfAbsent(
                slot.table(), table -> new MadeUpRow(table, nextNumber(start.rows()), Map.of()));
        for (List<String> written : start.outcome().rows(slot.table())) {
          if (slot.is(Trait.PARTITION) && slot.name().equals(column.name())) {
            added.put(slot.table(), row.with(slot, written.get(column.index())));
          }
        }
      }
    }
    return tables.run(Stream.concat(start.rows().stream(), added.values().stream()).toList());
  }

  /** Copies a row with some of its values, and returns the copy. A rank may need several. */
  private MadeUpRow addCopies(String table, List<MadeUpRow> rows, Goal goal) {
    List<MadeUpRow> sources = rowsOf(table, rows);
    MadeUpRow source =
        sources.isEmpty() || chance(4)
            ? new MadeUpRow(table, nextNumber(rows), Map.of())
            : sources.get(chance(50) ? sources.size() - 1 : random.nextInt(sources.size()));
    int keys = pick(List.of(0, 50, 80, 100));
    int others = pick(List.of(0, 0, 50, 100));
    Set<Slot> kept = new HashSet<>();
    for (Slot slot : all) {
      int percent =
          slot.is(Trait.KEY) ? keys : slot.is(Trait.SHAPES_ROWS) ? 50 + others / 2 : others;
      if (slot.equals(slot.linked().get(0)) && chance(percent)) {
        kept.addAll(slot.linked());
      }
    }
    if (chance(85)) {
      tables.slots(table).stream()
          .filter(tables.identities::contains)
          .forEach(key -> key.linked().forEach(kept::remove));
    }
    List<MadeUpRow> partners = chance(60) ? List.copyOf(rows) : List.of();
    int index = rows.size();
    for (int count = chance(10) ? rowsNeededFor(goal) : 1; count > 0; count--) {
      addCopy(source, nextNumber(rows), kept, new ArrayList<>(partners), rows);
    }
    return rows.get(index);
  }

  /** Where the copy has a new key, it also copies the partners that were joined by the old one. */
  private void addCopy(
      MadeUpRow source,
      int number,
      Set<Slot> kept,
      List<MadeUpRow> partners,
      List<MadeUpRow> rows) {
    MadeUpRow copy = new MadeUpRow(source.table(), number, source.chosen());
    List<Slot> newKeys = new ArrayList<>();
    for (Slot slot : tables.slots(source.table())) {
      if (slot.parts().isEmpty() && kept.contains(slot)) {
        copy = copy.with(slot, values.of(source, slot));
      } else if (tables.identities.contains(slot) || !source.chosen().containsKey(slot)) {
        copy = copy.withPlain(slot);
        newKeys.add(slot);
      }
    }
    rows.add(copy);
    partners.removeIf(row -> row.table().equals(source.table()));
    for (Slot key : newKeys) {
      for (Slot other : key.linked()) {
        rowsOf(other.table(), partners).stream()
            .filter(row -> Objects.equals(values.of(row, other), values.of(source, key)))
            .filter(
                row ->
                    !Objects.equals(
                        values.of(row, other), values.of(new MadeUpRow("", number, Map.of()), key)))
            .findFirst()
            .ifPresent(row -> addCopy(row.withPlain(other), number, kept, partners, rows));
      }
    }
  }

  /** One more than a small number in the goal's condition, such as that of a limit or a count. */
  private static int rowsNeededFor(Goal goal) {
    SqlNode top = goal.node().is("Number") ? goal.node().parent().orElseThrow() : goal.node();
    return top.children().stream()
        .filter(node -> node.is("Number") && node.token().matches("1?\\d|20"))
        .mapToInt(node -> Integer.parseInt(node.token()) + 1)
        .reduce(2, Math::max);
  }

  /** Gives one slot of a row another value, and perhaps also the keys that were equal to it. */
  private void change(List<MadeUpRow> rows, MadeUpRow row, Slot slot, Goal goal, Trial latest) {
    String old = values.of(row, slot);
    String value =
        chance(Topic.of(goal) == Topic.NULLS ? 45 : 8) || !slot.parts().isEmpty()
            ? null
            : newValue(row, slot, goal, latest);
    if (value == null
        ? slot.isRequired() || tables.identities.contains(slot)
        : value.isEmpty() && slot.isRequired()) {
      return;
    }
    rows.set(rows.indexOf(row), row.with(slot, value));
    for (Slot key : value != null && chance(60) ? slot.linked() : List.<Slot>of()) {
      rows.replaceAll(
          one ->
              one.table().equals(key.table())
                      && !key.equals(slot)
                      && Objects.equals(values.of(one, key), old)
                  ? one.with(key, value)
                  : one);
    }
  }

  private String newValue(MadeUpRow row, Slot slot, Goal goal, Trial latest) {
    String plain = String.valueOf(values.of(row.withPlain(slot), slot));
    String current = requireNonNullElse(values.of(row, slot), plain);
    List<Target> targets = targets(slot, latest);
    targets =
        prefer(targets, one -> isAround(one.node, goal.node()) || isAround(goal.node(), one.node));
    targets =
        prefer(targets, one -> one.seen.cells().contains(new Cell(slot.column(), row.number())));
    targets = prefer(targets, one -> one.seen.toString().equals(current));
    Stream<String> candidates =
        Candidates.around(slot.kind(), current).filter(one -> PlainValues.isPlausible(one, slot));
    if (!targets.isEmpty() && chance(80)) {
      Target target = pick(targets);
      String seen = Objects.toString(target.seen.content(), "");
      String other = String.valueOf(target.other.content());
      candidates =
          Candidates.toward(slot.kind(), current, seen, other)
              .filter(one -> one.equals(other) || PlainValues.isPlausible(one, slot));
    } else if (chance(40)) {
      candidates = Stream.ofNullable(values.of(pick(rowsOf(row.table(), latest.rows())), slot));
    }
    List<String> fitting = candidates.distinct().filter(one -> values.fits(one, slot)).toList();
    return fitting.isEmpty() ? plain : chance(35) ? fitting.get(0) : pick(fitting);
  }

  private static List<Target> targets(Slot slot, Trial trial) {
    List<Target> targets = new ArrayList<>();
    for (Comparison comparison : trial.outcome().comparisons()) {
      for (Value seen : comparison.sides()) {
        for (Value other :
            seen.slots().contains(slot.column()) ? comparison.sides() : List.<Value>of()) {
          if (other.content() != null && !other.equals(seen)) {
            targets.add(new Target(comparison.node(), seen, other));
          }
        }
      }
    }
    return targets;
  }

  private static boolean isAround(SqlNode outer, SqlNode inner) {
    return inner.equals(outer) || Expressions.above(inner).anyMatch(outer::equals);
  }
}
