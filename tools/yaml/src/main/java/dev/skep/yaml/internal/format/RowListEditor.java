package dev.skep.yaml.internal.format;

import static java.util.stream.Collectors.joining;

import dev.skep.table.internal.value.ValueText;
import dev.skep.table.schema.ColumnType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.function.ToIntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.yaml.snakeyaml.error.YAMLException;

/** Edits expected rows that are written as a list of maps. It touches only what has changed. */
final class RowListEditor {
  /** Text that means the same without quotes, between braces too. */
  private static final Pattern PLAIN =
      Pattern.compile("(?!(?i:null)$)[\\p{L}\\d_](?:[\\p{L}\\d_ ./@+-]|:(?=\\d))*+(?<! )");

  /** The comma after an item in brackets, and the space that leads to the next item. */
  private static final Pattern COMMA = Pattern.compile("(?:\\s++|#.*+)*+,(?<space>\\s++(?!#)|)");

  private static final Pattern LAST_COMMA = Pattern.compile(",\\s*+]\\z");

  private final Value list;
  private final List<Value> rows;
  private final Document file;
  private final RowChanges changes;

  /** The chosen columns, each with its key as the rows spell it. */
  private final Map<Integer, String> keys = new LinkedHashMap<>();

  /** The chosen columns that only rows which go have named. Another row must name them now. */
  private final Set<Integer> orphaned = new HashSet<>();

  private final List<TextEdit> edits = new ArrayList<>();

  /** The values under {@code |} or {@code >} that no edit replaces, in the rows' new order. */
  private final List<String> keptBlockScalars = new ArrayList<>();

  private RowListEditor(Value list, RowChanges changes) {
    this.list = list;
    this.rows = list.oneOrMore();
    this.file = list.document();
    this.changes = changes;
    for (Value row : rows) {
      row.entries().keySet().forEach(key -> keys.putIfAbsent(changes.columnNamed(key), key));
    }
    keys.remove(-1);
    orphaned.addAll(keys.keySet());
    IntStream.range(0, rows.size())
        .filter(row -> !changes.isRemoved(row))
        .forEach(row -> orphaned.removeAll(cellsOf(rows.get(row)).keySet()));
    for (int column = 0; rows.isEmpty() && column < changes.columns().size(); column++) {
      keys.put(column, changes.columns().get(column).name());
    }
  }

  static List<TextEdit> edits(Value list, RowChanges changes) {
    RowListEditor editor = new RowListEditor(list, changes);
    if (editor.rows.isEmpty() && !list.isInFlow()) {
      editor.fillEmptyList();
    } else if (list.isFlow()) {
      editor.editFlowList();
    } else {
      editor.editBlockList();
    }
    if (!editor.keepsBlockScalars()) {
      throw new IllegalArgumentException(
          "the edit would change the value of a cell under '|' or '>'; write that cell in double quotes");
    }
    return editor.edits;
  }

  /**
   * A value under {@code |} or {@code >} has no closing mark. It depends on the comments, the blank
   * lines and the line break that follow it, so only reading the edited text shows what it becomes.
   */
  private boolean keepsBlockScalars() {
    if (keptBlockScalars.isEmpty()) {
      return true;
    }
    String text = file.text();
    List<String> wanted = new ArrayList<>(file.blockScalarsIn(0, list.start()).values());
    wanted.addAll(keptBlockScalars);
    wanted.addAll(file.blockScalarsIn(list.end(), text.length()).values());
    String edited = TextEdit.apply(edits, text, 0, text.length());
    try {
      Document after = new Document(file.name(), edited);
      return wanted.equals(List.copyOf(after.blockScalarsIn(0, edited.length()).values()));
    } catch (YAMLException e) {
      return false;
    }
  }

