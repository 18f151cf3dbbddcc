package dev.skep.internal.startup;

import java.util.concurrent.Callable;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;

/** Runs start-up work on daemon threads. */
public final class Background {

  private Background() {}

  public static <T> Future<T> start(String name, Callable<T> work) {
    FutureTask<T> task = new FutureTask<>(work);
    Thread thread = new Thread(task, "skep-" + name);
    thread.setDaemon(true);
    thread.start();
    return task;
  }
}
