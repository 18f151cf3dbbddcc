package com.klarna.hiverunner.data;

import dev.skep.table.format.TextFormat;
import dev.skep.table.internal.Names;
import dev.skep.table.internal.read.RowSource;
import dev.skep.table.internal.value.Converter;
import dev.skep.table.schema.Column;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Builds a table's rows, converting each value as it arrives. The last row is the current one. */
final class RowBuilder {

  private record RowNumber(int number) {
    @Override
    public String toString() {
      return "row " + number;
    }
  }

  private final String table;
  private final List<Column> columns;
  private final List<String> names;
  private final ToIntFunction<String> index;
  private final List<Integer> all;
  private final PendingRows rows;
  private Converter converter;
  private @Nullable List<Integer> chosen;
  private BitSet selection;

  RowBuilder(String table, List<Column> columns, PendingRows rows, TextFormat format) {
    this.table = table;
    this.columns = columns;
    this.names = columns.stream().map(Column::name).toList();
    this.index = Names.index(names);
    this.all = IntStream.range(0, columns.size()).boxed().toList();
    this.rows = rows;
    this.converter = Converter.forFixtures(format);
    this.selection = bits(all);
  }

  void readTextAs(TextFormat format) {
    converter = Converter.forFixtures(format);
  }

  boolean hasColumn(String name) {
    return index.applyAsInt(name) >= 0;
  }

  void select(List<String> wanted) {
    List<Integer> indexes = new ArrayList<>();
    for (String name : wanted) {
      int column = indexOf(name);
      if (indexes.contains(column)) {
        throw new IllegalArgumentException("The column '" + name + "' is named twice");
      }
      indexes.add(column);
    }
    chosen = indexes;
    selection = bits(indexes);
  }

  void selectAll() {
    chosen = null;
    selection = bits(all);
  }

  List<String> selectedNames() {
    return selected().stream().map(names::get).toList();
  }

  void addEmpty() {
    rows.add(nulls(), new BitSet(), new RowNumber(rows.size() + 1));
  }

  void addCopy() {
    if (rows.size() == 0) {
      throw new IllegalStateException("There is no row to copy; add one before copyRow()");
    }
    rows.add(new ArrayList<>(rows.last().values()), givenInLast(), new RowNumber(rows.size() + 1));
  }

  void add(@Nullable Object[] values) {
    add(values, new RowNumber(rows.size() + 1));
  }

  void add(@Nullable Object[] values, Object place) {
    rows.add(fill(nulls(), selected(), values, place), selection, place);
  }

  void add(RowSource source) {
    (chosen == null ? source : source.withColumns(selectedNames()))
        .readFixture(columns, row -> rows.add(row.values(), row.given(), row.place()));
  }

  void set(@Nullable Object[] values) {
    change(selected(), values);
  }

  void set(String column, @Nullable Object value) {
    change(List.of(indexOf(column)), new @Nullable Object[] {value});
  }

  private void change(List<Integer> indexes, @Nullable Object[] values) {
    RowNumber place = new RowNumber(Math.max(1, rows.size()));
    List<@Nullable Object> row = rows.size() == 0 ? nulls() : new ArrayList<>(rows.last().values());
    fill(row, indexes, values, place);
    BitSet given = givenInLast();
    indexes.forEach(given::set);
    rows.keepFirst(place.number() - 1);
    rows.add(row, given, place);
  }

  private BitSet givenInLast() {
    return bits(all.stream().filter(i -> rows.size() > 0 && !rows.last().leavesOut(i)).toList());
  }

  private static BitSet bits(List<Integer> indexes) {
    BitSet bits = new BitSet();
    indexes.forEach(bits::set);
    return bits;
  }

  private List<@Nullable Object> fill(
      List<@Nullable Object> row, List<Integer> indexes, @Nullable Object[] values, Object place) {
    if (values.length != indexes.size()) {
      throw new IllegalArgumentException(
          "%s: %s takes one value for each of (%s), but got %s; name other columns with withColumns"
              .formatted(place, table, Names.list(selectedNames()), values.length));
    }
    for (int i = 0; i < values.length; i++) {
      int column = indexes.get(i);
      row.set(column, converter.convert(values[i], columns.get(column), place));
    }
    return row;
  }

  private List<Integer> selected() {
    return chosen == null ? all : chosen;
  }

  private List<@Nullable Object> nulls() {
    return new ArrayList<>(Collections.<@Nullable Object>nCopies(columns.size(), null));
  }

  private int indexOf(String name) {
    int column = index.applyAsInt(name);
    if (column < 0) {
      throw new IllegalArgumentException(
          "%s has no column '%s'%s".formatted(table, name, Names.hint(name, names)));
    }
    return column;
  }
}
