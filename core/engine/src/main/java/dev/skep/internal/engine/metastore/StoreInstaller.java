package dev.skep.internal.engine.metastore;

import dev.skep.internal.engine.adapter.HiveAdapter;
import dev.skep.internal.engine.adapter.MetastoreAdapter;
import java.lang.reflect.Method;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.metastore.IHMSHandler;
import org.apache.hadoop.hive.metastore.api.MetaException;

/** Gives each thread that calls the metastore a {@link DeferringStore}. */
public final class StoreInstaller {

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

  /** Gives this thread the store that a call of {@code method} on {@code handler} needs. */
  public static void prepare(IHMSHandler handler, Method method) throws MetaException {
    Configuration unused = withStore(handler.getConf());
    if (NEEDS_DERBY.matcher(method.getName()).matches()) {
      DeferringStore.moveToDatabase(METASTORE.threadStore().orElseThrow(), method.getName());
    }
  }
}
