package dev.skep.internal.version;

import dev.skep.hadoop.internal.PrivateField;
import java.util.Map;
import org.apache.hadoop.hive.ql.metadata.Hive;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.metadata.HiveMaterializedViewsRegistry;
import org.apache.hadoop.hive.ql.metadata.Table;

/** The static registry from which Hive rewrites queries to read materialized views. */
public final class MaterializedViews {

  private MaterializedViews() {}

  /** Fills the registry from the metastore. */
  public static void load(Hive hive) throws HiveException {
    for (String database : hive.getAllDatabases()) {
      for (Table view : hive.getAllMaterializedViewObjects(database)) {
        HiveMaterializedViewsRegistry.get().createMaterializedView(hive.getConf(), view);
      }
    }
  }

  /** Empties the registry, which cannot be listed. */
  public static void forget() {
    PrivateField.read(HiveMaterializedViewsRegistry.get(), "materializedViews", Map.class).clear();
  }
}
