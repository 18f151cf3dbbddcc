package dev.skep.internal.engine.metastore;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the metastore held at one moment. */
public final class MetastoreContents {
  /** Nothing, not even the default database. */
  public static final MetastoreContents NONE =
      new MetastoreContents(WritesByTable.NONE, false, null);

  final WritesByTable pendingWrites;
  final boolean inDatabase;
  final @Nullable Map<String, List<List<@Nullable Object>>> rows;

  /**
   * Takes the parts.
   *
   * @param pendingWrites what Derby had not been told
   * @param inDatabase whether Derby had taken over from the store in memory
   * @param rows Derby's rows by table, or null if it had not started
   */
  MetastoreContents(
      WritesByTable pendingWrites,
      boolean inDatabase,
      @Nullable Map<String, List<List<@Nullable Object>>> rows) {
    this.pendingWrites = pendingWrites;
    this.inDatabase = inDatabase;
    this.rows = rows;
  }

  /** Whether Hive has materialized views to load. */
  public boolean hasMaterializedViews() {
    return rows != null && !rows.getOrDefault("MV_CREATION_METADATA", List.of()).isEmpty();
  }
}
