package dev.skep.internal.version.patch;

import dev.skep.internal.engine.patch.ClassPatch;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.metastore.IHMSHandler;
import org.apache.hadoop.hive.metastore.RetryingHMSHandler;
import org.apache.hadoop.hive.metastore.api.MetaException;

/**
 * Gives Hive 3.1 the setting {@code metastore.hmshandler.proxy}, with which Hive 4 lets a class of
 * the user's receive each call to the metastore.
 */
public final class MetastoreHook {

  static final ClassPatch PATCH =
      new ClassPatch("org.apache.hadoop.hive.metastore.HiveMetaStore")
          .redirect("newRetryingHMSHandler", "getProxy", MetastoreHook.class);

  private MetastoreHook() {}

  /** Hive calls this in place of {@link RetryingHMSHandler#getProxy}. */
  public static IHMSHandler getProxy(Configuration conf, IHMSHandler handler, boolean local)
      throws MetaException {
    Class<? extends InvocationHandler> type =
        conf.getClass("metastore.hmshandler.proxy", null, InvocationHandler.class);
    if (type == null || type == RetryingHMSHandler.class) {
      return RetryingHMSHandler.getProxy(conf, handler, local);
    }
    try {
      InvocationHandler calls =
          type.getConstructor(Configuration.class, IHMSHandler.class, boolean.class)
              .newInstance(conf, handler, local);
      return (IHMSHandler)
          Proxy.newProxyInstance(
              IHMSHandler.class.getClassLoader(), new Class<?>[] {IHMSHandler.class}, calls);
    } catch (ReflectiveOperationException e) {
      if (e.getCause() instanceof MetaException failure) {
        throw failure;
      }
      throw new IllegalStateException("Cannot create " + type.getName(), e);
    }
  }
}
