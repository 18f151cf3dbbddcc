package dev.skep.internal.hive3;

import dev.skep.hadoop.internal.PrivateField;
import dev.skep.internal.engine.patch.ClassPatch;
import dev.skep.internal.settings.Speedup;
import java.util.List;
import java.util.concurrent.TimeUnit;
import javax.jdo.PersistenceManagerFactory;
import org.apache.hadoop.fs.CommonConfigurationKeysPublic;
import org.apache.hadoop.hive.metastore.ObjectStore;
import org.apache.hadoop.util.ShutdownHookManager;
import org.jspecify.annotations.Nullable;

/**
 * The two places in which Hive 3.1 parses Hadoop's XML files again and again, for a third of a
 * test's time.
 */
public final class RepeatedXml {

  static final List<ClassPatch> PATCHES =
      List.of(
          new ClassPatch("org.apache.hive.common.util.ShutdownHookManager")
              .redirect("addShutdownHook", "addShutdownHook", RepeatedXml.class)
              .forSpeedup(Speedup.UNREAD_XML),
          new ClassPatch("org.apache.hadoop.hive.metastore.ObjectStore")
              .redirect("unCacheDataNucleusClassLoaders", "getPMF", RepeatedXml.class)
              .forSpeedup(Speedup.UNREAD_XML));

  private RepeatedXml() {}

  /** Each statement adds a hook, and Hadoop would look up how long a hook may take. */
  public static void addShutdownHook(ShutdownHookManager hooks, Runnable hook, int priority) {
    hooks.addShutdownHook(
        hook,
        priority,
        CommonConfigurationKeysPublic.SERVICE_SHUTDOWN_TIMEOUT_DEFAULT,
        TimeUnit.SECONDS);
  }

  /** A closing session empties the caches of DataNucleus, and would try to start it for that. */
  public static @Nullable PersistenceManagerFactory getPMF() {
    return new PrivateField<>(ObjectStore.class, "pmf", PersistenceManagerFactory.class)
        .getOrNull(null);
  }
}
