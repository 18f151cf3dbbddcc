package dev.skep.yaml.internal.format;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Edits expected rows that are written as a table under {@code |}, and keeps it aligned. */
final class InlineTableEditor {
  /** A cell with its padding: in quotes, in quotes with escapes, or bare. */
  private static final Pattern CELL =
      Pattern.compile(
          "\\h*+(?:\"(?:[^\"]++|\"\")*+\"|e\"(?:[^\"\\\\]++|\\\\.)*+\")\\h*+(?=\\||$)|(?:\\\\\\||[^|])*+");

  /** The bar that a table stands under. An anchor or a tag may come before it. */
  private static final Pattern BAR = Pattern.compile("(?<!\\S)\\|\\d?");

  private final RowChanges changes;

  /** The lines as cells, with the indentation and any outer pipes' empty cells. */
  private final List<List<String>> lines = new ArrayList<>();

  private final List<String> header;
  private final int[] columns;

  private InlineTableEditor(List<String> header, RowChanges changes) {
    this.changes = changes;
    this.header = header;
    this.columns =
        header.stream()
            .map(cell -> cell.strip().replaceAll("^\"|\"$", ""))
            .mapToInt(name -> name.isEmpty() ? -1 : changes.columnNamed(name))
            .toArray();
  }

  static List<TextEdit> edits(Value table, RowChanges changes) {
    Document file = table.document();
    int bar =
        table.start()
            + BAR.matcher(file.text().substring(table.start(), table.end()))
                .results()
                .findFirst()
                .orElseThrow()
                .end();
    int start = file.text().indexOf('\n', bar) + 1;
    int end = file.lineEnd(table.end());
    List<String> old = file.text().substring(start, end).lines().toList();
    int top = 0;
    while (old.get(top).isBlank() || isBorder(old.get(top))) {
      top++;
    }
    InlineTableEditor editor = new InlineTableEditor(split(old.get(top)), changes);
    String text =
        editor.edit(old, top, table.textPlace().line()).collect(joining(file.lineBreak()));
    List<TextEdit> edits = new ArrayList<>(List.of(new TextEdit(start, end, text)));
    // A header with no rows and no line break after it would be taken for a file's name.
    if (changes.leavesNoRow() && file.text().startsWith("-", bar)) {
      edits.add(new TextEdit(bar, bar + 1, ""));
    }
    if (changes.leavesNoRow() && end == file.text().length()) {
      edits.add(new TextEdit(end, end, file.lineBreak()));
    }
    return edits;
  }

  private Stream<String> edit(List<String> old, int top, long firstLine) {
    Map<Long, Integer> rows = new HashMap<>();
    IntStream.range(0, changes.count())
        .forEach(row -> rows.put(changes.lineOf(row) - firstLine, row));
    long first = changes.count() > 0 ? changes.lineOf(0) - firstLine : old.size();
    boolean isAligned = true;
    for (int i = 0; i <= old.size(); i++) {
      if (i == first) {
        changes.addedAfter(-1).forEach(this::add);
      }
      if (i == old.size()) {
        break;
      }
      List<String> cells =
          i < top || isBorder(old.get(i)) ? List.of(old.get(i)) : split(old.get(i));
      isAligned &= cells.size() != header.size() || widths(cells).equals(widths(header));
      Integer row = rows.get((long) i);
      if (row == null) {
        lines.add(cells);
      } else if (!changes.isRemoved(row)) {
        int next = changes.rowInPlaceOf(row);
        lines.add(edited(split(old.get((int) (changes.lineOf(next) - firstLine))), next));
        changes.addedAfter(row).forEach(this::add);
      }
    }
    if (isAligned) {
      align();
    }
    return lines.stream().map(cells -> String.join("|", cells));
  }

  private List<String> edited(List<String> cells, int row) {
    // A row may leave out the pipe that its header begins with.
    int shift = header.get(0).isBlank() && !cells.get(0).isBlank() ? 1 : 0;
    for (int i = 0; i < Math.min(cells.size(), columns.length - shift); i++) {
      if (changes.differs(row, columns[i + shift])) {
        String indent = indentOf(i < shift ? cells.get(i) : header.get(i + shift));
        String text = indent + changes.cell(changes.valuesFor(row), columns[i + shift]);
        cells.set(i, i == cells.size() - 1 ? text : beforePipe(text, i + shift, cells.get(i)));
      }
    }
    return cells;
  }

  private void add(List<?> values) {
    List<String> cells = new ArrayList<>(header);
    for (int i = 0; i < columns.length; i++) {
      if (columns[i] >= 0) {
        String text = indentOf(header.get(i)) + changes.cell(values, columns[i]);
        cells.set(i, i == columns.length - 1 ? text : beforePipe(text, i, header.get(i)));
      }
    }
    lines.add(cells);
  }

  private static String indentOf(String cell) {
    return cell.substring(0, cell.length() - cell.stripLeading().length());
  }

  /** Pads a cell that does not end its line to the width of another cell. */
  private String beforePipe(String text, int index, String other) {
    // Right after a backslash, the next pipe would be a part of the cell.
    boolean needsSpace = header.get(index).endsWith(" ") || text.endsWith("\\");
    return pad(text + (needsSpace ? " " : ""), other.length());
  }

  private void align() {
    List<List<String>> full =
        lines.stream().filter(cells -> cells.size() == header.size()).toList();
    for (int i = 0; i < header.size() - 1; i++) {
      int index = i;
      int width = full.stream().mapToInt(cells -> cells.get(index).length()).max().orElse(0);
      full.forEach(cells -> cells.set(index, pad(cells.get(index), width)));
    }
  }

  /** Pads a cell with spaces, or with dashes if it is part of Markdown's line below the header. */
  private static String pad(String cell, int width) {
    int missing = Math.max(0, width - cell.length());
    return cell.matches("\\h*:?--+:?\\h*")
        ? cell.replaceFirst("-", "-".repeat(missing + 1))
        : cell + " ".repeat(missing);
  }

  private static List<Integer> widths(List<String> cells) {
    return cells.subList(0, cells.size() - 1).stream().map(String::length).toList();
  }

  private static boolean isBorder(String line) {
    return line.strip().matches("\\+[-=][-=+]*\\+");
  }

  /** A table's line without the spaces around its cells. */
  static String unpadded(String line) {
    return split(line).stream().map(String::strip).collect(joining("|"));
  }

  private static List<String> split(String line) {
    List<String> cells = new ArrayList<>();
    Matcher cell = CELL.matcher(line);
    for (int at = 0;
        at <= line.length() && cell.region(at, line.length()).lookingAt();
        at = cell.end() + 1) {
      cells.add(cell.group());
    }
    return cells;
  }
}
