package dev.skep.pig.internal.engine;

import com.google.common.base.Throwables;
import dev.skep.pig.internal.patch.AvroRelinker;
import dev.skep.pig.internal.patch.MacroFiles;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import org.apache.pig.JVMReuseImpl;
import org.apache.pig.data.SchemaTupleBackend;
import org.apache.pig.data.SchemaTupleFrontend;
import org.apache.pig.impl.PigContext;
import org.joda.time.DateTimeZone;

/**
 * Keeps one use of Pig from the next. Pig holds a script's state in thread locals, so each use gets
 * a thread; it holds the rest in static fields, so uses take turns and the fields are reset.
 */
final class PigIsolation {
  private static final Lock ONE_USE_AT_A_TIME = new ReentrantLock(true);

  private PigIsolation() {}

  /** Calls Pig. If the caller is interrupted, {@code abandon} must make that call harmless. */
  static <T> T call(Callable<T> pig, Runnable abandon) throws IOException {
    try {
      ONE_USE_AT_A_TIME.lockInterruptibly();
      try {
        return withOwnStatics(pig);
      } finally {
        abandon.run();
        ONE_USE_AT_A_TIME.unlock();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("Interrupted while waiting for Pig");
    } catch (ExecutionException e) {
      Throwable cause = Objects.requireNonNullElse(e.getCause(), e);
      // The trace of Pig's thread does not show which line of the test was running.
      cause.setStackTrace(new Throwable().getStackTrace());
      Throwables.propagateIfPossible(cause, IOException.class);
      throw new IOException(cause);
    }
  }

  private static <T> T withOwnStatics(Callable<T> pig)
      throws IOException, InterruptedException, ExecutionException {
    ClassLoader otherJars = PigContext.getClassLoader();
    DateTimeZone zone = DateTimeZone.getDefault();
    ClassLoader testClasses =
        Objects.requireNonNullElse(Thread.currentThread().getContextClassLoader(), otherJars);
    // Pig wraps this in a new loader, to which REGISTER adds.
    PigContext.setClassLoader(new AvroRelinker(testClasses));
    try (URLClassLoader jars = (URLClassLoader) PigContext.getClassLoader()) {
      return onOwnThread(pig, jars);
    } finally {
      PigContext.setClassLoader(otherJars);
      DateTimeZone.setDefault(zone);
    }
  }

  private static <T> T onOwnThread(Callable<T> pig, ClassLoader jars)
      throws InterruptedException, ExecutionException {
    // Tests set these on their own thread, with PigContext.initializeImportList.
    ArrayList<String> imports = new ArrayList<>(PigContext.getPackageImportList());
    FutureTask<T> task =
        new FutureTask<>(
            () -> {
              new JVMReuseImpl().cleanupStaticData();
              SchemaTupleFrontend.reset();
              SchemaTupleBackend.reset();
              MacroFiles.forget();
              PigContext.setPackageImportList(imports);
              return pig.call();
            });
    Thread thread = new Thread(task, "skep-pig");
    thread.setDaemon(true);
    thread.setContextClassLoader(jars);
    thread.start();
    try {
      thread.join();
      return task.get();
    } finally {
      task.cancel(true);
    }
  }
}
