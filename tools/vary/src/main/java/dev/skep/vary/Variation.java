package dev.skep.vary;

import dev.skep.vary.plan.PlanHook;
import java.util.Map;

/** One condition that production may bring, and that must not change a right script's answer. */
public enum Variation {
  ORDER("the rows come in another order"),
  OPPOSITE_ORDER("the rows come in another order"),
  MAPPERS("the rows are spread over several mappers"),
  REDUCERS("the rows are spread over several reducers"),
  NO_VECTORIZATION(
      "Hive does not vectorize the plan", "hive.vectorized.execution.enabled", "false"),
  NO_MAP_JOINS("Hive uses no map join, as for large tables", "hive.auto.convert.join", "false"),
  NO_STATISTICS(
      "Hive reads the rows, and does not answer from statistics",
      "hive.compute.query.using.stats",
      "false"),
  NO_FETCH(
      "Hive runs a job for a simple query, as for a large table",
      "hive.fetch.task.conversion",
      "none"),
  NO_MERGED_SORTS("Hive does not merge one sort with the next", PlanHook.MERGES_SORTS, "false"),
  NO_EARLY_LIMIT("Hive does not drop rows before a sort", "hive.optimize.topnkey", "false");

  private final String condition;
  private final String key;
  private final String value;

  Variation(String condition) {
    this(condition, "", "");
  }

  Variation(String condition, String key, String value) {
    this.condition = condition;
    this.key = key;
    this.value = value;
  }

  /** The setting that changes the plan, or none if this variation changes the rows' way. */
  Map<String, String> planSettings() {
    return key.isEmpty() ? Map.of() : Map.of(key, value);
  }

  /** The words that follow "when" in a message. */
  String condition() {
    return condition;
  }
}
