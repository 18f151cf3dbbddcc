package dev.skep.internal.engine.metastore;

import dev.skep.internal.version.MetastoreHandler;
import java.lang.reflect.Method;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.metastore.IHMSHandler;
import org.apache.hadoop.hive.metastore.RawStore;
import org.apache.hadoop.hive.metastore.api.MetaException;
import org.jspecify.annotations.Nullable;

/** Puts a {@link RememberingStore} around the store that the metastore keeps for each thread. */
public final class RememberingHandler extends MetastoreHandler {
  /** Replication has these calls write properties of tables and databases with SQL of their own. */
  private static final Pattern BYPASSES_STORE = Pattern.compile("(commit|abort)_txns?|repl_.*");

  public RememberingHandler(Configuration conf, IHMSHandler handler, boolean local)
      throws MetaException {
    super(conf, handler, local);
  }

  @Override
  public @Nullable Object invoke(Object proxy, Method method, Object[] args) throws Throwable {
    RawStore store = threadStore().map(RememberingStore::around).orElse(null);
    setThreadStore(store);
    try {
      return super.invoke(proxy, method, args);
    } finally {
      ThreadStores.noteCurrent();
      // A store that the call opened has written unobserved.
      boolean unobserved = threadStore().orElse(null) != store;
      if (unobserved || BYPASSES_STORE.matcher(method.getName()).matches()) {
        RememberingStore.forget();
      }
    }
  }
}
