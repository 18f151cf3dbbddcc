package com.klarna.hiverunner.data;

import dev.skep.table.format.TextFormat;
import dev.skep.table.internal.read.Input;
import dev.skep.table.internal.read.RowSource;
import dev.skep.table.internal.read.ShortRowException;
import dev.skep.table.schema.Column;
import dev.skep.table.schema.ColumnType.Primitive;
import java.io.File;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.hive.hcatalog.data.schema.HCatSchema;
import org.jspecify.annotations.Nullable;

/**
 * Reads a file of delimited cells, in which quotes are data.
 *
 * <p>Unless told otherwise: tabs separate the cells, an empty cell is NULL, the file is UTF-8, and
 * it has no header. Each {@code with} method changes this parser and returns it.
 */
public class TsvFileParser implements FileParser {

  private UnaryOperator<TextFormat> options = format -> format;

  /** What stands between cells: any text without a line break. */
  public TsvFileParser withDelimiter(String delimiter) {
    return with(format -> format.withDelimiter(delimiter));
  }

  /** The cell that means NULL. Given null, no text does, and an empty cell is the empty string. */
  public TsvFileParser withNullValue(@Nullable Object nullValue) {
    // No cell can hold a line break.
    return with(format -> format.withNullText(nullValue == null ? "\n" : nullValue.toString()));
  }

  /** The file's encoding. */
  public TsvFileParser withCharset(Charset charset) {
    return with(format -> format.withCharset(charset));
  }

  /** The file starts with the names of its columns. */
  public TsvFileParser withHeader() {
    return with(TextFormat::withHeader);
  }

  /** Every line of the file is a row. */
  public TsvFileParser withoutHeader() {
    return with(TextFormat::withoutHeader);
  }

  /**
   * The first {@code names.size()} cells of each row, as text or null.
   *
   * @param schema not used
   * @throws IllegalStateException if a row has fewer cells
   */
  @Override
  public List<@Nullable Object[]> parse(
      File file, @Nullable HCatSchema schema, List<String> names) {
    List<@Nullable Object[]> rows = new ArrayList<>();
    // This method takes cells by position and not by name, so it reads a header as a row and drops
    // it afterwards.
    TextFormat format = options.apply(TextFormat.DEFAULT).withoutHeader();
    try {
      RowSource.delimited(Input.of(file), format)
          .withLeadingColumns(names)
          .readFixture(
              names.stream().map(name -> new Column(name, Primitive.STRING)).toList(),
              row -> rows.add(row.values().toArray()));
    } catch (ShortRowException e) {
      throw new IllegalStateException(e.getMessage(), e);
    }
    if (hasColumnNames() && !rows.isEmpty()) {
      rows.remove(0);
    }
    return rows;
  }

  @Override
  public List<String> getColumnNames(File file) {
    return firstCells(file, TextFormat.DEFAULT);
  }

  @Override
  public boolean hasColumnNames() {
    return options.apply(TextFormat.DEFAULT).header().orElse(false);
  }

  /** The file as Skep reads it, with the lines that rows stand on. */
  RowSource source(File file, TextFormat format) {
    return RowSource.delimited(Input.of(file), options.apply(format));
  }

  List<String> firstCells(File file, TextFormat format) {
    return RowSource.firstCells(Input.of(file), options.apply(format));
  }

  private TsvFileParser with(UnaryOperator<TextFormat> option) {
    UnaryOperator<TextFormat> earlier = options;
    options = format -> option.apply(earlier.apply(format));
    return this;
  }
}
