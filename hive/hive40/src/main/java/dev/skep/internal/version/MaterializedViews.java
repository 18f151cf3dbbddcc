package dev.skep.internal.version;

import dev.skep.hadoop.internal.PrivateField;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.hive.ql.metadata.Hive;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.metadata.HiveMaterializedViewsRegistry;
import org.apache.hadoop.hive.ql.metadata.MaterializedViewsCache;
import org.apache.hadoop.hive.ql.metadata.Table;

/** The static registry from which Hive rewrites queries to read materialized views. */
public final class MaterializedViews {

  private MaterializedViews() {}

  /** Fills the registry from the metastore. */
  public static void load(Hive hive) throws HiveException {
    for (Table view : hive.getAllMaterializedViewObjectsForRewriting()) {
      HiveMaterializedViewsRegistry.get().createMaterializedView(hive.getConf(), view);
    }
  }

  /** Empties the registry, which cannot be listed. */
  public static void forget() {
    MaterializedViewsCache cache =
        new PrivateField<>(
                HiveMaterializedViewsRegistry.class,
                "materializedViewsCache",
                MaterializedViewsCache.class)
            .get(HiveMaterializedViewsRegistry.get());
    for (String map : List.of("materializedViews", "sqlToMaterializedView")) {
      PrivateField.read(cache, map, Map.class).clear();
    }
  }
}
