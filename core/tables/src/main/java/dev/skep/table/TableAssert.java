package dev.skep.table;

import static java.util.Objects.requireNonNull;

import dev.skep.table.format.TextFormat;
import dev.skep.table.internal.Approved;
import dev.skep.table.internal.Names;
import dev.skep.table.internal.compare.Difference;
import dev.skep.table.internal.compare.Expectation;
import dev.skep.table.internal.read.Input;
import dev.skep.table.internal.read.RowSource;
import dev.skep.table.schema.Column;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.assertj.core.api.AbstractAssert;

/**
 * Assertions on a {@link Table}.
 *
 * <pre>{@code
 * assertThat(shell.query("SELECT * FROM mart.peak")).hasRows("""
 *     site | level
 *     a    | 4
 *     b    | NULL
 *     """);
 * }</pre>
 *
 * <p>Only the columns that the expected rows name are compared. Expected values are read by the
 * column's type, and never rounded or cut to fit it. NULL, the text {@code "NULL"} and the empty
 * string are three different things.
 *
 * <p>A null table fails every assertion, and no argument may be null. Expected rows that cannot be
 * read, or that name a column which the table lacks, are an {@link IllegalArgumentException}.
 */
public class TableAssert extends AbstractAssert<TableAssert, Table> {

  private TextFormat format = TextFormat.DEFAULT;
  private double tolerance;
  private List<String> anyOrderIn = List.of();

  /** For AssertJ's soft assertions, which need to subclass; otherwise use {@link #assertThat}. */
  public TableAssert(Table actual) {
    super(actual, TableAssert.class);
  }

  public static TableAssert assertThat(Table actual) {
    return new TableAssert(actual);
  }

  /** Says how the expected rows of the following assertions are written. */
  public TableAssert withFormat(TextFormat format) {
    this.format = requireNonNull(format, "format");
    return myself;
  }

  /**
   * Lets {@code float}, {@code double} and {@code decimal} values, nested ones too, be this far
   * from the expected ones in the following assertions. With 0.01, an expected 0.33 accepts 0.3333
   * but not 0.35.
   *
   * @throws IllegalArgumentException if the tolerance is negative or not finite
   */
  public TableAssert withTolerance(double tolerance) {
    Expectation.requireTolerance(tolerance);
    this.tolerance = tolerance;
    return myself;
  }

  /**
   * Lets the arrays in these columns, nested ones too, have their elements in any order in the
   * following assertions, as those of {@code collect_set} do. {@code [1, 2]} then accepts {@code
   * [2, 1]}, but not {@code [2, 1, 1]}.
   */
  public TableAssert withAnyOrderIn(String... columns) {
    this.anyOrderIn = List.of(columns);
    return myself;
  }

  /**
   * Verifies that the table has just the rows of an inline table, as often, in any order.
   *
   * <pre>{@code
   * // The table holds 1, 2 and 2.
   * assertThat(table).hasRows("n \n 2 \n 1 \n 2"); // passes
   * assertThat(table).hasRows("n \n 1 \n 2");      // fails: a 2 is unexpected
   * }</pre>
   */
  public TableAssert hasRows(String inlineTable) {
    return has(RowSource.inline(inlineTable, format), false);
  }

  /** As {@link #hasRows(String)}, from a fixture file of the kind that its extension names. */
  public TableAssert hasRows(Path file) {
    return has(RowSource.file(Input.of(file), format), false);
  }

  /** As {@link #hasRows(Path)}. */
  public TableAssert hasRows(File file) {
    return hasRows(file.toPath());
  }

  /** As {@link #hasRows(Path)}, from a file on the class path. */
  public TableAssert hasRowsFromResource(String resource) {
    return has(RowSource.file(Input.resource(resource), format), false);
  }

  /**
   * Verifies that the table has just the rows of an inline table, in that order.
   *
   * <pre>{@code
   * // The table holds 1, then 2.
   * assertThat(table).hasRowsInOrder("n \n 1 \n 2"); // passes
   * assertThat(table).hasRowsInOrder("n \n 2 \n 1"); // fails
   * }</pre>
   *
   * @throws IllegalArgumentException if the table is the result of a query whose outermost level
   *     has no {@code ORDER BY}
   */
  public TableAssert hasRowsInOrder(String inlineTable) {
    return has(RowSource.inline(inlineTable, format), true);
  }

  /** As {@link #hasRowsInOrder(String)}, from a fixture file. */
  public TableAssert hasRowsInOrder(Path file) {
    return has(RowSource.file(Input.of(file), format), true);
  }

