package dev.skep.internal.cluster;

import dev.skep.hadoop.internal.LocalHadoop;
import dev.skep.internal.settings.Setting;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.lang.reflect.UndeclaredThrowableException;
import java.security.PrivilegedExceptionAction;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.thirdparty.com.google.common.util.concurrent.Uninterruptibles;
import org.apache.thrift.TException;
import org.jspecify.annotations.Nullable;

/**
 * Calls Hive's driver for one session, as the right user and with a time limit.
 *
 * <p>The driver asks Hadoop for the thread's current user. Its {@code fromSubject} option needs no
 * Hadoop, but fails from Java 23 on. The driver's own socket timeout differs between Hives and
 * transports, so each call runs on a thread that can be left behind instead.
 */
final class DriverCalls {
  private final boolean mayUseKerberos;
  private final @Nullable UserGroupInformation user;
  private final int seconds;
  private volatile boolean timedOut;

  /**
   * Prepares the calls.
   *
   * @param user who has a Kerberos ticket, if anyone
   * @param seconds how long to wait for an answer, or 0 for no limit
   */
  DriverCalls(boolean mayUseKerberos, @Nullable UserGroupInformation user, int seconds) {
    this.mayUseKerberos = mayUseKerberos;
    this.user = user;
    this.seconds = seconds;
  }

  /** Whether a call still waits for its answer. Every later call then fails at once. */
  boolean timedOut() {
    return timedOut;
  }

  /** The driver switches all of Hadoop to Kerberos, which embedded tests must not inherit. */
  <T> T open(Callable<T> connect) throws Exception {
    if (!mayUseKerberos) {
      return call(connect);
    }
    synchronized (DriverCalls.class) {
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

  /** Passes each call of a Thrift client through {@link #call}. */
  <T> T through(T client, Class<T> type) {
    return type.cast(
        Proxy.newProxyInstance(
            DriverCalls.class.getClassLoader(),
            new Class<?>[] {type},
            (proxy, method, arguments) -> call(() -> method.invoke(client, arguments))));
  }

  /** Over HTTP, any call may need the user's ticket. */
  <T> T call(Callable<T> work) throws Exception {
    if (!timedOut) {
      FutureTask<T> task =
          new FutureTask<>(
              user == null ? work : () -> user.doAs((PrivilegedExceptionAction<T>) work::call));
      inBackground(task);
      try {
        return Uninterruptibles.getUninterruptibly(
            task, seconds == 0 ? Integer.MAX_VALUE : seconds, TimeUnit.SECONDS);
      } catch (ExecutionException e) {
        throw unwrapped(e);
      } catch (TimeoutException e) {
        timedOut = true;
      }
    }
    throw new TException(
        "no answer came in %d s. If the server only needs more time, raise %s."
            .formatted(seconds, Setting.JDBC_TIMEOUT));
  }

  static void inBackground(Runnable work) {
    Thread thread = new Thread(work, "skep-driver");
    thread.setDaemon(true);
    thread.start();
  }

  private static Exception unwrapped(Exception failure) {
    boolean isWrapper =
        failure instanceof ExecutionException
            || failure instanceof UndeclaredThrowableException
            || failure instanceof InvocationTargetException;
    return isWrapper && failure.getCause() instanceof Exception cause ? unwrapped(cause) : failure;
  }
}
