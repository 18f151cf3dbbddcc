package dev.skep.internal.engine.metastore;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The rows that the metastore's tables held at one moment. */
public final class MetastoreRows {
  private final Map<String, List<List<@Nullable Object>>> tables;

  MetastoreRows(Map<String, List<List<@Nullable Object>>> tables) {
    this.tables = Map.copyOf(tables);
  }

  List<List<@Nullable Object>> of(String table) {
    return tables.getOrDefault(table, List.of());
  }

  /** Whether Hive has materialized views to load from these rows. */
  public boolean hasMaterializedViews() {
    return !of("MV_CREATION_METADATA").isEmpty();
  }
}
