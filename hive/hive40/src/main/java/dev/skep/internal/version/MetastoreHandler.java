package dev.skep.internal.version;

import dev.skep.hadoop.internal.PrivateField;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.metastore.HMSHandler;
import org.apache.hadoop.hive.metastore.HMSHandlerContext;
import org.apache.hadoop.hive.metastore.HMSHandlerProxyFactory;
import org.apache.hadoop.hive.metastore.IHMSHandler;
import org.apache.hadoop.hive.metastore.RawStore;
import org.apache.hadoop.hive.metastore.RetryingHMSHandler;
import org.apache.hadoop.hive.metastore.api.MetaException;
import org.jspecify.annotations.Nullable;

/**
 * Receives each call to the embedded metastore. The setting {@code metastore.hmshandler.proxy}
 * names a subclass.
 */
public class MetastoreHandler extends RetryingHMSHandler {

  protected MetastoreHandler(Configuration conf, IHMSHandler handler, boolean local)
      throws MetaException {
    super(conf, handler, local);
  }

  /** A new embedded metastore. */
  public static IHMSHandler open(Configuration conf) throws MetaException {
    return HMSHandlerProxyFactory.getProxy(conf, new HMSHandler("skep", conf), true);
  }

  /** This thread's store. Hive opens its own if there is none. */
  public static RawStore store(Configuration conf) throws MetaException {
    return HMSHandler.getMSForConf(conf);
  }

  /** The store that the metastore has opened for this thread. */
  public static Optional<RawStore> threadStore() {
    return HMSHandlerContext.getRawStore();
  }

  public static void setThreadStore(@Nullable RawStore store) {
    HMSHandlerContext.setRawStore(store);
  }

  /** Makes the next metastore create the default database and roles, as the first one did. */
  public static void forgetSetUp() {
    new PrivateField<>(HMSHandler.class, "currentUrl", String.class).set(null, null);
  }
}
