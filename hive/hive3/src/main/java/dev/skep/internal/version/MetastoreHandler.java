package dev.skep.internal.version;

import dev.skep.hadoop.internal.PrivateField;
import dev.skep.internal.version.patch.MetastoreHook;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.metastore.HiveMetaStore.HMSHandler;
import org.apache.hadoop.hive.metastore.IHMSHandler;
import org.apache.hadoop.hive.metastore.RawStore;
import org.apache.hadoop.hive.metastore.RetryingHMSHandler;
import org.apache.hadoop.hive.metastore.api.MetaException;
import org.jspecify.annotations.Nullable;

/**
 * Receives each call to the embedded metastore. The setting {@code metastore.hmshandler.proxy}
 * names a subclass.
 */
public class MetastoreHandler implements InvocationHandler {

  @SuppressWarnings("unchecked") // The field's declared type.
  private static final ThreadLocal<@Nullable RawStore> STORES =
      new PrivateField<>(HMSHandler.class, "threadLocalMS", ThreadLocal.class).get(null);

  private final InvocationHandler retrying;

  protected MetastoreHandler(Configuration conf, IHMSHandler handler, boolean local)
      throws MetaException {
    this.retrying = Proxy.getInvocationHandler(RetryingHMSHandler.getProxy(conf, handler, local));
  }

  /** A new embedded metastore. */
  public static IHMSHandler open(Configuration conf) throws MetaException {
    return MetastoreHook.getProxy(conf, new HMSHandler("skep", conf, false), true);
  }

  /** This thread's store. Hive opens its own if there is none. */
  public static RawStore store(Configuration conf) throws MetaException {
    return HMSHandler.getMSForConf(conf);
  }

  /** The store that the metastore has opened for this thread. */
  public static Optional<RawStore> threadStore() {
    return Optional.ofNullable(STORES.get());
  }

  public static void setThreadStore(@Nullable RawStore store) {
    STORES.set(store);
  }

  /** Makes the next metastore create the default database and roles, as the first one did. */
  public static void forgetSetUp() {
    new PrivateField<>(HMSHandler.class, "currentUrl", String.class).set(null, null);
  }

  @Override
  public @Nullable Object invoke(Object proxy, Method method, Object[] args) throws Throwable {
    return retrying.invoke(proxy, method, args);
  }
}