  private void fillEmptyList() {
    String dash = lineBreakTo(columnOf(list.keyStart()) + 2) + "- ";
    int from = file.text().substring(0, list.start()).stripTrailing().length();
    replace(from, list.end(), "");
    changes
        .addedAfter(-1)
        .forEach(row -> insert(file.lineEnd(list.end()), dash + newRow(row, ", ")));
  }

  private void editBlockList() {
    String indent = " ".repeat(columnOf(dashOf(rows.get(0))));
    for (List<?> values : changes.addedAfter(-1)) {
      insert(topOf(rows.get(0)), indent + blockItem(values, rows.get(0)) + file.lineBreak());
    }
    for (int i = 0; i < rows.size(); i++) {
      Value row = rows.get(i);
      if (changes.isRemoved(i)) {
        removeLines(dashOf(row), bottomOf(row));
      } else {
        fillPlace(i, this::topOf, this::bottomOf);
        for (List<?> values : changes.addedAfter(i)) {
          insert(bottomOf(row), file.lineBreak() + indent + blockItem(values, row));
        }
      }
    }
    if (changes.leavesNoRow()) {
      insert(file.text().indexOf(':', list.keyEnd()) + 1, " []");
    }
  }

  private void removeLines(int from, int to) {
    int next = Math.min(file.text().length(), file.lineEnd(to) + file.lineBreak().length());
    replace(file.lineStart(from), next, "");
  }

  private void editFlowList() {
    String text = file.text();
    boolean onLines =
        !rows.isEmpty()
            && text.substring(list.start(), rows.get(rows.size() - 1).start()).contains("\n");
    String comma = onLines ? "," + lineBreakTo(columnOf(rows.get(0).start())) : ", ";
    int first = rows.isEmpty() ? list.end() - 1 : rows.get(0).start();
    boolean hasComments = !file.commentsIn(list.start(), list.end()).isEmpty();
    if (hasComments && !rows.isEmpty() && rows.stream().allMatch(this::hasOwnLines)) {
      editFlowLines();
    } else if (hasComments && changes.movesRows()) {
      throw new IllegalArgumentException(
          "its rows change places, and a comment can move only with a row that has its lines to itself");
    } else {
      changes.addedAfter(-1).forEach(values -> insert(first, newRow(values, ", ") + comma));
      for (int i = 0; i < rows.size(); i++) {
        Value row = rows.get(i);
        if (changes.isRemoved(i)) {
          removeFlowItem(row, i == 0 && !changes.addedAfter(-1).isEmpty());
        } else {
          fillPlace(i, Value::start, Value::end);
          changes.addedAfter(i).forEach(values -> insert(row.end(), comma + newRow(values, ", ")));
        }
      }
    }
    // Comments may have moved above the list's first line, which can hold other checks too.
    List<TextEdit> inside = edits.stream().filter(edit -> edit.start() >= list.start()).toList();
    String edited = TextEdit.apply(inside, text, list.start(), list.end());
    String ending =
        text.substring(rows.isEmpty() ? first : rows.get(rows.size() - 1).end(), list.end());
    Matcher last = LAST_COMMA.matcher(edited);
    if (ending.strip().equals("]") && last.find() && !isInComment(edited, last.start())) {
      // The list had no comma after its last row, and should not get one.
      edited = edited.substring(0, last.start()) + ending;
    }
    edits.removeIf(edit -> edit.start() >= list.start());
    edits.add(new TextEdit(list.start(), list.end(), edited));
  }

