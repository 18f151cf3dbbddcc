package dev.skep.coverage.rules;

import dev.skep.coverage.rules.Counts.Count;
import dev.skep.internal.sql.SqlNode;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Adds an item to a probe. Its columns are worked out only for the rows on which all its guards are
 * true. {@code about} is the user's expression that they repeat, if there is one.
 */
interface ProbeColumns {
  void add(
      @Nullable SqlNode about, List<String> guards, List<String> columns, Map<Rule, Count> counts);
}
