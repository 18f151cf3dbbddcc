package dev.skep.table.internal.value;

import dev.skep.table.schema.Column;
import dev.skep.table.schema.ColumnType.Primitive;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Lays cells out as lines of text with | between them. */
public final class Grid {

  /** One long cell should not push all other rows' cells out of sight. */
  private static final int MAX_PADDED_WIDTH = 40;

  private Grid() {}

  public static List<String> header(List<Column> columns) {
    return columns.stream().map(column -> ValueText.cell(column.name(), Primitive.STRING)).toList();
  }

  public static List<String> cells(List<Column> columns, List<?> row) {
    return IntStream.range(0, columns.size())
        .mapToObj(i -> ValueText.cell(row.get(i), columns.get(i).type()))
        .toList();
  }

  /** One line for each row, padded so that the columns line up. */
  public static List<String> align(List<List<String>> rows) {
    int[] widths = new int[rows.get(0).size()];
    for (List<String> row : rows) {
      for (int i = 0; i < widths.length; i++) {
        widths[i] = Math.max(widths[i], Math.min(row.get(i).length(), MAX_PADDED_WIDTH));
      }
    }
    List<String> lines = new ArrayList<>();
    for (List<String> row : rows) {
      StringBuilder line = new StringBuilder();
      for (int i = 0; i < widths.length; i++) {
        line.append(row.get(i));
        if (i < widths.length - 1) {
          line.append(" ".repeat(Math.max(0, widths[i] - row.get(i).length()))).append(" | ");
        }
      }
      lines.add(line.toString());
    }
    return lines;
  }
}
