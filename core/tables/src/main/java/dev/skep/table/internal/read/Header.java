package dev.skep.table.internal.read;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The top of a file.
 *
 * @param above the lines above the header, such as a title
 * @param names the line that names the columns, if there is one
 * @param rows the rows that were read while looking for it
 */
record Header(List<TextRow> above, @Nullable TextRow names, List<TextRow> rows) {

  /** How far down a header may stand. */
  static final int MAX_LINE = 50;

  static final Header NONE = new Header(List.of(), null, List.of());

  /** Finds the header that the file is known to have: the line with the most column names. */
  static Header find(Lines lines, TargetColumns target) throws IOException {
    List<TextRow> top = new ArrayList<>();
    int best = -1;
    long most = -1;
    for (TextRow line = lines.next(); line != null; line = lines.next()) {
      top.add(line);
      List<String> cells = line.filledCells();
      long names = cells.stream().filter(target::isName).count();
      if (!cells.isEmpty() && names > most) {
        best = top.size() - 1;
        most = names;
      }
      // A lone name may be a title: the table "amount" has a column "amount".
      if ((names == cells.size() && names > 1) || (best >= 0 && top.size() >= MAX_LINE)) {
        break;
      }
    }
    return best < 0
        ? NONE
        : new Header(top.subList(0, best), top.get(best), top.subList(best + 1, top.size()));
  }

  /**
   * Looks for a header in a file that need not have one. A line of column names above all data is
   * the header if it could not be a row, and is refused if it could.
   */
  static Header guess(Input input, Lines lines, TargetColumns target) throws IOException {
    List<TextRow> top = new ArrayList<>();
    int[] positions = target.positions(input.place(1));
    for (TextRow line = lines.next(); line != null; line = lines.next()) {
      List<String> cells = line.filledCells();
      boolean wideEnough = line.width() >= positions.length;
      if (!cells.isEmpty() && cells.stream().allMatch(target::isName)) {
        if (wideEnough && couldBeRow(line, positions, target)) {
          if (cells.size() >= positions.length) {
            throw input
                .place(line.number())
                .error(
                    "this line could be a header or a row, as it holds just the column names;"
                        + " say which with the format option header");
          }
        } else {
          return new Header(top, line, List.of());
        }
      }
      top.add(line);
      boolean data = wideEnough && cells.size() >= Math.min(2, positions.length);
      if (data || top.size() >= MAX_LINE) {
        break;
      }
    }
    return new Header(List.of(), null, top);
  }

  private static boolean couldBeRow(TextRow names, int[] positions, TargetColumns target) {
    for (int i = 0; i < positions.length; i++) {
      if (!names.isBlank(i) && !target.holdsText(positions[i])) {
        return false;
      }
    }
    return target.takesLeadingCells() || names.filledWidth() <= positions.length;
  }
}
