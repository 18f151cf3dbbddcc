package dev.skep.internal.cluster;

import dev.skep.hadoop.internal.LocalHadoop;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.lang.reflect.UndeclaredThrowableException;
import java.security.PrivilegedExceptionAction;
import java.util.concurrent.Callable;
import org.apache.hadoop.security.UserGroupInformation;
import org.jspecify.annotations.Nullable;

/**
 * The user that Hive's driver acts as. The driver asks Hadoop for the thread's current one; its
 * {@code fromSubject} option needs no Hadoop, but fails from Java 23 on.
 *
 * @param user who has a Kerberos ticket, or null to leave the thread's user as it is
 */
record Caller(boolean mayUseKerberos, @Nullable UserGroupInformation user) {
  static final Caller PLAIN = new Caller(false, null);

  /** The driver switches all of Hadoop to Kerberos, which embedded tests must not inherit. */
  <T> T open(Callable<T> connect) throws Exception {
    if (!mayUseKerberos) {
      return connect.call();
    }
    synchronized (Caller.class) {
      boolean wasSecure = UserGroupInformation.isSecurityEnabled();
      try {
        return call(connect);
      } finally {
        if (!wasSecure && UserGroupInformation.isSecurityEnabled()) {
          LocalHadoop.resetLogin();
        }
      }
    }
  }

  /** Makes each call as this user, since over HTTP any request may need a ticket. */
  <T> T through(T target, Class<T> type) {
    if (user == null) {
      return target;
    }
    return type.cast(
        Proxy.newProxyInstance(
            Caller.class.getClassLoader(),
            new Class<?>[] {type},
            (proxy, method, arguments) -> {
              try {
                return call(() -> method.invoke(target, arguments));
              } catch (UndeclaredThrowableException e) {
                throw e.getCause() instanceof InvocationTargetException thrown
                    ? thrown.getTargetException()
                    : e;
              }
            }));
  }

  private <T> T call(Callable<T> work) throws Exception {
    return user == null ? work.call() : user.doAs((PrivilegedExceptionAction<T>) work::call);
  }
}
