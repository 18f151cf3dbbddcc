package dev.skep.internal.engine.metastore;

import dev.skep.internal.version.MetastoreHandler;
import java.lang.reflect.Method;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.metastore.IHMSHandler;
import org.apache.hadoop.hive.metastore.api.MetaException;
import org.jspecify.annotations.Nullable;

/** Gives each thread that calls the metastore a {@link DeferringStore}. Hive creates it by name. */
public final class StoreInstaller extends MetastoreHandler {
  /** Replication has these calls write properties of tables and databases with SQL of their own. */
  private static final Pattern BYPASSES_STORE = Pattern.compile("(commit|abort)_txns?|repl_.*");

  /** These calls, or the compactor that they set going, look for tables in Derby itself. */
  private static final Pattern NEEDS_DERBY = Pattern.compile("compact2?|repl_.*");

  private final IHMSHandler handler;

  public StoreInstaller(Configuration conf, IHMSHandler handler, boolean local)
      throws MetaException {
    super(withStore(conf), handler, local);
    this.handler = handler;
  }

  private static Configuration withStore(Configuration conf) {
    if (threadStore().isEmpty()) {
      setThreadStore(DeferringStore.create(conf));
    }
    return conf;
  }

  @Override
  public @Nullable Object invoke(Object proxy, Method method, Object[] args) throws Throwable {
    // Hive 4 makes its first call from the constructor, before the field is set.
    if (handler != null) {
      Configuration unused = withStore(handler.getConf());
      if (NEEDS_DERBY.matcher(method.getName()).matches()) {
        DeferringStore.moveToDatabase(threadStore().orElseThrow(), method.getName());
      }
    }
    try {
      return super.invoke(proxy, method, args);
    } finally {
      if (BYPASSES_STORE.matcher(method.getName()).matches()) {
        CachingStore.forget();
      }
    }
  }
}
