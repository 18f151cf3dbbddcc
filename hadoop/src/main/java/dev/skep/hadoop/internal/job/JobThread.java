package dev.skep.hadoop.internal.job;

import java.io.IOException;
import java.security.PrivilegedAction;
import org.apache.hadoop.security.UserGroupInformation;

/**
 * A thread for one task or committer, which finds no thread-local state of Hive's or Pig's, and
 * does not keep the JVM alive if it hangs.
 */
final class JobThread extends Thread {
  private final UserGroupInformation user = UserGroupInformation.getCurrentUser();
  private final Runnable work;

  JobThread(String name, ClassLoader loader, Runnable work) throws IOException {
    super("skep-" + name);
    this.work = work;
    setDaemon(true);
    setContextClassLoader(loader);
  }

  @Override
  public void run() {
    user.doAs(
        (PrivilegedAction<Boolean>)
            () -> {
              work.run();
              return true;
            });
  }
}
