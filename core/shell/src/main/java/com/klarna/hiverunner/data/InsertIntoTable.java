package com.klarna.hiverunner.data;

import dev.skep.internal.sandbox.Sandbox;
import dev.skep.internal.sandbox.WritableTable;
import dev.skep.table.format.TextFormat;
import dev.skep.table.internal.read.Input;
import dev.skep.table.internal.read.RowSource;
import dev.skep.table.internal.read.ShortRowException;
import dev.skep.table.schema.Column;
import dev.skep.table.schema.ColumnType.Primitive;
import java.io.File;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Collects rows for one table, and writes them on {@link #commit} as SQL's INSERT would.
 *
 * <pre>{@code
 * shell.insertInto("raw", "reading").addRow("a", 3).addRow("b", null).commit();
 * }</pre>
 *
 * <p>Partition columns follow the others, and a column left out takes its DEFAULT, or NULL. A value
 * is null, text, or a Java object that fits its column. Values and files are read by the call that
 * is given them: if one does not fit, that call adds nothing and throws an {@link
 * IllegalArgumentException} that names the place.
 */
public final class InsertIntoTable {

  private final Sandbox sandbox;
  private final String database;
  private final String table;
  private final WritableTable target;
  private final List<Column> columns;
  private final PendingRows rows = new PendingRows();
  private final RowBuilder builder;
  private TextFormat format;
  private boolean failed;

  private InsertIntoTable(Sandbox sandbox, String database, String table) {
    this.sandbox = sandbox;
    this.database = database;
    this.table = table;
    this.target = sandbox.table(database, table);
    this.columns = target.columns();
    this.format = inSessionZone(TextFormat.DEFAULT);
    this.builder = new RowBuilder(database + "." + table, columns, rows, format);
  }

  /** For Skep's shell; tests call {@code shell.insertInto(database, table)}. */
  public static InsertIntoTable on(Sandbox sandbox, String database, String table) {
    return new InsertIntoTable(sandbox, database, table);
  }

  /** Selects the columns that later rows give, in their order. Letter case does not count. */
  public InsertIntoTable withColumns(String... names) {
    return attempt(() -> builder.select(Arrays.stream(names).map(this::substitute).toList()));
  }

  /** Selects all columns in the table's order, as at the start. */
  public InsertIntoTable withAllColumns() {
    return attempt(builder::selectAll);
  }

  /** States how later files and text are written: encoding, delimiter, dates and so on. */
  public InsertIntoTable withFormat(TextFormat format) {
    this.format = inSessionZone(format);
    return attempt(() -> builder.readTextAs(this.format));
  }

  /** Adds a row that leaves out every column, for {@link #set} to fill. */
  public InsertIntoTable newRow() {
    return attempt(builder::addEmpty);
  }

  /** Adds a row, with one value for each selected column. */
  public InsertIntoTable addRow(@Nullable Object... values) {
    return attempt(() -> builder.add(orLoneNull(values)));
  }

  /** Sets the selected columns of the last row, or of a first one if there is none. */
  public InsertIntoTable setRow(@Nullable Object... values) {
    return attempt(() -> builder.set(orLoneNull(values)));
  }

  /**
   * Adds a copy of the last row.
   *
   * @throws IllegalStateException if there is none
   */
  public InsertIntoTable copyRow() {
    return attempt(builder::addCopy);
  }

  /** Sets any column of the last row, or of a first one if there is none. */
  public InsertIntoTable set(String column, @Nullable Object value) {
    return attempt(() -> builder.set(substitute(column), value));
  }

  /** Adds the rows of an inline table, such as {@code "id | name\n1 | Ann"}. */
  public InsertIntoTable addRows(String table) {
    return read(() -> RowSource.inline(table, format));
  }

  /** For Skep's own readers of tests. */
  public InsertIntoTable addRows(RowSource source) {
    return read(() -> source.withValueFormat(this::inSessionZone));
  }

  /**
   * Adds the rows of a tab-separated file, in which an empty cell is NULL and quotes are data.
   *
   * @throws IllegalStateException if a row has too few cells
   */
  public InsertIntoTable addRowsFromTsv(File file) {
    return addRowsFromTsv(file.toPath());
  }

  /** As {@link #addRowsFromTsv(File)}. */
  public InsertIntoTable addRowsFromTsv(Path file) {
    return readDelimited(() -> RowSource.delimited(Input.of(file), format));
  }

  /** As {@link #addRowsFromTsv(File)}, from the class path. */
  public InsertIntoTable addRowsFromTsv(String resource) {
    return readDelimited(() -> RowSource.delimited(Input.resource(resource), format));
  }

  /** Adds the rows of an RFC 4180 file, whose header names the columns. */
  public InsertIntoTable addRowsFromCsv(File file) {
    return addRowsFromCsv(file.toPath());
  }

  /** As {@link #addRowsFromCsv(File)}. */
  public InsertIntoTable addRowsFromCsv(Path file) {
    return read(() -> RowSource.csv(Input.of(file), format));
  }

  /** As {@link #addRowsFromCsv(File)}, from the class path. */
  public InsertIntoTable addRowsFromCsv(String resource) {
    return read(() -> RowSource.csv(Input.resource(resource), format));
  }

  /** Adds a row for each object of a JSON array or a JSON Lines file. */
  public InsertIntoTable addRowsFromJson(File file) {
    return addRowsFromJson(file.toPath());
  }

  /** As {@link #addRowsFromJson(File)}. */
  public InsertIntoTable addRowsFromJson(Path file) {
    return read(() -> RowSource.json(Input.of(file), format));
  }

  /** As {@link #addRowsFromJson(File)}, from the class path. */
  public InsertIntoTable addRowsFromJson(String resource) {
    return read(() -> RowSource.json(Input.resource(resource), format));
  }

  /** As {@link #addRowsFromTsv(File)}, with another delimiter and another cell for NULL. */
  public InsertIntoTable addRowsFromDelimited(
      File file, String delimiter, @Nullable Object nullValue) {
    return addRowsFrom(file, new TsvFileParser().withDelimiter(delimiter).withNullValue(nullValue));
  }

  /** Adds the rows that a parser reads. If the file names its columns, they become selected. */
  public InsertIntoTable addRowsFrom(File file, FileParser parser) {
    // A subclass may override parse.
    if (parser.getClass() != TsvFileParser.class) {
      return attempt(() -> parse(file, parser));
    }
    readDelimited(() -> ((TsvFileParser) parser).source(file, format));
    if (parser.hasColumnNames()) {
      List<String> header = ((TsvFileParser) parser).firstCells(file, format);
      if (!header.isEmpty() && header.stream().allMatch(builder::hasColumn)) {
        builder.select(header);
      }
    }
    return this;
  }

  /**
   * Writes the rows added since the last commit: all of them, or none.
   *
   * @throws IllegalArgumentException if the table cannot hold a row, or Hive refuses the write
   */
  public void commit() {
    try {
      target.insert(rows.all());
    } finally {
      rows.keepFirst(0);
      failed = false;
    }
  }

  /**
   * For Skep's shell, at the end of a test. A chain that an exception has cut short is not
   * reported.
   *
   * @throws IllegalStateException if rows were added and never committed
   */
  public void requireCommitted() {
    if (rows.size() > 0 && !failed) {
      throw new IllegalStateException(
          "%s %s added to %s.%s but never written; end the insertInto chain with commit()"
              .formatted(rows.size(), rows.size() == 1 ? "row was" : "rows were", database, table));
    }
  }

  private void parse(File file, FileParser parser) {
    if (parser.hasColumnNames()) {
      builder.select(parser.getColumnNames(file));
    }
    int number = 0;
    for (var values : parser.parse(file, HCatSchemas.of(columns), builder.selectedNames())) {
      builder.add(values, file + ", row " + ++number);
    }
  }

  private InsertIntoTable read(Supplier<RowSource> source) {
    return attempt(() -> builder.add(source.get()));
  }

  private InsertIntoTable readDelimited(Supplier<RowSource> source) {
    try {
      return read(source);
    } catch (ShortRowException e) {
      // HiveRunner's suites expect an IllegalStateException for a row with too few cells.
      throw new IllegalStateException(e.getMessage(), e);
    }
  }

  private InsertIntoTable attempt(Runnable step) {
    int before = rows.size();
    try {
      step.run();
      return this;
    } catch (RuntimeException e) {
      rows.keepFirst(before);
      failed = true;
      throw e;
    }
  }

  /**
   * Makes a time without a zone count in the session's zone, as it does in SQL. Hive is asked for
   * that zone only if the table has a column that needs it.
   */
  private TextFormat inSessionZone(TextFormat format) {
    String zoned = Primitive.TIMESTAMP_WITH_LOCAL_TIME_ZONE.toString();
    return format.zone().isEmpty() && columns.toString().contains(zoned)
        ? format.withZone(target.timeZone())
        : format;
  }

  private String substitute(String name) {
    return name.contains("${") ? sandbox.substitute(name) : name;
  }

  /** For {@code addRow(null)}, Java passes a null array where the user means one NULL value. */
  private static @Nullable Object[] orLoneNull(@Nullable Object @Nullable [] values) {
    return values == null ? new Object[1] : values;
  }
}
