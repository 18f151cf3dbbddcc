package dev.skep.cli.init;

import dev.skep.cli.init.Cell.Slot;
import dev.skep.internal.sql.SqlNode;
import dev.skep.table.schema.ColumnType;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A row that is being made up for one place at which a statement reads a table. */
final class DraftRow {
  private final String table;
  private final List<SqlNode> place;
  private final Map<Slot, Cell> cells = new LinkedHashMap<>();
  private boolean isLeftOut;

  /** Takes the relations and subqueries that lead from the statement to the table. */
  DraftRow(String table, List<SqlNode> place) {
    this.table = table;
    this.place = place;
  }

  String table() {
    return table;
  }

  List<SqlNode> place() {
    return place;
  }

  Cell cell(Slot slot, ColumnType type) {
    return cells.computeIfAbsent(slot, any -> new Cell(this, slot, type));
  }

  Collection<Cell> cells() {
    return cells.values();
  }

  /** Keeps the row out of the test, as the missing match of a join. */
  void leaveOut() {
    isLeftOut = true;
  }

  boolean isLeftOut() {
    return isLeftOut;
  }

  /** The values that something depends on. */
  Map<Slot, @Nullable String> setValues() {
    Map<Slot, @Nullable String> values = new HashMap<>();
    cells.values().stream()
        .filter(Cell::isSet)
        .forEach(cell -> values.put(cell.slot(), cell.value()));
    return values;
  }
}
