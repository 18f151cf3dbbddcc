package dev.skep.vary.runs;

import static java.util.stream.Collectors.joining;

import dev.skep.table.schema.Column;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Takes out of a comparison what differs even when the same run is repeated, as the values of
 * {@code uuid()} do. It takes out as little as it can: first the order of the rows, then each value
 * that does not come again, and a whole column only if that is not enough.
 */
final class RandomValues {
  private static final String RANDOM = "(random)";

  /** A random value of this many characters never comes twice. */
  private static final int LONG = 10;

  /** The rows of a run, and those of its repetition. */
  record Repeated(SeenRows once, SeenRows again) {
    boolean agrees() {
      return new RowComparison(once, again).difference("").isEmpty();
    }
  }

  private final Repeated expected;
  private final Repeated actual;
  private final Set<Integer> inCells = new TreeSet<>();
  private final Set<Integer> inWhole = new TreeSet<>();
  private boolean inOrder = true;

  RandomValues(Repeated expected, Repeated actual) {
    this.expected = expected;
    this.actual = actual;
    int width = actual.once().names().size();
    if (isStable() || !bothHave(width)) {
      return;
    }
    inOrder = false;
    for (int column = 0; column < width; column++) {
      if (mayRepeatByChance(column)) {
        inWhole.add(column);
      } else if (count(expected, column) + count(actual, column) > 0) {
        inCells.add(column);
      }
    }
    // Of few possible values, such as those of rand() < 0.5, each comes again, but in other rows.
    for (int column = 0; column < width && !isStable(); column++) {
      inWhole.add(column);
    }
    for (int column : List.copyOf(inWhole)) {
      inWhole.remove(column);
      if (!isStable() || mayRepeatByChance(column)) {
        inWhole.add(column);
      }
    }
    inOrder = true;
    inOrder = isStable();
  }

  /** One side may have fewer random cells only because some short values happened to come again. */
  private boolean mayRepeatByChance(int column) {
    return count(expected, column) != count(actual, column)
        && Stream.of(expected, actual)
            .anyMatch(
                run -> {
                  List<@Nullable String> fresh = texts(run.once(), column);
                  fresh.removeAll(new HashSet<>(texts(run.again(), column)));
                  return fresh.stream().anyMatch(cell -> cell == null || cell.length() < LONG);
                });
  }

  private boolean bothHave(int width) {
    return List.of(expected.once(), expected.again(), actual.again()).stream()
        .allMatch(rows -> rows.names().size() == width);
  }

  /** Whether the runs agree with their repetitions in all that is left. */
  boolean isStable() {
    return List.of(expected, actual).stream()
        .allMatch(
            run ->
                new Repeated(masked(run.once(), run.again()), masked(run.again(), run.once()))
                    .agrees());
  }

  RowComparison comparison() {
    return new RowComparison(
        masked(expected.once(), expected.again()), masked(actual.once(), actual.again()));
  }

  /** How many rows have a value that is still compared. */
  long comparedRows() {
    return comparison().actual().values().stream()
        .filter(row -> !row.stream().allMatch(RANDOM::equals))
        .count();
  }

  /** Names what is left out. */
  Optional<String> leftOut() {
    List<String> parts = new ArrayList<>();
    for (int column = 0; column < actual.once().names().size(); column++) {
      String name = actual.once().names().get(column);
      if (inWhole.contains(column)) {
        parts.add(name);
      } else if (inCells.contains(column)) {
        int cells = count(actual, column);
        parts.add("%d %s of %s".formatted(cells, cells == 1 ? "value" : "values", name));
      }
    }
    if (!inOrder && actual.once().ordered()) {
      parts.add("the order of the rows");
    }
    return Optional.of(parts.stream().collect(joining(", "))).filter(text -> !text.isEmpty());
  }

  private static int count(Repeated run, int column) {
    return Collections.frequency(cells(run.once(), run.again(), column, false), RANDOM);
  }

  private SeenRows masked(SeenRows rows, SeenRows other) {
    List<String> types = new ArrayList<>(rows.types());
    List<List<@Nullable Object>> values = new ArrayList<>();
    rows.values().forEach(row -> values.add(new ArrayList<>(row)));
    IntStream.range(0, types.size())
        .filter(column -> inWhole.contains(column) || inCells.contains(column))
        .forEach(
            column -> {
              types.set(column, "string");
              List<@Nullable String> cells = cells(rows, other, column, inWhole.contains(column));
              for (int row = 0; row < cells.size(); row++) {
                values.get(row).set(column, cells.get(row));
              }
            });
    return new SeenRows(rows.names(), types, new ArrayList<>(values), inOrder && rows.ordered());
  }

  /** A column's text, with a mark for random values. A column of only NULL is never random. */
  private static List<@Nullable String> cells(
      SeenRows rows, SeenRows other, int column, boolean whole) {
    List<@Nullable String> cells = texts(rows, column);
    Set<@Nullable String> again = new HashSet<>(texts(other, column));
    boolean onlyNull = again.stream().allMatch(cell -> cell == null) && again.containsAll(cells);
    cells.replaceAll(cell -> (whole && !onlyNull) || !again.contains(cell) ? RANDOM : cell);
    return cells;
  }

  private static List<@Nullable String> texts(SeenRows rows, int index) {
    Column column = rows.columns().get(index);
    List<@Nullable String> texts = new ArrayList<>();
    rows.values().forEach(row -> texts.add(RowComparison.text(row.get(index), column)));
    return texts;
  }
}
