package dev.skep.cli.init;

import dev.skep.table.schema.Column;
import dev.skep.table.schema.ColumnType;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One value in a row that is being made up: a column, or a part of a nested or JSON value. Cells
 * that must be equal, such as the keys of a join, are tied, and share their value.
 */
final class Cell {

  /**
   * Where a value is in any row of a table.
   *
   * @param path the column, and then the fields, keys and indexes inside it
   */
  record Slot(String table, List<String> path) {
    String name() {
      return path.get(path.size() - 1);
    }

    Slot inner(String step) {
      return new Slot(table, Stream.concat(path.stream(), Stream.of(step)).toList());
    }
  }

  private final DraftRow row;
  private final Slot slot;
  private final ColumnType type;
  private List<Cell> tied = new ArrayList<>(List.of(this));
  private @Nullable String value;
  private boolean isSet;

  Cell(DraftRow row, Slot slot, ColumnType type) {
    this.row = row;
    this.slot = slot;
    this.type = type;
  }

  DraftRow row() {
    return row;
  }

  Slot slot() {
    return slot;
  }

  ColumnType type() {
    return type;
  }

  /** This cell and those that are tied to it. The first stands for all. */
  List<Cell> tied() {
    return tied;
  }

  void tie(Cell other) {
    if (!tied.contains(other)) {
      tied.addAll(other.tied);
      tied.forEach(cell -> cell.tied = tied);
    }
  }

  /** Whether something depends on its value. Any other cell is filled in at the end. */
  boolean isSet() {
    return isSet;
  }

  @Nullable String value() {
    return value;
  }

  void set(@Nullable String newValue) {
    for (Cell cell : tied) {
      cell.value = newValue;
      cell.isSet = true;
    }
  }

  /** The value in SQL. */
  String literal() {
    String text =
        value == null ? "NULL" : "'" + value.replace("\\", "\\\\").replace("'", "\\'") + "'";
    return "CAST(" + text + " AS " + type + ")";
  }

  /** A field, an element or a key's value. In a string, that is a member of its JSON. */
  Optional<Cell> inner(String step) {
    Optional<ColumnType> inner = Optional.empty();
    if (type instanceof ColumnType.StructType struct) {
      inner =
          struct.fields().stream()
              .filter(field -> field.name().equalsIgnoreCase(step))
              .map(Column::type)
              .findFirst();
    } else if (type instanceof ColumnType.ArrayType array) {
      inner = Optional.of(array.element()).filter(any -> step.matches("\\d"));
    } else if (type instanceof ColumnType.MapType map) {
      inner = Optional.of(map.value());
    } else if (type == ColumnType.Primitive.STRING) {
      inner = Optional.of(type);
    }
    return inner.map(found -> row.cell(slot.inner(step), found));
  }
}
