package dev.skep.cli.init.rows;

import dev.skep.cli.init.model.Evaluation.Comparison;
import dev.skep.cli.init.model.Flow.OutputColumn;
import dev.skep.cli.init.model.Goal;
import dev.skep.cli.init.model.Slot;
import dev.skep.cli.init.model.Slot.Trait;
import dev.skep.cli.init.rows.InputTables.Trial;
import dev.skep.internal.sql.SqlNode;
import dev.skep.sql.internal.query.Expressions;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Makes a few random changes to some rows, in the values on which a goal depends. */
final class RowChanges {
  private static final int MAX_ROWS = 60;

  private final InputTables tables;
  private final PlainValues values;

  /** The seed is fixed, so that a script always gets the same rows. */
  private final Random random = new Random(1);

  private final Map<String, Integer> lastNumbers = new HashMap<>();

  RowChanges(InputTables tables) {
    this.tables = tables;
    this.values = tables.values;
  }

  /** Later rows get other numbers than these, so that they can share a test with them. */
  void keep(List<MadeUpRow> rows) {
    rows.forEach(row -> lastNumbers.merge(row.table(), row.number(), Math::max));
  }

  <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  boolean chance(int percent) {
    return random.nextInt(100) < percent;
  }

  /** With {@code inPlace} it may change the rows that are there; else it only changes copies. */
  Trial vary(Trial start, Goal goal, boolean inPlace) {
    List<MadeUpRow> rows = new ArrayList<>(start.rows());
    if (goal.kind().equals("overwrite")) {
      goal.slots().stream().limit(1).forEach(column -> rows.add(earlierRow(column.table(), start)));
      return tables.run(rows);
    }
    if (!inPlace && rows.size() > 1 && chance(4)) {
      rows.remove(random.nextInt(rows.size()));
    }
    List<Slot> near =
        goal.slots().stream().filter(slot -> tables.slots(slot.table()).contains(slot)).toList();
    List<Slot> all = tables.read().stream().flatMap(table -> tables.slots(table).stream()).toList();
    List<Slot> references = near.stream().filter(slot -> !tables.isIdentity(slot)).toList();
    int first = inPlace ? 0 : rows.size();
    Trial latest = start;
    do {
      Slot slot = pick(near.isEmpty() || chance(20) ? all : near);
      // Keys are easier to read if the row that refers to another is the one that changes.
      slot =
          tables.isIdentity(slot) && !references.isEmpty() && chance(97) ? pick(references) : slot;
      List<Integer> changeable = indexes(rows, first, slot.table());
      boolean copies = changeable.isEmpty() || (!inPlace && chance(35));
      if (copies) {
        changeable = List.of(rows.size());
        addCopy(slot.table(), rows, goal);
        latest = tables.run(rows);
      }
      if (!copies || chance(65)) {
        change(rows, pick(changeable), first, slot, goal, latest);
        latest = tables.run(rows);
      }
    } while (chance(40));
    return latest;
  }

  private static List<Integer> indexes(List<MadeUpRow> rows, int first, String table) {
    return IntStream.range(first, rows.size())
        .filter(i -> rows.get(i).table().equals(table))
        .boxed()
        .toList();
  }

  /** A row that a table has before the script runs, in a partition that the script writes. */
  private MadeUpRow earlierRow(String table, Trial start) {
    MadeUpRow row = blank(table, start.rows());
    for (OutputColumn column : tables.flow.columns()) {
      for (Slot slot : column.output().equals(table) ? tables.slots(table) : List.<Slot>of()) {
        var written = start.result().rows(table);
        if (slot.is(Trait.PARTITION) && slot.name().equals(column.name()) && !written.isEmpty()) {
          row = row.with(slot, written.get(written.size() - 1).get(column.index()));
        }
      }
    }
    return row;
  }

  MadeUpRow blank(String table, List<MadeUpRow> others) {
    int last =
        others.stream()
            .filter(row -> row.table().equals(table))
            .mapToInt(MadeUpRow::number)
            .reduce(lastNumbers.getOrDefault(table, 0), Math::max);
    return new MadeUpRow(table, last + 1, Map.of());
  }

  /** Adds a row that is like one of the table's, in one of several ways. */
  private void addCopy(String table, List<MadeUpRow> rows, Goal goal) {
    List<Integer> sources = indexes(rows, 0, table);
    if (sources.isEmpty() || chance(5)) {
      rows.add(blank(table, rows));
      return;
    }
    MadeUpRow source = rows.get(chance(50) ? sources.get(sources.size() - 1) : pick(sources));
    Predicate<Slot> isKey = slot -> slot.is(Trait.KEY) && !tables.isIdentity(slot);
    switch (random.nextInt(8)) {
      case 0 -> rows.add(copy(source, slot -> false, rows));
      case 1, 2 ->
          addWithDependants(source, copy(source, slot -> false, rows), rows, new HashSet<>());
      case 3 -> addWithDependants(source, copy(source, isKey, rows), rows, new HashSet<>());
      case 4 ->
          addWithDependants(
              source, copy(source, slot -> !tables.isIdentity(slot), rows), rows, new HashSet<>());
      case 5 -> rows.add(copy(source, slot -> true, rows));
      case 6 -> rows.add(copy(source, slot -> slot.is(Trait.KEY) || chance(30), rows));
      default -> {
        // A count, a rank or a limit may need several rows.
        Predicate<Slot> kept =
            pick(List.of(isKey, slot -> slot.is(Trait.KEY) && chance(75), slot -> false));
        for (int count = chance(50) ? 1 : Math.max(2, numberAt(goal)); count > 0; count--) {
          rows.add(copy(source, kept, rows));
        }
      }
    }
  }

