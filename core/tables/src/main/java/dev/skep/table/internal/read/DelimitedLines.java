package dev.skep.table.internal.read;

import dev.skep.table.format.TextFormat;
import dev.skep.table.internal.value.ValueText;
import java.io.BufferedReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Lines cut at every delimiter, with no quoting or escaping. */
final class DelimitedLines implements Lines {

  private final BufferedReader text;
  private final String delimiter;
  private final BitSet noQuotes = new BitSet();
  private long number;

  DelimitedLines(BufferedReader text, TextFormat format) {
    this.text = text;
    this.delimiter = format.delimiter().orElse("\t");
  }

  @Override
  public @Nullable TextRow next() throws IOException {
    String line = text.readLine();
    return line == null ? null : new TextRow(++number, split(line, delimiter), noQuotes);
  }

  @Override
  public String widthAdvice() {
    return "cells end at each " + ValueText.brief(delimiter);
  }

  @Override
  public boolean mistakesQuotes(TextRow row) {
    return row.filledCells().stream().anyMatch(cell -> cell.startsWith("\""));
  }

  static List<String> split(String line, String delimiter) {
    List<String> cells = new ArrayList<>();
    int start = 0;
    for (int end = line.indexOf(delimiter); end >= 0; end = line.indexOf(delimiter, start)) {
      cells.add(line.substring(start, end));
      start = end + delimiter.length();
    }
    cells.add(line.substring(start));
    return cells;
  }
}
