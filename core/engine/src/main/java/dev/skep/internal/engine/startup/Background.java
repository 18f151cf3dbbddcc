package dev.skep.internal.engine.startup;

import java.util.concurrent.Callable;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;

/** Runs work on daemon threads. */
public final class Background {

  private Background() {}

  public static <T> Future<T> start(String name, Callable<T> work) {
    FutureTask<T> task = new FutureTask<>(work);
    thread(name, task).start();
    return task;
  }

  /** A thread that does not keep the JVM alive. */
  public static Thread thread(String name, Runnable work) {
    Thread thread = new Thread(work, "skep-" + name);
    thread.setDaemon(true);
    return thread;
  }
}
