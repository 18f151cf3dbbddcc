package dev.skep.yaml.internal.format;

import static java.util.stream.Collectors.joining;

import dev.skep.table.internal.value.ValueText;
import dev.skep.table.schema.ColumnType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Edits expected rows that are written as a list of maps. It touches only what has changed. */
final class RowListEditor {
  /** Text that means the same without quotes, between braces too. */
  private static final Pattern PLAIN =
      Pattern.compile("(?!(?i:null)$)[\\p{L}\\d_](?:[\\p{L}\\d_ ./@+-]|:(?=\\d))*+(?<! )");

  private final Value list;
  private final List<Value> rows;
  private final Document file;
  private final RowChanges changes;

  /** The chosen columns, each with its key as the rows spell it. */
  private final Map<Integer, String> keys = new LinkedHashMap<>();

  private final List<TextEdit> edits = new ArrayList<>();

  private RowListEditor(Value list, RowChanges changes) {
    this.list = list;
    this.rows = list.oneOrMore();
    this.file = list.document();
    this.changes = changes;
    for (Value row : rows) {
      row.entries().keySet().forEach(key -> keys.putIfAbsent(changes.columnNamed(key), key));
    }
    keys.remove(-1);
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
    return editor.edits;
  }

  private void fillEmptyList() {
    String dash = file.lineBreak() + " ".repeat(columnOf(list.keyStart()) + 2) + "- ";
    int from = file.text().substring(0, list.start()).stripTrailing().length();
    edits.add(new TextEdit(from, list.end(), ""));
    changes
        .addedAfter(-1)
        .forEach(row -> insert(file.lineEnd(list.end()), dash + newRow(row, ", ")));
  }

  private void editBlockList() {
    String indent = " ".repeat(columnOf(dashOf(rows.get(0))));
    for (List<?> values : changes.addedAfter(-1)) {
      insert(
          file.lineStart(dashOf(rows.get(0))),
          indent + blockItem(values, rows.get(0)) + file.lineBreak());
    }
    for (int i = 0; i < rows.size(); i++) {
      Value row = rows.get(i);
      if (changes.isRemoved(i)) {
        removeBlockItem(row, indent);
      } else {
        editCells(i);
        for (List<?> values : changes.addedAfter(i)) {
          insert(file.lineEnd(row.end()), file.lineBreak() + indent + blockItem(values, row));
        }
      }
    }
    if (changes.leavesNoRow()) {
      insert(file.text().indexOf(':', list.keyEnd()) + 1, " []");
    }
  }

  /** The row's comments stay, each on a line of its own. */
  private void removeBlockItem(Value row, String indent) {
    StringBuilder comments = new StringBuilder();
    for (Value cell : row.isFlow() ? List.of(row) : row.entries().values()) {
      String rest = file.text().substring(cell.end(), file.lineEnd(cell.end())).strip();
      if (rest.startsWith("#")) {
        comments.append(indent).append(rest).append(file.lineBreak());
      }
    }
    int next = Math.min(file.text().length(), file.lineEnd(row.end()) + file.lineBreak().length());
    edits.add(new TextEdit(file.lineStart(dashOf(row)), next, comments.toString()));
  }

  private void editFlowList() {
    String text = file.text();
    boolean onLines =
        !rows.isEmpty()
            && text.substring(list.start(), rows.get(rows.size() - 1).start()).contains("\n");
    String comma =
        onLines ? "," + file.lineBreak() + " ".repeat(columnOf(rows.get(0).start())) : ", ";
    int first = rows.isEmpty() ? list.end() - 1 : rows.get(0).start();
    changes.addedAfter(-1).forEach(values -> insert(first, newRow(values, ", ") + comma));
    for (int i = 0; i < rows.size(); i++) {
      Value row = rows.get(i);
      if (changes.isRemoved(i)) {
        Matcher after =
            Pattern.compile("\\s*+,(?:\\s++(?!#))?|").matcher(text).region(row.end(), list.end());
        edits.add(new TextEdit(row.start(), after.lookingAt() ? after.end() : row.end(), ""));
      } else {
        editCells(i);
        changes.addedAfter(i).forEach(values -> insert(row.end(), comma + newRow(values, ", ")));
      }
    }
    String edited = TextEdit.apply(edits, text, list.start(), list.end());
    String ending =
        text.substring(rows.isEmpty() ? first : rows.get(rows.size() - 1).end(), list.end());
    if (ending.strip().equals("]")) {
      edited = edited.replaceFirst(",\\s*+]$", ending);
    }
    edits.clear();
    edits.add(new TextEdit(list.start(), list.end(), edited));
  }

  private void editCells(int index) {
    Value row = rows.get(index);
    Map<Integer, Value> cells = new HashMap<>();
    row.entries().forEach((key, cell) -> cells.put(changes.columnNamed(key), cell));
    int end = cells.values().stream().mapToInt(Value::end).max().orElseThrow();
    keys.forEach(
        (column, key) -> {
          if (!changes.differs(index, column)) {
            return;
          }
          String value = value(changes.valuesFor(index), column);
          Value cell = cells.get(column);
          if (cell == null && row.isFlow()) {
            insert(end, ", " + text(key) + ": " + value);
          } else if (cell == null) {
            insert(file.lineEnd(end), separatorOf(row) + text(key) + ": " + value);
          } else if (cell.start() == cell.end() || file.lineStart(cell.start()) > cell.keyStart()) {
            edits.add(
                new TextEdit(cell.keyEnd(), Math.max(cell.keyEnd(), cell.end()), ": " + value));
          } else {
            edits.add(new TextEdit(cell.start(), cell.end(), value));
          }
        });
  }

  /** A new item, in the style of its neighbour. */
  private String blockItem(List<?> values, Value neighbour) {
    int gap = Math.max(1, columnOf(neighbour.start()) - columnOf(dashOf(neighbour)) - 1);
    return "-" + " ".repeat(gap) + newRow(values, separatorOf(neighbour));
  }

  private String separatorOf(Value row) {
    return row.isFlow() ? ", " : file.lineBreak() + " ".repeat(columnOf(row.start()));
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
    String json = ValueText.json(values.get(column), changes.columns().get(column).type());
    return withoutQuotes(RowChanges.asData(json));
  }

  private static String text(String text) {
    return withoutQuotes(ValueText.json(text, ColumnType.Primitive.STRING));
  }

  private static String withoutQuotes(String json) {
    String inner = json.startsWith("\"") ? json.substring(1, json.length() - 1) : "";
    return PLAIN.matcher(inner).matches() ? inner : json;
  }

  private int dashOf(Value row) {
    return file.text().lastIndexOf('-', row.start() - 1);
  }

  private int columnOf(int offset) {
    return offset - file.lineStart(offset);
  }

  private void insert(int at, String text) {
    edits.add(new TextEdit(at, at, text));
  }
}
