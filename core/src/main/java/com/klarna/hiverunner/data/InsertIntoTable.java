package com.klarna.hiverunner.data;

import dev.skep.internal.sandbox.Sandbox;
import dev.skep.table.format.TextFormat;
import dev.skep.table.internal.Names;
import dev.skep.table.internal.value.Converter;
import dev.skep.table.schema.Column;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Collects rows for one table, and writes them on {@link #commit}. */
public final class InsertIntoTable {

  private record RowNumber(int number) {
    @Override
    public String toString() {
      return "row " + number;
    }
  }

  private final Sandbox sandbox;
  private final String database;
  private final String table;
  private final List<Column> columns;
  private final List<String> names;
  private final Converter converter = Converter.forFixtures(TextFormat.DEFAULT);
  private final PendingRows rows = new PendingRows();
  private List<Integer> selected = List.of();
  private boolean failed;

  private InsertIntoTable(Sandbox sandbox, String database, String table) {
    this.sandbox = sandbox;
    this.database = database;
    this.table = table;
    this.columns = sandbox.columns(database, table);
    this.names = columns.stream().map(Column::name).toList();
  }

  /** For Skep's shell. Tests call {@code shell.insertInto(database, table)}. */
  public static InsertIntoTable on(Sandbox sandbox, String database, String table) {
    return new InsertIntoTable(sandbox, sandbox.substitute(database), sandbox.substitute(table))
        .withAllColumns();
  }

  public InsertIntoTable withColumns(String... names) {
    return attempt(() -> selected = Arrays.stream(names).map(this::indexOf).toList());
  }

  public InsertIntoTable withAllColumns() {
    selected = IntStream.range(0, columns.size()).boxed().toList();
    return this;
  }

  public InsertIntoTable newRow() {
    return attempt(() -> add(nulls(), List.of()));
  }

  public InsertIntoTable addRow(@Nullable Object... values) {
    return attempt(() -> add(nulls(), selected, values));
  }

  public InsertIntoTable setRow(@Nullable Object... values) {
    return attempt(() -> change(selected, values));
  }

  public InsertIntoTable copyRow() {
    return attempt(() -> add(current(), List.of()));
  }

  public InsertIntoTable set(String column, @Nullable Object value) {
    return attempt(() -> change(List.of(indexOf(column)), new Object[] {value}));
  }

  public void commit() {
    try {
      sandbox.insert(database, table, columns, rows.iterator());
    } finally {
      rows.keepFirst(0);
      failed = false;
    }
  }

  /**
   * For Skep's shell, at the end of a test.
   *
   * @throws IllegalStateException if rows were added and not committed, unless a call has thrown
   */
  public void requireCommitted() {
    if (rows.size() > 0 && !failed) {
      throw new IllegalStateException(
          "%d %s added to %s.%s but never written; end the insertInto chain with commit()"
              .formatted(rows.size(), rows.size() == 1 ? "row was" : "rows were", database, table));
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

  private void add(List<@Nullable Object> row, List<Integer> indexes, @Nullable Object... values) {
    RowNumber place = new RowNumber(rows.size() + 1);
    rows.add(filled(row, indexes, values, place), place);
  }

  private void change(List<Integer> indexes, @Nullable Object[] values) {
    RowNumber place = new RowNumber(Math.max(1, rows.size()));
    List<@Nullable Object> row =
        filled(rows.size() == 0 ? nulls() : current(), indexes, values, place);
    rows.keepFirst(place.number() - 1);
    rows.add(row, place);
  }

  private List<@Nullable Object> filled(
      List<@Nullable Object> row, List<Integer> indexes, @Nullable Object[] values, Object place) {
    if (values.length != indexes.size()) {
      throw new IllegalArgumentException(place + " has " + values.length + " values");
    }
    for (int i = 0; i < values.length; i++) {
      row.set(indexes.get(i), converter.convert(values[i], columns.get(indexes.get(i)), place));
    }
    return row;
  }

  private List<@Nullable Object> nulls() {
    return new ArrayList<>(Collections.<@Nullable Object>nCopies(columns.size(), null));
  }

  private List<@Nullable Object> current() {
    if (rows.size() == 0) {
      throw new IllegalStateException("There is no row to copy; add one first");
    }
    return new ArrayList<>(rows.last().values());
  }

  private int indexOf(String written) {
    String name = written.contains("${") ? sandbox.substitute(written) : written;
    int index = Names.indexOf(name, names);
    if (index < 0) {
      throw new IllegalArgumentException(
          "%s.%s has no column '%s'%s".formatted(database, table, name, Names.hint(name, names)));
    }
    return index;
  }
}
