package dev.skep.table.internal.read;

import de.siegmar.fastcsv.reader.CsvCallbackHandler;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import de.siegmar.fastcsv.reader.RecordType;
import dev.skep.table.format.TextFormat;
import dev.skep.table.internal.value.ValueText;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The records of a CSV file. */
final class CsvLines implements Lines {

  private static final List<String> SEPARATORS = List.of(",", ";", "\t", "|");
  private static final Pattern EXCEL_HINT = Pattern.compile("(?i)\"?sep=(.)\"?[,;\\h]*");

  private final Input input;
  private final String separator;
  private final Cells cells = new Cells();
  private final Iterator<TextRow> records;
  private final boolean spaced;

  CsvLines(Input input, BufferedReader text, TextFormat format, TargetColumns target)
      throws IOException {
    List<String> top;
    try (BufferedReader again = input.open(format.charset())) {
      top = again.lines().limit(Header.MAX_LINE).toList();
    } catch (UncheckedIOException e) {
      throw e.getCause();
    }
    Optional<String> hint =
        top.stream()
            .findFirst()
            .map(EXCEL_HINT::matcher)
            .filter(Matcher::matches)
            .map(m -> m.group(1));
    this.input = input;
    this.separator = format.delimiter().or(() -> hint).orElseGet(() -> separator(top, target));
    this.spaced =
        format.delimiter().isEmpty()
            && top.stream().anyMatch(line -> isSpacedHeader(line, separator, target));
    CsvReader<TextRow> reader =
        CsvReader.builder()
            .fieldSeparator(separator)
            .skipEmptyLines(false)
            .allowUnclosedQuote(false)
            .trimWhitespacesAroundQuotes(true)
            .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
            .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
            .build(cells, text);
    reader.skipLines(hint.isPresent() ? 1 : 0);
    this.records = reader.iterator();
  }

  @Override
  public @Nullable TextRow next() throws IOException {
    try {
      if (!records.hasNext()) {
        return null;
      }
      return spaced ? records.next().withoutSpaceAfterSeparators() : records.next();
    } catch (UncheckedIOException e) {
      throw e.getCause();
    } catch (CsvParseException e) {
      throw input.place(cells.line).error(QUOTE_ADVICE + " (" + e.getMessage() + ")");
    }
  }

  @Override
  public String widthAdvice() {
    return "cells end at each " + ValueText.brief(separator) + " that is not in double quotes";
  }

  /** Chooses the separator that splits one of these lines into the most column names. */
  private static String separator(List<String> lines, TargetColumns target) {
    String best = SEPARATORS.get(0);
    long most = 0;
    for (String line : lines) {
      for (String separator : SEPARATORS) {
        List<String> cells = DelimitedLines.split(line.replace("\"", ""), separator);
        long names = cells.stream().filter(target::isName).count();
        if (names > most) {
          most = names;
          best = separator;
        }
        if (names == cells.size() && names > 1) {
          return best;
        }
      }
    }
    return best;
  }

  /** A header typed as {@code id, name} shows that the space belongs to the separator. */
  private static boolean isSpacedHeader(String line, String separator, TargetColumns target) {
    List<String> names = DelimitedLines.split(line.replace("\"", ""), separator + " ");
    return names.size() > 1
        && names.stream()
            .allMatch(
                name ->
                    name.equals(name.strip()) && !name.contains(separator) && target.isName(name));
  }

  /** FastCSV's own records do not tell which cells were quoted. */
  private static final class Cells extends CsvCallbackHandler<TextRow> {
    private long line;
    private List<String> cells = List.of();
    private BitSet quotedCells = new BitSet();

    @Override
    protected void beginRecord(long startingLineNumber) {
      line = startingLineNumber;
      cells = new ArrayList<>();
      quotedCells = new BitSet();
    }

    @Override
    protected void addField(char[] buffer, int offset, int length, boolean quoted) {
      String cell = new String(buffer, offset, length);
      quotedCells.set(cells.size(), quoted);
      // A checkout on Windows must not change the line breaks inside a cell.
      cells.add(quoted ? cell.replace("\r\n", "\n").replace('\r', '\n') : cell);
    }

    @Override
    protected void setEmpty() {
      cells.add("");
    }

    @Override
    protected void setComment(char[] buffer, int offset, int length) {
      throw new IllegalStateException("Comments are switched off");
    }

    @Override
    protected RecordType getRecordType() {
      return RecordType.DATA;
    }

    @Override
    protected int getFieldCount() {
      return cells.size();
    }

    @Override
    protected TextRow buildRecord() {
      return new TextRow(line, cells, quotedCells);
    }
  }
}