  /**
   * The largest number in a goal's condition for which a test could have as many rows, plus one.
   */
  private static int numberAt(Goal goal) {
    SqlNode top = goal.node().is("Number") ? goal.node().parent().orElseThrow() : goal.node();
    return top.children().stream()
        .filter(node -> node.is("Number") && node.token().matches("1?\\d|20"))
        .mapToInt(node -> Integer.parseInt(node.token()) + 1)
        .max()
        .orElse(0);
  }

  /** The copy keeps the chosen values of the source, and those of the {@code kept} slots. */
  private MadeUpRow copy(MadeUpRow source, Predicate<Slot> kept, List<MadeUpRow> rows) {
    MadeUpRow copy =
        new MadeUpRow(source.table(), blank(source.table(), rows).number(), source.chosen());
    for (Slot slot : tables.slots(source.table())) {
      if (slot.parts().isEmpty() && kept.test(slot)) {
        copy = copy.with(slot, values.of(source, slot));
      } else if (tables.isIdentity(slot)) {
        copy = copy.withPlain(slot);
      }
    }
    return copy;
  }

  /** Where the copy has a new key, it also copies the rows that were joined by the old one. */
  private void addWithDependants(
      MadeUpRow source, MadeUpRow copy, List<MadeUpRow> rows, Set<MadeUpRow> done) {
    List<MadeUpRow> earlier = List.copyOf(rows);
    done.addAll(List.of(source, copy));
    rows.add(copy);
    for (Slot key : tables.slots(source.table())) {
      String old = values.of(source, key);
      if (key.is(Trait.KEY) && old != null && !old.equals(values.of(copy, key))) {
        for (MadeUpRow other : earlier) {
          for (Slot reference : keysWithValue(other, old)) {
            if (!done.contains(other) && rows.size() < MAX_ROWS) {
              MadeUpRow dependant =
                  copy(other, slot -> false, rows).with(reference, values.of(copy, key));
              addWithDependants(other, dependant, rows, done);
            }
          }
        }
      }
    }
  }

  private List<Slot> keysWithValue(MadeUpRow row, @Nullable String value) {
    return tables.slots(row.table()).stream()
        .filter(
            slot ->
                slot.is(Trait.KEY)
                    && slot.parts().isEmpty()
                    && Objects.equals(values.of(row, slot), value))
        .toList();
  }

  /** Gives one slot of a row another value, and perhaps also the keys that were equal to it. */
  private void change(
      List<MadeUpRow> rows, int index, int first, Slot slot, Goal goal, Trial latest) {
    MadeUpRow row = rows.get(index);
    String current = values.of(row, slot);
    String value = newValue(row, slot, goal, latest);
    if (value == null
        ? InputTables.isRequired(slot) || tables.isIdentity(slot)
        : value.isEmpty() && slot.is(Trait.PARTITION)) {
      return;
    }
    if (slot.is(Trait.KEY) && chance(40)) {
      replaceKeys(rows, first, current, value);
    }
    rows.set(index, rows.get(index).with(slot, value));
  }

  /** Replaces a value in the keys of the rows from {@code first} on. */
  void replaceKeys(List<MadeUpRow> rows, int first, @Nullable String old, @Nullable String value) {
    for (int i = first; i < rows.size() && value != null; i++) {
      for (Slot key : keysWithValue(rows.get(i), old)) {
        rows.set(
            i, Candidates.fits(value, key.type()) ? rows.get(i).with(key, value) : rows.get(i));
      }
    }
  }

  private @Nullable String newValue(MadeUpRow row, Slot slot, Goal goal, Trial latest) {
    String plain = String.valueOf(values.of(row.withPlain(slot), slot));
    String current = Objects.requireNonNullElse(values.of(row, slot), plain);
    if (chance(goal.kind().matches("null|coalesce") ? 50 : 8)) {
      return null;
    }
    List<Comparison> comparisons =
        latest.result().comparisons().stream().filter(one -> one.slots().contains(slot)).toList();
    comparisons =
        prefer(
            comparisons,
            one ->
                one.node().equals(goal.node())
                    || Expressions.above(one.node()).anyMatch(goal.node()::equals)
                    || goal.node().parent().filter(one.node()::equals).isPresent());
    comparisons = prefer(comparisons, one -> current.equals(String.valueOf(one.value())));
    List<String> candidates = List.of();
    if (!comparisons.isEmpty() && chance(80)) {
      Comparison comparison = pick(comparisons);
      String seen = Objects.toString(comparison.value(), "");
      candidates =
          Candidates.toward(slot, values.kind(slot), current, seen, comparison.other().toString());
    } else if (chance(40)) {
      MadeUpRow other = pick(latest.rows());
      return other.table().equals(row.table()) && slot.parts().isEmpty()
          ? values.of(other, slot)
          : plain(slot, plain);
    }
    if (candidates.isEmpty() && slot.parts().isEmpty()) {
      candidates = Candidates.around(slot, values.kind(slot), current);
    }
    return candidates.isEmpty() ? null : chance(35) ? candidates.get(0) : pick(candidates);
  }

  private static @Nullable String plain(Slot slot, String plain) {
    return slot.parts().isEmpty() ? plain : null;
  }

  /** Mostly narrows a list to the items that pass a test, if there are any. */
  private <T> List<T> prefer(List<T> items, Predicate<T> test) {
    List<T> preferred = items.stream().filter(test).toList();
    return preferred.isEmpty() || chance(20) ? items : preferred;
  }
}