  /** As {@link #hasRowsInOrder(Path)}. */
  public TableAssert hasRowsInOrder(File file) {
    return hasRowsInOrder(file.toPath());
  }

  /** As {@link #hasRowsInOrder(Path)}, from a file on the class path. */
  public TableAssert hasRowsInOrderFromResource(String resource) {
    return has(RowSource.file(Input.resource(resource), format), true);
  }

  /** Verifies that the table has no rows. A failure shows the first of them. */
  public TableAssert isEmpty() {
    return has(RowSource.inline("", TextFormat.DEFAULT), false);
  }

  /** Verifies that the table has a row. */
  public TableAssert isNotEmpty() {
    isNotNull();
    if (actual.rows().isEmpty()) {
      throw failure("%s: expected rows, but there are none", name());
    }
    return myself;
  }

  /** Verifies how many rows the table has. */
  public TableAssert hasRowCount(int expected) {
    requireResultSet();
    int count = actual.rows().size();
    if (count != expected) {
      throw failureWithActualExpected(
          count, expected, "%s: the row count is %s (expected %s)", name(), count, expected);
    }
    return myself;
  }

  /** Verifies that the table has just these columns, in this order and in any letter case. */
  public TableAssert hasColumnNames(String... names) {
    isNotNull();
    return hasSchema(actual.columnNames(), List.of(names));
  }

  /**
   * Verifies that the table has just these columns with these types, in this order.
   *
   * <pre>{@code
   * // The table is SELECT count(*) AS n.
   * assertThat(table).hasColumns(Column.of("n", "bigint")); // passes
   * assertThat(table).hasColumns(Column.of("n", "int"));    // fails
   * }</pre>
   */
  public TableAssert hasColumns(Column... columns) {
    isNotNull();
    return hasSchema(actual.columns(), List.of(columns));
  }

  /**
   * Verifies the table's columns, types and sorted rows against {@code Class.method.approved.txt},
   * beside the test's source. A missing file fails. Running with {@code -Dskep.approve} writes the
   * file instead.
   *
   * @throws IllegalStateException after {@link #withTolerance} or {@link #withAnyOrderIn}, as text
   *     is compared
   */
  public TableAssert matchesApproved() {
    Approved.verify(approvedText());
    return myself;
  }

  /**
   * As {@link #matchesApproved()}, against {@code Class.method.name.approved.txt}: for a test that
   * verifies several tables, or is parameterized.
   */
  public TableAssert matchesApproved(String name) {
    Approved.verify(approvedText(), name);
    return myself;
  }

  private TableAssert has(RowSource expected, boolean inOrder) {
    requireResultSet();
    if (inOrder && !actual.isOrdered()) {
      throw new IllegalArgumentException(
          "%s: the order cannot be checked, as Hive promises one only for a query whose outermost level has ORDER BY. Add ORDER BY, or use hasRows."
              .formatted(name()));
    }
    Optional<Difference> found =
        new Expectation(expected, inOrder, tolerance, anyOrderIn)
            .difference(name(), actual.columns(), actual.rows());
    if (found.isPresent()) {
      Difference difference = found.get();
      throw failureWithActualExpected(
          difference.actual(), difference.expected(), "%s", difference.message());
    }
    return myself;
  }

  private TableAssert hasSchema(List<?> actualColumns, List<?> expectedColumns) {
    List<String> found = lowerCase(actualColumns);
    List<String> expected = lowerCase(expectedColumns);
    if (!found.equals(expected)) {
      throw failureWithActualExpected(
          String.join("\n", found),
          String.join("\n", expected),
          "%s: the columns differ\n  actual:   %s\n  expected: %s",
          name(),
          Names.list(found),
          Names.list(expected));
    }
    return myself;
  }

  private String approvedText() {
    requireResultSet();
    if (tolerance > 0) {
      throw new IllegalStateException(
          "An approved file is compared as text, with no tolerance; use round() in the query");
    }
    if (!anyOrderIn.isEmpty()) {
      throw new IllegalStateException(
          "An approved file is compared as text, in which order counts; use sort_array() in the query");
    }
    return ApprovedText.of(actual);
  }

  /** A statement such as INSERT has no rows whatever it did, so checking them proves nothing. */
  private void requireResultSet() {
    isNotNull();
    if (actual.columns().isEmpty()) {
      throw new IllegalArgumentException(
          "%s: the statement is not a query, so it has no rows to check. Check a SELECT from the table that it changed."
              .formatted(name()));
    }
  }

  private String name() {
    return actual.name().orElse("table");
  }

  private static List<String> lowerCase(List<?> columns) {
    return columns.stream().map(column -> column.toString().toLowerCase(Locale.ROOT)).toList();
  }
}
