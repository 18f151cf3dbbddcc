package dev.skep.internal.engine.metastore;

import dev.skep.internal.engine.adapter.HiveAdapter;
import dev.skep.internal.engine.adapter.MetastoreAdapter;
import java.lang.reflect.Method;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.metastore.IHMSHandler;
import org.jspecify.annotations.Nullable;

/** Gives each thread that calls the metastore a {@link DeferringStore}. */
public final class StoreInstaller {

  /** One call to Hive's metastore. */
  public interface Call {
    @Nullable Object make() throws Throwable;
  }

  /** Replication has these calls write properties of tables and databases with SQL of their own. */
  private static final Pattern BYPASSES_STORE = Pattern.compile("(commit|abort)_txns?|repl_.*");

  /** These calls, or the compactor that they set going, look for tables in Derby itself. */
  private static final Pattern NEEDS_DERBY = Pattern.compile("compact2?|repl_.*");

  private static final MetastoreAdapter METASTORE = HiveAdapter.installed().metastore();

  private StoreInstaller() {}

  /** Gives this thread a store unless it has one, and returns {@code conf}. */
  public static Configuration withStore(Configuration conf) {
    if (METASTORE.threadStore().isEmpty()) {
      METASTORE.setThreadStore(DeferringStore.create(conf));
    }
    return conf;
  }

  /** Makes a call of {@code method} on {@code handler}, with the store that the call needs. */
  public static @Nullable Object around(IHMSHandler handler, Method method, Call call)
      throws Throwable {
    Configuration unused = withStore(handler.getConf());
    if (NEEDS_DERBY.matcher(method.getName()).matches()) {
      DeferringStore.moveToDatabase(METASTORE.threadStore().orElseThrow(), method.getName());
    }
    try {
      return call.make();
    } finally {
      if (BYPASSES_STORE.matcher(method.getName()).matches()) {
        CachingStore.forget();
      }
    }
  }
}
