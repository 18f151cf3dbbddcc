package dev.skep.internal.engine.hive4;

import dev.skep.internal.engine.metastore.StoreInstaller;
import java.lang.reflect.Method;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.metastore.IHMSHandler;
import org.apache.hadoop.hive.metastore.RetryingHMSHandler;
import org.apache.hadoop.hive.metastore.api.MetaException;
import org.jspecify.annotations.Nullable;

/** Sends each call to the metastore through {@link StoreInstaller}. Hive creates it by name. */
public final class Hive4MetastoreProxy extends RetryingHMSHandler {

  public Hive4MetastoreProxy(Configuration conf, IHMSHandler handler, boolean local)
      throws MetaException {
    super(StoreInstaller.withStore(conf), handler, local);
  }

  @Override
  public @Nullable Object invoke(Object proxy, Method method, Object[] args) throws Throwable {
    StoreInstaller.prepare(baseHandler, method);
    return super.invoke(proxy, method, args);
  }
}
