package dev.skep.coverage.internal.measure;

import static java.util.stream.Collectors.joining;

import dev.skep.coverage.internal.measure.Counts.Count;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A query that returns, for each row at one point of a block, what the row does to some rules.
 *
 * @param with the CTEs that it needs, or ""
 * @param rows its clauses from {@code FROM} on
 * @param fewerRows the same with the block's filter, for when those are too many
 * @param allPairs for a join, the same without its condition. Then {@code rows} pairs only the rows
 *     that match, and the first item's columns tell the rows of the two sides apart
 * @param chain for a join, full joins of all relations up to it, whose rows also serve the earlier
 *     joins of its block; or null if their kinds do not allow that
 */
record Probe(
    String with,
    String rows,
    @Nullable String fewerRows,
    @Nullable String allPairs,
    @Nullable String chain,
    List<Probe.Item> items) {

  /**
   * Some of the query's columns, and how to count from their values how often each rule was met.
   *
   * @param needsAllRows whether rows that fail the filter or the join's condition may meet its
   *     rules
   */
  record Item(List<String> columns, Map<Rule, Count> counts, boolean needsAllRows) {}

  Probe with(List<Item> others) {
    return new Probe(with, rows, fewerRows, allPairs, chain, others);
  }

  String sql(String from, int limit) {
    List<String> columns = items.stream().flatMap(item -> item.columns.stream()).toList();
    String selected =
        IntStream.range(0, columns.size())
            .mapToObj(i -> columns.get(i) + " AS skep_c" + i)
            .collect(joining(",\n"));
    return "%sSELECT %s\n%s\nLIMIT %s".formatted(with, selected, from, limit);
  }
}
