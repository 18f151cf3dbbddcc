package dev.skep.table.internal.read;

import dev.skep.table.format.TextFormat;
import dev.skep.table.internal.value.Spaces;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes rows of lines of cells: which column a cell is for, how many there must be, and NULL. */
final class LineRows {

  private final Input input;
  private final TextFormat format;
  private final TargetColumns target;
  private final String nullText;

  private int[] layout = {};
  private @Nullable TextRow header;
  private boolean inline;
  private @Nullable TextRow first;
  private @Nullable TextRow uneven;
  private boolean wider;

  LineRows(Input input, TextFormat format, TargetColumns target) {
    this.input = input;
    this.format = format;
    this.target = target;
    this.nullText = format.nullText().orElse("");
  }

  /** Reads a file, of which it may be unknown whether it has a header. */
  void readFile(Lines lines, @Nullable Boolean hasHeader) throws IOException {
    if (hasHeader == null) {
      read(Header.guess(input, lines, target), lines);
    } else {
      read(hasHeader ? Header.find(lines, target) : Header.NONE, lines);
    }
  }

  /** Reads a typed table, which has no titles or stray rows to pass over. */
  void readInline(Lines lines) throws IOException {
    inline = true;
    read(format.header().orElse(true) ? new Header(lines.next(), List.of()) : Header.NONE, lines);
  }

  private void read(Header top, Lines lines) throws IOException {
    TextRow names = top.names();
    header = names;
    layout =
        names == null
            ? target.positions(input.place(1))
            : target.layout(
                target.withoutTableName(names.cells().subList(0, names.filledWidth())),
                place(names));
    for (TextRow line : top.rows()) {
      add(line, lines);
    }
    for (TextRow line = lines.next(); line != null; line = lines.next()) {
      add(line, lines);
    }
  }

  private void add(TextRow line, Lines lines) {
    int filled = line.filledWidth();
    if (filled == 0 && isSpacer(line)) {
      return;
    }
    boolean mayBeWider = header == null && target.takesLeadingCells();
    if (line.width() < layout.length || (filled > layout.length && !mayBeWider)) {
      int width = line.width() < layout.length ? line.width() : filled;
      IllegalArgumentException error =
          place(line)
              .error(
                  "the row has %s for %s (%s); %s"
                      .formatted(
                          count(width, "cell"),
                          count(layout.length, "column"),
                          target.describe(layout),
                          lines.widthAdvice()));
      throw width < layout.length
          ? new ShortRowException(String.valueOf(error.getMessage()))
          : error;
    }
    if (mayBeWider) {
      requireEvenIfWider(line, filled > layout.length);
    }
    if (header != null && !inline && layout.length > 1 && line.cells().equals(header.cells())) {
      throw place(line).error("the header comes again; remove it here");
    }
    @Nullable Object[] cells = new Object[layout.length];
    for (int i = 0; i < cells.length; i++) {
      cells[i] = isNull(line, i) ? null : line.cells().get(i);
    }
    target.add(place(line), layout, cells);
  }

  /** Whether a line of blank cells is the empty row of an editor or a spreadsheet. */
  private boolean isSpacer(TextRow line) {
    if (inline || (layout.length == 1 && !wider)) {
      return false;
    }
    boolean holdsEmptyStrings =
        !nullText.isEmpty() || (!line.quoted().isEmpty() && !quotesSayNothing(line));
    return line.width() < layout.length || !holdsEmptyStrings;
  }

  /** Rows of uneven width point to a stray delimiter, not to columns that were left out. */
  private void requireEvenIfWider(TextRow line, boolean isWider) {
    if (first == null) {
      first = line;
    } else if (uneven == null && line.width() != first.width()) {
      uneven = line;
    }
    wider |= isWider;
    if (wider && uneven != null) {
      throw place(uneven)
          .error(
              "the row has %s, but line %s has %s; only equally wide rows give their leading cells"
                  .formatted(count(uneven.width(), "cell"), first.number(), first.width()));
    }
  }

  private boolean isNull(TextRow line, int index) {
    String cell = line.cells().get(index);
    boolean literal = line.quoted().get(index) && !quotesSayNothing(line);
    if (!literal && (cell.equals(nullText) || (inline && cell.isEmpty()))) {
      return true;
    }
    if (layout[index] == TargetColumns.NONE) {
      return line.isBlank(index);
    }
    if (target.holdsText(layout[index]) || (inline && literal)) {
      return false;
    }
    // Where they cannot be text, these have one meaning, as they do in SQL's cast.
    String word = Spaces.trim(cell);
    return word.isEmpty()
        || word.equals(nullText)
        || word.equals("\\N")
        || word.equalsIgnoreCase("null");
  }

  /** A program that quotes every cell writes {@code ""} for an empty one too. */
  private boolean quotesSayNothing(TextRow line) {
    return !inline && header != null && header.isAllQuoted() && line.isAllQuoted();
  }

  private SourceLine place(TextRow line) {
    return input.place(line.number());
  }

  private static String count(int count, String noun) {
    return count + " " + noun + (count == 1 ? "" : "s");
  }
}
