package dev.skep.cli.init.model;

import dev.skep.cli.init.model.Outcome.Comparison;
import dev.skep.internal.sql.SqlNode;
import dev.skep.internal.sql.TableName;
import dev.skep.table.schema.ColumnType.Primitive;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;

/** One run of the model: its tables so far, and what has happened to the rows. */
class Run {

  /** Far more than a small test needs. A mutant that joins all rows with all others ends here. */
  private static final int MAX_ROWS_PER_STATEMENT = 8000;

  final Catalog catalog;
  final Map<String, Rows> tables = new HashMap<>();
  final Map<String, Supplier<Rows>> views = new HashMap<>();
  Map<String, Rows> ctes = Map.of();
  String database = "default";

  /** The conditions that have been true, and the clauses that a row has come to. */
  final Set<SqlNode> passed = new HashSet<>();

  final List<Comparison> comparisons = new ArrayList<>();

  /** A run in reverse shows whether a result depends on the order of rows. */
  boolean isReversed;

  private final Map<String, List<List<Value>>> given;
  private int rows;

  Run(Catalog catalog, Map<String, List<List<Value>>> given) {
    this.catalog = catalog;
    this.given = given;
  }

  /**
   * Runs a statement.
   *
   * @throws RuntimeException of any kind, if it fails or the model does not understand it
   */
  void execute(SqlNode statement, String currentDatabase) {
    rows = 0;
    ctes = Map.of();
    database = currentDatabase;
    new Writes(this).execute(statement);
  }

  /** The full name of the first table in a clause. */
  String tableIn(SqlNode clause) {
    return TableName.of(clause.find("TOK_TABNAME").get(0), database).toString();
  }

  /** The rows of a table or a view, for a query. */
  Rows read(String table) {
    return views.containsKey(table) ? views.get(table).get() : content(table);
  }

  Rows content(String table) {
    Rows content = tables.computeIfAbsent(table, this::given);
    return content.with(inOrder(content.values()));
  }

  Rows given(String table) {
    List<String> names = catalog.columns(table).stream().map(Slot::name).toList();
    return new Rows("", names, given.getOrDefault(table, List.of()));
  }

  <T> List<T> inOrder(List<T> items) {
    List<T> ordered = new ArrayList<>(items);
    if (isReversed) {
      Collections.reverse(ordered);
    }
    return ordered;
  }

  void countRow() {
    if (++rows > MAX_ROWS_PER_STATEMENT) {
      throw new IllegalArgumentException("too many rows");
    }
  }

  /** Whether this is a {@link Probe}, whose rows must come to every part of a statement. */
  boolean isProbe() {
    return false;
  }

  /** Is told the value of each expression. */
  void evaluated(SqlNode expression, Value value) {
    if (value.isTrue()) {
      passed.add(expression);
    }
  }

  /** Is told each call of a function, and returns its result. */
  Value called(String function, List<Value> arguments, Value result) {
    return result;
  }

  /** Decides on a row in a filter. The model hopes that the user's own functions let it pass. */
  boolean passes(SqlNode filter, Value value) {
    boolean passes = value.type() == Primitive.BOOLEAN ? value.isTrue() : value.content() != null;
    if (passes) {
      passed.add(filter);
    }
    return passes;
  }

  /** Is told the result of each query or statement, and returns it. */
  Rows produced(SqlNode query, Rows result) {
    return result;
  }
}
