package dev.skep.cli.init.model;

import static java.util.Objects.requireNonNull;

import dev.skep.internal.sql.BuiltInFunctions;
import dev.skep.table.schema.ColumnType;
import dev.skep.table.schema.ColumnType.Primitive;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A value in the model. It carries its own type, so no query needs its types worked out.
 *
 * @param content as {@link BuiltInFunctions} holds it
 * @param cells the made-up values on which it depends
 * @param isPlain whether it is one of them unchanged, or a constant
 */
public record Value(ColumnType type, @Nullable Object content, Set<Cell> cells, boolean isPlain) {
  static final Value NULL = constant(Primitive.VOID, null);

  /** A slot in the made-up row that has this number. */
  public record Cell(Slot slot, int row) {}

  static Value constant(ColumnType type, @Nullable Object content) {
    return new Value(type, content, Set.of(), true);
  }

  /** The same value, as one that is computed from others. */
  Value from(List<Value> operands) {
    return new Value(type, content, cellsOf(operands), false);
  }

  /** The same value, as one that is chosen among others. */
  Value among(List<Value> choices) {
    return new Value(type, content, cellsOf(choices), choices.stream().allMatch(Value::isPlain));
  }

  /** The same value, as one that is these parts of some slots, if they have such parts. */
  Value inside(List<Slot> whole, String... steps) {
    Set<Cell> parts = new LinkedHashSet<>();
    for (String step : steps) {
      whole.forEach(slot -> slot.part(step).ifPresent(part -> parts.add(new Cell(part, 0))));
    }
    return parts.isEmpty() ? this : new Value(type, content, parts, true);
  }

  private static Set<Cell> cellsOf(List<Value> values) {
    Set<Cell> cells = new LinkedHashSet<>();
    values.forEach(value -> cells.addAll(value.cells));
    return cells;
  }

  public List<Slot> slots() {
    return cells.stream().map(Cell::slot).toList();
  }

  boolean isTrue() {
    return type == Primitive.BOOLEAN && String.valueOf(content).equals("true");
  }

  /** Orders two values that are not NULL. The arms of a CASE may give numbers of several types. */
  @SuppressWarnings("unchecked") // The two are of one class.
  int compareTo(Value other) {
    return content instanceof Comparable<?> && type.equals(other.type)
        ? ((Comparable<Object>) content).compareTo(requireNonNull(other.content))
        : Comparator.comparing(String::length)
            .thenComparing(Comparator.naturalOrder())
            .compare(toString(), other.toString());
  }

  /** Values that a test takes for equal have the same text. It may ignore an array's order. */
  @Override
  public String toString() {
    if (content instanceof List<?> items) {
      return items.stream().map(String::valueOf).sorted().toList().toString();
    }
    String text = String.valueOf(content);
    return text.endsWith(".0") ? text.substring(0, text.length() - 2) : text;
  }
}
