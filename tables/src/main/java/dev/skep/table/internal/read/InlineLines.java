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

/** The rows of a table with bars between its cells, also as Markdown or Beeline would draw it. */
final class InlineLines implements Lines {

  private static final Pattern CELL =
      Pattern.compile(
          """
          \\h*+ (?: "(?<exact> (?:[^"]++|"")*+ )" \\h*+
                  | e(?<escaped> "(?:[^"\\\\]++|\\\\.)*+" ) \\h*+
                  | (?<bare> (?:[^|\\\\]++|\\\\\\|?)*+ ) )
          (?: (?<bar> \\| ) | \\z )
          """,
          Pattern.COMMENTS | Pattern.DOTALL);
  private static final Pattern BORDER = Pattern.compile("\\+[-=][-=+]*\\+");
  private static final Pattern RULE = Pattern.compile("(?=.*(?:--|==|:-|-:|\\|-))[-=+:|\\h]++");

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
  public @Nullable Line next() throws IOException {
    for (String line = text.readLine(); line != null; line = text.readLine()) {
      number++;
      String row = Spaces.trim(line);
      if (row.isEmpty() || BORDER.matcher(row).matches()) {
        continue;
      }
      if (++rows == 1) {
        framed = row.startsWith("|");
      }
      if (rows != 2 || !RULE.matcher(row).matches()) {
        return split(row);
      }
    }
    return null;
  }

  @Override
  public String widthAdvice() {
    return "cells end at each | that is not in a double-quoted cell or written \\|";
  }

  private Line split(String row) {
    List<String> cells = new ArrayList<>();
    BitSet quoted = new BitSet();
    Matcher cell = CELL.matcher(row);
    int start = framed && row.startsWith("|") ? 1 : 0;
    while (cell.region(start, row.length()).lookingAt()) {
      cells.add(content(cell, cells.size(), quoted));
      start = cell.end();
      if (cell.group("bar") == null || (framed && start == row.length())) {
        break;
      }
    }
    return new Line(number, cells, quoted);
  }

  private String content(Matcher cell, int index, BitSet quoted) {
    quoted.set(index);
    if (cell.group("exact") != null) {
      return cell.group("exact").replace("\"\"", "\"");
    }
    if (cell.group("escaped") != null) {
      String unescaped = Json.unquote(cell.group("escaped"));
      if (unescaped == null) {
        throw input.place(number).error("the escapes in e\"...\" are JSON's, such as \\n and \\\\");
      }
      return unescaped;
    }
    String bare = Spaces.trim(cell.group("bare")).replace("\\|", "|");
    if (bare.startsWith("\"")) {
      throw input
          .place(number)
          .error("a quoted cell must end with a quote, and a quote inside it is written twice");
    }
    quoted.clear(index);
    return bare;
  }
}
