package dev.skep.internal.engine.metastore;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.hadoop.hive.metastore.RawStore;

/**
 * The metastore opens a store for each thread that calls it. Hive's short-lived threads, such as
 * those that load dynamic partitions, never close theirs, and DataNucleus would keep them for ever.
 */
final class ThreadStores {
  private static final Map<Thread, RawStore> stores = new ConcurrentHashMap<>();

  private ThreadStores() {}

  /** Notes the store that this thread has opened. */
  static void note(RawStore store) {
    stores.put(Thread.currentThread(), store);
  }

  static void closeThoseOfEndedThreads() {
    stores.forEach(
        (thread, store) -> {
          if (!thread.isAlive()) {
            stores.remove(thread);
            store.shutdown();
          } else if (store.isActiveTransaction()) {
            // It was abandoned in the middle of a write, and holds locks in Derby.
            store.rollbackTransaction();
          }
        });
  }
}
