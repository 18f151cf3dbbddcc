package dev.skep.internal.engine;

import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;

/** The right to use the engine, which one test has at a time. Any thread may give it back. */
final class EngineLock {
  private record Holder(String name, Thread thread) {}

  private final Semaphore free = new Semaphore(1, true);
  private volatile @Nullable Holder holder;

  void take(String name) {
    Holder current = holder;
    if (current != null && current.thread().equals(Thread.currentThread())) {
      throw new IllegalStateException(
          "%s still holds the Hive engine, which serves one shell at a time. Use that shell, or close it before you open another."
              .formatted(current.name()));
    }
    try {
      free.acquire();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException(
          name + " was interrupted while it waited for the Hive engine", e);
    }
    holder = new Holder(name, Thread.currentThread());
  }

  void giveBack() {
    holder = null;
    free.release();
  }
}
