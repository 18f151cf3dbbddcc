package dev.skep.internal.engine.workarounds;

import dev.skep.internal.engine.adapter.HiveAdapter;
import dev.skep.internal.engine.reflect.HivePrivates;
import dev.skep.internal.engine.speedups.PlannerHandlers;
import org.apache.hadoop.hive.ql.io.IOContextMap;

/**
 * Hive keeps objects of one session in static caches, under names that the next test may give to
 * other things: input formats with their settings, and in Hive 4 data connectors.
 */
public final class StaticCaches {

  private StaticCaches() {}

  public static void empty() {
    IOContextMap.clear();
    PlannerHandlers.forgetQueries();
    HivePrivates.forgetInputFormats();
    HiveAdapter.installed().metastore().forgetDataConnectors();
  }
}
