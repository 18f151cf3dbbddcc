package dev.skep.table.internal.read;

import dev.skep.table.format.TextFormat;
import dev.skep.table.internal.value.Converter;
import dev.skep.table.schema.Column;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Rows that a user has written somewhere, to be read for a table's columns. Immutable.
 *
 * <pre>{@code
 * RowSource.csv(Input.of(path), TextFormat.DEFAULT).readFixture(columns, writer::add);
 * }</pre>
 *
 * <p>Files stream in constant memory, so an error may come after earlier rows were handed over. Bad
 * input is an {@link IllegalArgumentException} whose message starts with its place.
 */
public final class RowSource {

  private interface Syntax {
    void read(TargetColumns target);
  }

  private interface TextSyntax {
    void read(BufferedReader text, TargetColumns target) throws IOException;
  }

  private final TextFormat format;
  private final Syntax syntax;
  private final @Nullable List<String> chosenColumns;
  private final boolean leadingCells;

  private RowSource(TextFormat format, Syntax syntax) {
    this(format, syntax, null, false);
  }

  private RowSource(
      TextFormat format,
      Syntax syntax,
      @Nullable List<String> chosenColumns,
      boolean leadingCells) {
    this.format = format;
    this.syntax = syntax;
    this.chosenColumns = chosenColumns;
    this.leadingCells = leadingCells;
  }

  /** A file of the kind that its extension names. Any other must have its delimiter stated. */
  public static RowSource file(Input input, TextFormat format) {
    String name = input.name().toLowerCase(Locale.ROOT);
    return switch (name.substring(name.lastIndexOf('.') + 1)) {
      case "csv" -> csv(input, format);
      case "json", "jsonl", "ndjson" -> json(input, format);
      case "md", "table" -> inline(input, format);
      case "tsv", "tab", "txt" -> delimited(input, format);
      default -> {
        if (format.delimiter().isEmpty()) {
          throw new IllegalArgumentException(
              input.name()
                  + ": its name does not tell what kind of file it is; end it in .tsv, .csv,"
                  + " .json, .jsonl or .md, or state a delimiter with"
                  + " the format option delimiter");
        }
        yield delimited(input, format);
      }
    };
  }

  /** Cells between tabs or the stated delimiter, in which quotes are data. Needs no header. */
  public static RowSource delimited(Input input, TextFormat format) {
    return text(
        input,
        format,
        (text, target) ->
            new LineRows(input, format, target)
                .readFile(new DelimitedLines(text, format), format.header().orElse(null)));
  }

  /** The filled cells of the first line of a delimited file that has any, trimmed. */
  public static List<String> firstCells(Input input, TextFormat format) {
    List<String> cells = new ArrayList<>();
    TextSyntax firstLine =
        (text, target) -> {
          Lines lines = new DelimitedLines(text, format);
          for (TextRow line = lines.next(); line != null && cells.isEmpty(); line = lines.next()) {
            cells.addAll(line.filledCells());
          }
        };
    var unused = text(input, format, firstLine).readFixture(List.of(), row -> {});
    return cells;
  }

  /** RFC 4180, with a header unless the format says otherwise. */
  public static RowSource csv(Input input, TextFormat format) {
    return text(
        input,
        format,
        (text, target) ->
            new LineRows(input, format, target)
                .readFile(new CsvLines(input, text, format, target), format.header().orElse(true)));
  }

  /** Objects in an array, or one after the other as in JSON Lines. */
  public static RowSource json(Input input, TextFormat format) {
    return text(input, format, (text, target) -> new MapRows(target).readJson(input, text));
  }

  /** A table such as {@code "id | name\n1 | Ann"}. */
  public static RowSource inline(String table, TextFormat format) {
    SourceLine start = new SourceLine("inline table", 1);
    return table.isBlank()
        ? maps(List.of(), index -> start, format)
        : inline(Input.text(table, start), format);
  }

  /** An inline table that stands in a file. */
  public static RowSource inline(Input input, TextFormat format) {
    TextFormat withNull = format.nullText().isPresent() ? format : format.withNullText("NULL");
    return text(
        input,
        format,
        (text, target) ->
            new LineRows(input, withNull, target).readInline(new InlineLines(input, text)));
  }

  /**
   * Maps from column names to text, Java objects, or lists and maps of these.
   *
   * @param places the place of each row, by its index
   */
  public static RowSource maps(
      List<? extends Map<String, ?>> rows, IntFunction<SourceLine> places, TextFormat format) {
    return new RowSource(format, target -> new MapRows(target).readAll(rows, places));
  }

  /** Says which columns a file without a header holds, in place of all of them. */
  public RowSource withColumns(List<String> names) {
    return new RowSource(format, syntax, List.copyOf(names), false);
  }

  /** As {@link #withColumns}, but rows that are all equally wider give their leading cells. */
  public RowSource withLeadingColumns(List<String> names) {
    return new RowSource(format, syntax, List.copyOf(names), true);
  }

  /** Changes the format by which cells become values, such as to give it a zone. */
  public RowSource withValueFormat(UnaryOperator<TextFormat> change) {
    return new RowSource(change.apply(format), syntax, chosenColumns, leadingCells);
  }

  /**
   * Reads rows to insert, rounded and cut as SQL does.
   *
   * @return the indexes of the columns that the source names, in ascending order
   */
  public List<Integer> readFixture(List<Column> columns, Consumer<TypedRow> receiver) {
    return read(columns, Converter.forFixtures(format), receiver);
  }

  /**
   * Reads rows to compare with. No value is rounded or cut, and no line that could be a row is
   * passed over.
   *
   * @return the indexes of the columns that the source names, in ascending order
   */
  public List<Integer> readExpected(List<Column> columns, Consumer<TypedRow> receiver) {
    return read(columns, Converter.exact(format), receiver);
  }

  private List<Integer> read(
      List<Column> columns, Converter converter, Consumer<TypedRow> receiver) {
    TargetColumns target =
        new TargetColumns(columns, chosenColumns, leadingCells, converter, receiver);
    syntax.read(target);
    return target.namedColumns();
  }

  private static RowSource text(Input input, TextFormat format, TextSyntax syntax) {
    Syntax opening =
        target -> {
          try (BufferedReader text = input.open(format.charset())) {
            syntax.read(text, target);
          } catch (CharacterCodingException e) {
            throw new IllegalArgumentException(
                "%s is not %s text; save it so, or state its encoding with %s"
                    .formatted(input.name(), format.charset(), "the format option charset"),
                e);
          } catch (IOException e) {
            throw new UncheckedIOException("Cannot read " + input.name() + ": " + e, e);
          }
        };
    return new RowSource(format, opening);
  }
}
