package dev.skep.internal.engine.reflect;

import static java.util.Objects.requireNonNullElse;

import dev.skep.hadoop.internal.PrivateField;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.metastore.HMSHandler;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.ql.IDriver;
import org.apache.hadoop.hive.ql.exec.SerializationUtilities;
import org.apache.hadoop.hive.ql.metadata.HiveMaterializedViewsRegistry;
import org.apache.hadoop.hive.ql.metadata.MaterializedViewsCache;
import org.apache.hadoop.hive.ql.session.SessionState;
import org.apache.hadoop.hive.ql.session.SessionState.LogHelper;
import org.apache.hadoop.hive.ql.util.DependencyResolver;
import org.apache.hive.com.esotericsoftware.kryo.util.Pool;
import org.apache.hive.service.cli.operation.SQLOperation;
import org.slf4j.LoggerFactory;

/** What Skep needs from Hive and Hive does not offer. */
public final class HivePrivates {
  private static final PrivateField<IDriver> DRIVER =
      new PrivateField<>(SQLOperation.class, "driver", IDriver.class);
  private static final PrivateField<Path> SHARED_SCRATCH =
      new PrivateField<>(SessionState.class, "hdfsSessionPath", Path.class);
  private static final PrivateField<Path> LOCAL_SCRATCH =
      new PrivateField<>(SessionState.class, "localSessionPath", Path.class);
  private static final PrivateField<Path> TEMPORARY_TABLES =
      new PrivateField<>(SessionState.class, "hdfsTmpTableSpace", Path.class);

  private HivePrivates() {}

  /** The columns of a result. HiveServer2's own schema drops what is inside nested types. */
  public static List<FieldSchema> resultColumns(SQLOperation operation) {
    return requireNonNullElse(DRIVER.get(operation).getSchema().getFieldSchemas(), List.of());
  }

  /**
   * Makes the next metastore client create the default database and roles, as the first one did.
   */
  public static void forgetMetastoreSetUp() {
    new PrivateField<>(HMSHandler.class, "currentUrl", String.class).set(null, null);
  }

  /**
   * Stops each new session from printing that it found an {@code ivysettings.xml}, such as Pig's.
   * It does so before it is the current session, whose silence would count.
   */
  public static void silenceDependencyResolver() {
    new PrivateField<>(DependencyResolver.class, "_console", LogHelper.class)
        .set(null, new LogHelper(LoggerFactory.getLogger(DependencyResolver.class), true));
  }

  /** Empties the registry from which Hive rewrites queries. It is static, and cannot be listed. */
  public static void forgetMaterializedViews() {
    MaterializedViewsCache cache =
        new PrivateField<>(
                HiveMaterializedViewsRegistry.class,
                "materializedViewsCache",
                MaterializedViewsCache.class)
            .get(HiveMaterializedViewsRegistry.get());
    for (String map : List.of("materializedViews", "sqlToMaterializedView")) {
      new PrivateField<>(MaterializedViewsCache.class, map, Map.class).get(cache).clear();
    }
  }

  /**
   * Hive names a session's shared scratch folder after the user, and escapes that name twice, so
   * jobs lose their files if it has a space. The session's local scratch folder serves as well.
   */
  public static void fixScratchPath(SessionState session) {
    if (SHARED_SCRATCH.get(session).toString().contains("%")) {
      SHARED_SCRATCH.set(session, LOCAL_SCRATCH.get(session));
      TEMPORARY_TABLES.set(session, new Path(LOCAL_SCRATCH.get(session), "_tmp_space.db"));
    }
  }

  /** Drops the pooled plan serializers, which remember classes by name, from added jars too. */
  public static void forgetSerializedClasses() {
    new PrivateField<>(SerializationUtilities.class, "kryoPool", Pool.class).get(null).clear();
  }
}
