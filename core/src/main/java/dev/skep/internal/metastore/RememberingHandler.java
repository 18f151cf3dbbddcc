package dev.skep.internal.metastore;

import java.lang.reflect.Method;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.metastore.IHMSHandler;
import org.apache.hadoop.hive.metastore.RetryingHMSHandler;
import org.apache.hadoop.hive.metastore.api.MetaException;
import org.apache.thrift.TBase;
import org.jspecify.annotations.Nullable;

/**
 * Repeats the metastore's answer to a look-up for as long as nothing has been written to it. Hive
 * asks for the same table some ten times in one statement.
 */
public final class RememberingHandler extends RetryingHMSHandler {
  private static final Set<String> LOOK_UPS =
      Set.of(
          "get_table_req",
          "get_database_req",
          "get_table_statistics_req",
          "get_all_table_constraints");

  /**
   * Shared by all clients. It is replaced, not cleared, so that a slow reader fills the old one.
   */
  private static volatile Map<TBase<?, ?>, TBase<?, ?>> answers = new ConcurrentHashMap<>();

  public RememberingHandler(Configuration conf, IHMSHandler handler, boolean local)
      throws MetaException {
    super(conf, handler, local);
  }

  /** For writes that bypass the metastore. */
  static void forget() {
    answers = new ConcurrentHashMap<>();
  }

  @Override
  public @Nullable Object invoke(Object proxy, Method method, Object[] args) throws Throwable {
    if (LOOK_UPS.contains(method.getName())) {
      return lookUp(proxy, method, (TBase<?, ?>) args[0]);
    }
    try {
      return super.invoke(proxy, method, args);
    } finally {
      // The driver calls flushCache before each statement, and it writes nothing.
      if (!method.getName().startsWith("get") && !method.getName().equals("flushCache")) {
        forget();
      }
    }
  }

  private Object lookUp(Object proxy, Method method, TBase<?, ?> request) throws Throwable {
    Map<TBase<?, ?>, TBase<?, ?>> known = answers;
    TBase<?, ?> answer = known.get(request);
    if (answer == null) {
      TBase<?, ?> key = request.deepCopy();
      answer = (TBase<?, ?>) super.invoke(proxy, method, new Object[] {request});
      known.put(key, answer);
    }
    return answer.deepCopy();
  }
}
