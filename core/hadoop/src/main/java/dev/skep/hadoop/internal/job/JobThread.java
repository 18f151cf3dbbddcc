package dev.skep.hadoop.internal.job;

import java.io.Closeable;
import java.io.IOException;
import java.security.PrivilegedAction;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.io.IOUtils;
import org.apache.hadoop.security.UserGroupInformation;

/**
 * A thread for one task or committer, which finds no thread-local state of Hive's or Pig's, and
 * does not keep the JVM alive if it hangs.
 */
final class JobThread extends Thread {
  private final UserGroupInformation user = UserGroupInformation.getCurrentUser();
  private final Runnable work;
  private final List<Closeable> resources = new ArrayList<>();

  JobThread(String name, ClassLoader loader, Runnable work) throws IOException {
    super("skep-" + name);
    this.work = work;
    setDaemon(true);
    setContextClassLoader(loader);
  }

  /** Hadoop's tasks leave it to the end of their JVM to clean up after a failure. */
  static void closeAtEnd(Closeable resource) {
    if (Thread.currentThread() instanceof JobThread thread) {
      thread.resources.add(resource);
    }
  }

  @Override
  public void run() {
    user.doAs(
        (PrivilegedAction<Boolean>)
            () -> {
              work.run();
              resources.forEach(IOUtils::closeStream);
              return true;
            });
  }
}
