package dev.skep.coverage.internal.measure;

import dev.skep.coverage.internal.measure.Counts.Count;
import dev.skep.internal.sql.SqlNode;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Takes the columns of an item, which are worked out only where all its guards are true, and the
 * expression that they repeat, if any.
 */
interface Destination {
  void add(
      @Nullable SqlNode about, List<String> guards, List<String> columns, Map<Rule, Count> counts);
}
