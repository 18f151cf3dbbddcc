package dev.skep.table;

import dev.skep.table.format.TextFormat;
import dev.skep.table.internal.Names;
import dev.skep.table.internal.value.ConvertedRows;
import dev.skep.table.internal.value.Converter;
import dev.skep.table.internal.value.Grid;
import dev.skep.table.schema.Column;
import dev.skep.table.schema.ColumnType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Rows of typed values, such as a query's result. Immutable.
 *
 * <p>{@link ColumnType} names the Java class of each type's values, and SQL's NULL is null. Compare
 * tables with {@code TableAssert}, not with {@code equals}.
 */
public final class Table {

  private final @Nullable String name;
  private final List<Column> columns;
  private final List<List<@Nullable Object>> rows;
  private final boolean isOrdered;

  private Table(
      @Nullable String name,
      List<Column> columns,
      List<List<@Nullable Object>> rows,
      boolean isOrdered) {
    this.isOrdered = isOrdered;
    this.name = name;
    this.columns = columns;
    this.rows = rows;
  }

  /**
   * A table with a copy of these rows. Values are converted to their column's type, so {@code 5}
   * will do for a {@code bigint}, but are never rounded or cut.
   *
   * @throws IllegalArgumentException if a row has too many or too few values, or one of the wrong
   *     kind
   */
  public static Table of(List<Column> columns, List<? extends List<?>> rows) {
    if (rows instanceof ConvertedRows converted) {
      return new Table(null, List.copyOf(columns), converted, true);
    }
    Converter converter = Converter.exact(TextFormat.DEFAULT);
    List<List<@Nullable Object>> copies = new ArrayList<>(rows.size());
    for (List<?> row : rows) {
      String place = "row " + (copies.size() + 1);
      if (row.size() != columns.size()) {
        throw new IllegalArgumentException(
            place + " has " + row.size() + " values for " + columns.size() + " columns");
      }
      @Nullable Object[] values = new Object[row.size()];
      for (int i = 0; i < values.length; i++) {
        values[i] = converter.convert(row.get(i), columns.get(i), place);
      }
      copies.add(Collections.unmodifiableList(Arrays.asList(values)));
    }
    return new Table(null, List.copyOf(columns), Collections.unmodifiableList(copies), true);
  }

  /** The same rows under a name for messages, such as {@code mart.peak}. */
  public Table named(String name) {
    return new Table(name, columns, rows, isOrdered);
  }

  /** The same rows, marked as being in an order that nothing promises. */
  public Table unordered() {
    return new Table(name, columns, rows, false);
  }

  /**
   * Whether the order of the rows means something. It does not for the result of a query whose
   * outermost level has no {@code ORDER BY}.
   */
  public boolean isOrdered() {
    return isOrdered;
  }

  public Optional<String> name() {
    return Optional.ofNullable(name);
  }

  public List<Column> columns() {
    return columns;
  }

  public List<String> columnNames() {
    return columns.stream().map(Column::name).toList();
  }

  /** The rows, each with one value for each column. */
  public List<List<@Nullable Object>> rows() {
    return rows;
  }

  /**
   * One column's values, from the first row to the last.
   *
   * @throws IllegalArgumentException unless just one column has that name, in any letter case
   */
  public List<@Nullable Object> column(String name) {
    int index = indexOf(name);
    List<@Nullable Object> values = new ArrayList<>(rows.size());
    rows.forEach(row -> values.add(row.get(index)));
    return Collections.unmodifiableList(values);
  }

  /**
   * The value in a row, counted from 0, and a column.
   *
   * @throws IllegalArgumentException unless just one column has that name, in any letter case
   */
  public @Nullable Object value(int row, String column) {
    return rows.get(row).get(indexOf(column));
  }

  /**
   * A table with only these columns, in this order.
   *
   * @throws IllegalArgumentException unless just one column has each name, in any letter case
   */
  public Table select(String... names) {
    List<Integer> indexes = Arrays.stream(names).map(this::indexOf).toList();
    List<List<@Nullable Object>> narrowed = new ArrayList<>(rows.size());
    for (List<@Nullable Object> row : rows) {
      narrowed.add(pick(row, indexes));
    }
    return new Table(
        name,
        indexes.stream().map(columns::get).toList(),
        Collections.unmodifiableList(narrowed),
        isOrdered);
  }

  /** The column names and all rows, as an inline table that {@code hasRows} accepts. */
  @Override
  public String toString() {
    List<List<String>> cells = new ArrayList<>();
    cells.add(Grid.header(columns));
    rows.forEach(row -> cells.add(Grid.cells(columns, row)));
    return String.join("\n", Grid.align(cells));
  }

  private static List<@Nullable Object> pick(List<@Nullable Object> row, List<Integer> indexes) {
    List<@Nullable Object> picked = new ArrayList<>(indexes.size());
    indexes.forEach(index -> picked.add(row.get(index)));
    return Collections.unmodifiableList(picked);
  }

  private int indexOf(String column) {
    List<String> names = columnNames();
    int index = Names.indexOf(column, names);
    if (index < 0) {
      throw new IllegalArgumentException(
          "There is no column '" + column + "'" + Names.hint(column, names));
    }
    if (names.lastIndexOf(names.get(index)) != index) {
      throw new IllegalArgumentException(
          "Several columns are named '" + column + "'; give them aliases in the query");
    }
    return index;
  }
}
