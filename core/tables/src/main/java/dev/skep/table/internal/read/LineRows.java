package dev.skep.table.internal.read;

import dev.skep.table.format.TextFormat;
import dev.skep.table.internal.value.Spaces;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes rows of lines of cells: which column a cell is for, how many there must be, and NULL. */
final class LineRows {

  private static final String QUOTES_ARE_DATA =
      "; this line has quoted cells, but in TSV quotes are data. Read the file as CSV, which may have tabs too: end its name in .csv, and give it a header";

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
  private @Nullable TextRow last;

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
    read(
        format.header().orElse(true) ? new Header(List.of(), lines.next(), List.of()) : Header.NONE,
        lines);
  }

  private void read(Header top, Lines lines) throws IOException {
    TextRow names = top.names();
    header = names;
    if (names == null) {
      layout = target.positions(input.place(1));
      top.rows().forEach(line -> refuseQuotedHeader(line, lines));
    } else {
      explainingQuotes(names, lines, () -> readHeader(names));
      top.above().forEach(line -> requireTitle(line, names));
    }
    for (TextRow line : top.rows()) {
      explainingQuotes(line, lines, () -> add(line, lines));
    }
    for (TextRow next = lines.next(); next != null; next = lines.next()) {
      TextRow line = next;
      explainingQuotes(line, lines, () -> add(line, lines));
    }
    requireClearEnd();
  }

  private void readHeader(TextRow names) {
    List<String> cells = names.cells().subList(0, names.filledWidth());
    layout = target.layout(target.withoutTableName(cells), place(names));
  }

  /** Refuses a line above the header unless it is blank, or in a fixture clearly no row. */
  private void requireTitle(TextRow line, TextRow names) {
    boolean blank = line.filledWidth() == 0 && (line.width() == 1 || !target.isStrict());
    if (!blank && (target.isStrict() || couldBeRow(line))) {
      throw place(line)
          .error(
              "this line stands above the header on line %s; move it below, or remove it"
                  .formatted(place(names).line()));
    }
  }

  /** A title is one cell of text, or has cells that do not fit the columns below them. */
  private boolean couldBeRow(TextRow line) {
    if (line.width() < layout.length || line.filledWidth() > layout.length) {
      return false;
    }
    boolean loneText = layout.length > 1 && line.filledCells().size() == 1;
    for (int i = 0; i < layout.length; i++) {
      if (!line.isBlank(i) && !isNull(line, i)) {
        if (layout[i] == TargetColumns.NONE
            || (loneText && target.holdsText(layout[i]))
            || !target.accepts(layout[i], line.cells().get(i), format)) {
          return false;
        }
      }
    }
    return true;
  }

  /** Refuses a TSV header in quotes, which would silently become a row of text columns. */
  private void refuseQuotedHeader(TextRow line, Lines lines) {
    if (lines.mistakesQuotes(line)
        && line.filledCells().stream().allMatch(cell -> target.isName(cell.replace("\"", "")))) {
      throw place(line).error("this looks like a header" + QUOTES_ARE_DATA);
    }
  }

  private static void explainingQuotes(TextRow line, Lines lines, Runnable step) {
    try {
      step.run();
    } catch (IllegalArgumentException e) {
      if (!lines.mistakesQuotes(line)) {
        throw e;
      }
      String message = e.getMessage() + QUOTES_ARE_DATA;
      throw e instanceof ShortRowException
          ? new ShortRowException(message)
          : new IllegalArgumentException(message, e);
    }
  }

  private void requireClearEnd() {
    if (header == null && last == null) {
      throw input.place(1).error("the file is empty; for no rows, write just the header");
    }
    // Editors leave an empty line at the end of a file.
    if (target.isStrict()
        && last != null
        && last.cells().equals(List.of(""))
        && last.quoted().isEmpty()
        && nullText.isEmpty()) {
      throw place(last)
          .error(
              "this empty last line could be a NULL or no row at all; remove it, or state the format option nullText");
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
    last = line;
  }

  /** Whether a line of blank cells is the empty row of an editor or a spreadsheet. */
  private boolean isSpacer(TextRow line) {
    if (inline || (layout.length == 1 && !wider)) {
      return false;
    }
    if (target.isStrict()) {
      // With even one separator, it may be meant as a row of NULLs.
      return line.width() == 1 && line.quoted().isEmpty();
    }
    boolean holdsEmptyStrings =
        !nullText.isEmpty() || (!line.quoted().isEmpty() && !quotesSayNothing(line));
    return line.width() < layout.length || !holdsEmptyStrings;
  }

  /**
   * Lets rows have more cells than there are columns only if all have equally many. Otherwise the
   * likely cause is a stray delimiter.
   */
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
    if (target.isStrict()
        && cell.isEmpty()
        && nullText.isEmpty()
        && quotesSayNothing(line)
        && layout[index] != TargetColumns.NONE
        && target.holdsText(layout[index])) {
      throw place(line)
          .error(
              "where every cell is quoted, \"\" could be NULL or the empty string; leave a NULL without quotes, and state the format option nullText to expect empty strings");
    }
    if (!literal && (cell.equals(nullText) || (inline && cell.isEmpty()))) {
      return true;
    }
    if (layout[index] == TargetColumns.NONE) {
      return line.isBlank(index);
    }
    if (target.holdsText(layout[index]) || (inline && literal)) {
      return false;
    }
    // In a column that holds no text, each of these words can only mean NULL, as in SQL's cast.
    String word = Spaces.trim(cell);
    return word.isEmpty()
        || word.equals(nullText)
        || word.equals("\\N")
        || word.equalsIgnoreCase("null");
  }

  /** Whether every cell is quoted. A program that does so also writes {@code ""} for NULL. */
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
