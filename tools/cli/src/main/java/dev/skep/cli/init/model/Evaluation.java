package dev.skep.cli.init.model;

import dev.skep.internal.sql.SqlNode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One run of the model: its tables so far, and what has happened to the rows. */
public final class Evaluation {

  /** Far more than a small test needs. A mutant that joins all rows with all others ends here. */
  private static final int MAX_ROWS_PER_STATEMENT = 5000;

  /** What can happen at a node of a query. */
  public enum Outcome {
    /** A row passes this part of a filter or join, or comes to this {@code SELECT}. */
    PASSES,
    /** A condition, or a part of one, is true. */
    TRUE,
    /** A row takes an arm of this {@code CASE}, {@code IF} or {@code COALESCE}. */
    ARM
  }

  /** Something that a row can do. {@code arm} is 0 unless the outcome is an arm. */
  public record Event(SqlNode node, Outcome outcome, int arm) {}

  /** A value that came from some slots has been compared with another. */
  public record Comparison(SqlNode node, Set<Slot> slots, @Nullable Object value, Object other) {}

  final Map<String, List<List<@Nullable Object>>> tables = new HashMap<>();
  final Map<String, Plan> views = new HashMap<>();
  final IdentityHashMap<Plan, List<List<@Nullable Object>>> namedQueries = new IdentityHashMap<>();
  final Set<Event> events = new HashSet<>();
  final List<Comparison> comparisons = new ArrayList<>();
  final boolean isTraced;
  private final boolean isReversed;
  private int rows;

  Evaluation(boolean isTraced, boolean isReversed) {
    this.isTraced = isTraced;
    this.isReversed = isReversed;
  }

  /** Takes over the tables and views of another run. */
  Evaluation after(Evaluation earlier) {
    tables.putAll(earlier.tables);
    views.putAll(earlier.views);
    return this;
  }

  void beginStatement() {
    rows = 0;
    namedQueries.clear();
  }

  void countRow() {
    if (++rows > MAX_ROWS_PER_STATEMENT) {
      throw new IllegalArgumentException("too many rows");
    }
  }

  void note(Event event) {
    if (isTraced) {
      events.add(event);
    }
  }

  List<List<@Nullable Object>> read(String table) {
    Plan view = views.get(table);
    return view != null
        ? view.rows().apply(Row.start(this, null))
        : inOrder(tables.getOrDefault(table, List.of()));
  }

  /** A run in reverse shows whether a result depends on the order of rows. */
  <T> List<T> inOrder(List<T> items) {
    List<T> ordered = new ArrayList<>(items);
    if (isReversed) {
      Collections.reverse(ordered);
    }
    return ordered;
  }
}
