package dev.skep.table.internal.read;

import dev.skep.table.internal.value.Spaces;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/**
 * The cells of one row, as written.
 *
 * @param number the line on which the row starts
 * @param quoted the cells that stood in quotes
 */
record TextRow(long number, List<String> cells, BitSet quoted) {

  int width() {
    return cells.size();
  }

  boolean isBlank(int cell) {
    return Spaces.trim(cells.get(cell)).isEmpty();
  }

  /** The width without the blank cells at the end. */
  int filledWidth() {
    int width = width();
    while (width > 0 && isBlank(width - 1)) {
      width--;
    }
    return width;
  }

  List<String> filledCells() {
    return cells.stream().map(Spaces::trim).filter(cell -> !cell.isEmpty()).toList();
  }

  /** Drops one space after each separator, if each bare cell has one. */
  TextRow withoutSpaceAfterSeparators() {
    List<String> shorter = new ArrayList<>(cells);
    for (int i = 1; i < width(); i++) {
      if (quoted.get(i) || cells.get(i).isEmpty()) {
        continue;
      }
      if (!cells.get(i).startsWith(" ")) {
        return this;
      }
      shorter.set(i, cells.get(i).substring(1));
    }
    return new TextRow(number, shorter, quoted);
  }

  boolean isAllQuoted() {
    return quoted.cardinality() == width();
  }
}
