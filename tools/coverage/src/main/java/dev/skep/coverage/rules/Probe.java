package dev.skep.coverage.rules;

import dev.skep.coverage.rules.Counts.Count;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A query that returns, for each row at one point of a block, what the row does to some rules.
 *
 * @param with the CTEs that it needs, or ""
 * @param rows its clauses from {@code FROM} on
 * @param fewerRows the same with the block's filter, for when those are too many
 * @param allPairs for a join, the same without its condition. Then {@code rows} pairs only the rows
 *     that match, and the first item's columns tell the rows of the two sides apart
 * @param chain how it can share a query with the joins before it, or null if it cannot
 */
record Probe(
    String with,
    String rows,
    @Nullable String fewerRows,
    @Nullable String allPairs,
    @Nullable Chain chain,
    List<Probe.Item> items) {

  /**
   * Some of the query's columns, and how to count from their values how often each rule was met.
   *
   * @param needsAllRows whether rows that fail the filter or the join's condition may meet its
   *     rules
   */
  record Item(List<String> columns, Map<Rule, Count> counts, boolean needsAllRows) {}

  /**
   * Full joins of a block's first relations. Their rows take in those of each shorter chain.
   *
   * @param from the joins, as a {@code FROM}
   * @param isOwnRow the condition for those of the rows that the block's own joins give. It is null
   *     for the probe of a join, which looks at each distinct pair
   */
  record Chain(String from, @Nullable String isOwnRow) {}

  /** The same with only some items, and those with no rules, which the query needs. */
  Probe narrowedTo(Predicate<Item> wanted) {
    List<Item> kept =
        items.stream().filter(item -> item.counts.isEmpty() || wanted.test(item)).toList();
    return new Probe(with, rows, fewerRows, allPairs, chain, kept);
  }

  /** The items that measure rules. */
  List<Item> counting() {
    return items.stream().filter(item -> !item.counts.isEmpty()).toList();
  }

  /** The columns of its items, each once. */
  List<String> columns() {
    return items.stream().flatMap(item -> item.columns.stream()).distinct().toList();
  }
}
