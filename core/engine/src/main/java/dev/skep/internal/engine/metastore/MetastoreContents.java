package dev.skep.internal.engine.metastore;

import dev.skep.internal.engine.metastore.memory.StoreCall;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the metastore held at one moment. */
public final class MetastoreContents {
  /** Nothing, not even the default database. */
  public static final MetastoreContents NONE = new MetastoreContents(List.of(), null);

  final @Nullable List<StoreCall> pendingWrites;
  final @Nullable Map<String, List<List<@Nullable Object>>> rows;

  /**
   * Takes the parts.
   *
   * @param pendingWrites what Derby had not been told, or null if it held everything
   * @param rows Derby's rows by table, or null if it had not started
   */
  MetastoreContents(
      @Nullable List<StoreCall> pendingWrites,
      @Nullable Map<String, List<List<@Nullable Object>>> rows) {
    this.pendingWrites = pendingWrites;
    this.rows = rows;
  }

  /** Whether Hive has materialized views to load. */
  public boolean hasMaterializedViews() {
    return rows != null && !rows.getOrDefault("MV_CREATION_METADATA", List.of()).isEmpty();
  }
}