  /** Edits a list in brackets by whole lines, so that each comment stays with its row. */
  private void editFlowLines() {
    String indent = " ".repeat(columnOf(rows.get(0).start()));
    for (List<?> values : changes.addedAfter(-1)) {
      insert(topOf(rows.get(0)), indent + newRow(values, ", ") + "," + file.lineBreak());
    }
    for (int i = 0; i < rows.size(); i++) {
      Value row = rows.get(i);
      if (changes.isRemoved(i)) {
        removeFlowItem(row, false);
        continue;
      }
      fillPlace(i, this::topOf, Value::end);
      boolean hasComma = afterComma(row) > row.end();
      if (!hasComma && !changes.addedAfter(i).isEmpty()) {
        insert(row.end(), ",");
      }
      Value next = rows.get(changes.rowInPlaceOf(i));
      String comment = file.text().substring(afterComma(next), file.lineEnd(next.end()));
      String added =
          changes.addedAfter(i).stream()
              .map(values -> file.lineBreak() + indent + newRow(values, ", "))
              .collect(joining(","));
      String end = hasComma && !added.isEmpty() ? "," : "";
      edits.add(new TextEdit(afterComma(row), file.lineEnd(row.end()), comment + added + end));
    }
  }

  private boolean hasOwnLines(Value row) {
    return file.text().substring(file.lineStart(row.start()), row.start()).isBlank()
        && file.text().substring(afterComma(row), file.lineEnd(row.end())).matches("\\h*+(#.*)?");
  }

  /** Where a row in brackets ends, with the comma that follows it on its line. */
  private int afterComma(Value row) {
    String rest = file.text().substring(row.end(), file.lineEnd(row.end()));
    return row.end() + (rest.stripLeading().startsWith(",") ? rest.indexOf(',') + 1 : 0);
  }

  /** Where a row's lines begin, with the comments right above it that are indented no deeper. */
  private int topOf(Value row) {
    int start = list.isFlow() ? row.start() : dashOf(row);
    int top = file.lineStart(start);
    while (top > 0) {
      int above = file.lineStart(top - 1);
      String line = file.text().substring(above, top);
      int indent = line.length() - line.stripLeading().length();
      if (indent > columnOf(start)
          || !line.startsWith("#", indent)
          || file.commentsIn(above, top).isEmpty()) {
        break;
      }
      top = above;
    }
    return top;
  }

  /** Where a row's lines end, with the comments right below it that are deeper than its dash. */
  private int bottomOf(Value row) {
    int bottom = file.lineEnd(row.end());
    while (bottom < file.text().length()) {
      int below = file.text().indexOf('\n', bottom) + 1;
      int end = file.lineEnd(below);
      String line = file.text().substring(below, end);
      int indent = line.length() - line.stripLeading().length();
      if (indent <= columnOf(dashOf(row))
          || !line.startsWith("#", indent)
          || file.commentsIn(below, end).isEmpty()) {
        break;
      }
      bottom = end;
    }
    return bottom;
  }

  /** Puts the row that belongs in a place there, with its new cells. Takes the bounds of a row. */
  private void fillPlace(int place, ToIntFunction<Value> from, ToIntFunction<Value> to) {
    int before = edits.size();
    int index = changes.rowInPlaceOf(place);
    editCells(index);
    if (index != place) {
      List<TextEdit> cells = edits.subList(before, edits.size());
      Value row = rows.get(index);
      String text = TextEdit.apply(cells, file.text(), from.applyAsInt(row), to.applyAsInt(row));
      cells.clear();
      edits.add(
          new TextEdit(from.applyAsInt(rows.get(place)), to.applyAsInt(rows.get(place)), text));
    }
  }

  private boolean isInComment(String yaml, int offset) {
    Document part = new Document(file.name(), yaml);
    return !part.commentsIn(part.lineStart(offset), offset).isEmpty();
  }

  /** Removes a row with its comma, and its lines too unless they hold or will hold more. */
  private void removeFlowItem(Value row, boolean keepsLine) {
    Matcher comma = COMMA.matcher(file.text()).region(row.end(), list.end());
    boolean hasComma = comma.lookingAt();
    int end = hasComma ? comma.start("space") : row.end();
    if (!keepsLine
        && file.text().substring(file.lineStart(row.start()), row.start()).isBlank()
        && file.text().substring(end, file.lineEnd(end)).matches("\\h*+(#.*)?")) {
      removeLines(row.start(), end);
    } else {
      replace(row.start(), hasComma ? comma.end() : end, "");
    }
  }

