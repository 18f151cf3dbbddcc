package dev.skep.internal.engine.workarounds;

import java.util.Map;

/**
 * On {@code mr}, Hive 4.0.1 fails a query that uses one CTE many times. To store such a CTE it
 * needs estimates that only the compiler for Tez makes, so storing is turned off.
 */
public final class SharedCtes {
  public static final Map<String, String> SETTINGS =
      Map.of("hive.optimize.cte.materialize.threshold", "-1");

  private SharedCtes() {}
}
