package dev.skep.internal.hive3;

import dev.skep.internal.engine.adapter.MetastoreAdapter;
import dev.skep.internal.engine.metastore.StoreInstaller;
import dev.skep.internal.engine.patch.ClassPatch;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.metastore.IHMSHandler;
import org.apache.hadoop.hive.metastore.RetryingHMSHandler;
import org.apache.hadoop.hive.metastore.api.MetaException;

/**
 * Gives Hive 3.1 the setting with which Hive 4 lets another class receive each call to the
 * metastore. It is public because the patched class calls it.
 */
public final class MetastoreHook {

  static final ClassPatch PATCH =
      new ClassPatch("org.apache.hadoop.hive.metastore.HiveMetaStore")
          .redirect("newRetryingHMSHandler", "getProxy", MetastoreHook.class);

  private MetastoreHook() {}

  /** Hive calls this in place of {@link RetryingHMSHandler#getProxy}. */
  public static IHMSHandler getProxy(Configuration conf, IHMSHandler handler, boolean local)
      throws MetaException {
    if (!MetastoreHook.class.getName().equals(conf.get(MetastoreAdapter.PROXY_SETTING))) {
      return RetryingHMSHandler.getProxy(conf, handler, local);
    }
    InvocationHandler retrying =
        Proxy.getInvocationHandler(
            RetryingHMSHandler.getProxy(StoreInstaller.withStore(conf), handler, local));
    return (IHMSHandler)
        Proxy.newProxyInstance(
            IHMSHandler.class.getClassLoader(),
            new Class<?>[] {IHMSHandler.class},
            (proxy, method, args) -> {
              StoreInstaller.prepare(handler, method);
              return retrying.invoke(proxy, method, args);
            });
  }
}