  private void editCells(int index) {
    Value row = rows.get(index);
    Map<Integer, Value> cells = cellsOf(row);
    int end = cells.values().stream().mapToInt(Value::end).max().orElseThrow();
    NavigableMap<Integer, String> blockScalars = file.blockScalarsIn(row.start(), row.end());
    keys.forEach(
        (column, key) -> {
          if (!orphaned.remove(column) && !changes.differs(index, column)) {
            return;
          }
          String value = value(changes.valuesFor(index), column);
          Value cell = cells.get(column);
          if (cell != null) {
            blockScalars.subMap(cell.start(), cell.end()).clear();
          }
          if (cell == null && row.isFlow()) {
            insert(end, ", " + text(key) + ": " + value);
          } else if (cell == null) {
            insert(file.lineEnd(end), lineBreakTo(keyColumnOf(row)) + text(key) + ": " + value);
          } else if (cell.start() == cell.end() || file.lineStart(cell.start()) > cell.keyStart()) {
            replace(cell.keyEnd(), Math.max(cell.keyEnd(), cell.end()), ": " + value);
          } else {
            replace(cell.start(), cell.end(), value);
          }
        });
    keptBlockScalars.addAll(blockScalars.values());
  }

  private Map<Integer, Value> cellsOf(Value row) {
    Map<Integer, Value> cells = new HashMap<>();
    row.entries().forEach((key, cell) -> cells.put(changes.columnNamed(key), cell));
    return cells;
  }

  /** A new item, in the style of its neighbour. */
  private String blockItem(List<?> values, Value neighbour) {
    int dash = columnOf(dashOf(neighbour));
    int key =
        Math.max(
            dash + 2, neighbour.isFlow() ? columnOf(neighbour.start()) : keyColumnOf(neighbour));
    return "-"
        + " ".repeat(key - dash - 1)
        + newRow(values, neighbour.isFlow() ? ", " : lineBreakTo(key));
  }

  /** A row's own start may be that of its anchor, on the line above its keys. */
  private int keyColumnOf(Value row) {
    return row.entries().values().stream()
        .mapToInt(cell -> columnOf(cell.keyStart()))
        .min()
        .orElseThrow();
  }

  private String lineBreakTo(int column) {
    return file.lineBreak() + " ".repeat(column);
  }

  private String newRow(List<?> values, String separator) {
    String cells =
        keys.entrySet().stream()
            .map(key -> text(key.getValue()) + ": " + value(values, key.getKey()))
            .collect(joining(separator));
    return separator.equals(", ") ? "{" + cells + "}" : cells;
  }

  /** JSON is YAML too, so only the quotes that a person would leave out have to go. */
  private String value(List<?> values, int column) {
    return withoutQuotes(changes.json(values, column));
  }

  private static String text(String text) {
    return withoutQuotes(ValueText.json(text, ColumnType.Primitive.STRING));
  }

  private static String withoutQuotes(String json) {
    String inner = json.startsWith("\"") ? json.substring(1, json.length() - 1) : "";
    return PLAIN.matcher(inner).matches() ? inner : json;
  }

  private int dashOf(Value row) {
    return file.dashBefore(row.start());
  }

  private int columnOf(int offset) {
    return offset - file.lineStart(offset);
  }

  /** The comments in the text that goes move to lines of their own, above its first line. */
  private void replace(int from, int to, String text) {
    for (String comment : file.commentsIn(from, to)) {
      String line = file.text().substring(file.lineStart(from), file.lineEnd(from));
      insert(file.lineStart(from), line.replaceFirst("(?s)\\S.*", "") + comment + file.lineBreak());
    }
    edits.add(new TextEdit(from, to, text));
  }

  private void insert(int at, String text) {
    edits.add(new TextEdit(at, at, text));
  }
}
