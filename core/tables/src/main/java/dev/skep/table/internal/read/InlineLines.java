package dev.skep.table.internal.read;

import dev.skep.table.internal.value.Json;
import dev.skep.table.internal.value.Spaces;
import java.io.BufferedReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The rows of a table with | between its cells, also as Markdown or Beeline would draw it. */
final class InlineLines implements Lines {

  private static final Pattern QUOTED =
      Pattern.compile(
          """
          \\h*+
          (?: "(?<exact> (?:[^"]++|"")*+ )" | e(?<escaped> "(?:[^"\\\\]++|\\\\.)*+" ) )
          \\h*+ (?= \\| | \\z )
          """,
          Pattern.COMMENTS);
  private static final Pattern BORDER = Pattern.compile("\\+[-=][-=+]*\\+");

  /**
   * The line below a header, in which every cell is dashes. Lone dashes between spaces are data.
   */
  private static final Pattern RULE =
      Pattern.compile("(?=.*(?:--|==|:-|-:|\\|-))[|+]?+(?:\\h*+:?+[-=]++:?+\\h*+(?:[|+]|\\z))++");

  private final Input input;
  private final BufferedReader text;
  private long number;
  private long rows;
  private boolean framed;

  InlineLines(Input input, BufferedReader text) {
    this.input = input;
    this.text = text;
  }

  @Override
  public @Nullable TextRow next() throws IOException {
    for (String line = text.readLine(); line != null; line = text.readLine()) {
      number++;
      String row = Spaces.trim(line);
      if (row.isEmpty()
          || ((rows == 0 || framed) && row.startsWith("+") && BORDER.matcher(row).matches())) {
        continue;
      }
      if (++rows == 1) {
        framed = row.startsWith("|");
      }
      if (rows != 2 || !RULE.matcher(row).matches() || (!framed && row.endsWith("|"))) {
        return split(row);
      }
    }
    return null;
  }

  @Override
  public String widthAdvice() {
    return "cells end at each | that is not in a double-quoted cell or written \\|";
  }

  private TextRow split(String row) {
    List<String> cells = new ArrayList<>();
    BitSet quoted = new BitSet();
    int end = framed && row.startsWith("|") ? 0 : -1;
    do {
      int start = end + 1;
      end = endOfBareCell(row, start);
      String cell = Spaces.trim(row.substring(start, end));
      if (cell.startsWith("\"") || cell.startsWith("e\"")) {
        Matcher inQuotes = QUOTED.matcher(row).region(start, row.length());
        quoted.set(cells.size());
        cells.add(unquote(inQuotes));
        end = inQuotes.end();
      } else {
        cells.add(cell.indexOf('|') < 0 ? cell : cell.replace("\\|", "|"));
      }
    } while (end < row.length() - (framed ? 1 : 0));
    return new TextRow(number, cells, quoted);
  }

  private static int endOfBareCell(String row, int start) {
    int pipe = row.indexOf('|', start);
    while (pipe > start && row.charAt(pipe - 1) == '\\') {
      pipe = row.indexOf('|', pipe + 1);
    }
    return pipe < 0 ? row.length() : pipe;
  }

  private String unquote(Matcher cell) {
    if (!cell.lookingAt()) {
      throw input.place(number).error(QUOTE_ADVICE);
    }
    if (cell.group("exact") != null) {
      return cell.group("exact").replace("\"\"", "\"");
    }
    String unescaped = Json.unquote(cell.group("escaped"));
    if (unescaped == null) {
      throw input.place(number).error("the escapes in e\"...\" are JSON's, such as \\n and \\\\");
    }
    return unescaped;
  }
}
