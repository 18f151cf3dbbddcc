package dev.skep.internal.engine.metastore;

import dev.skep.internal.engine.adapter.HiveAdapter;
import dev.skep.internal.engine.metastore.memory.MemoryStore;
import dev.skep.internal.engine.metastore.memory.StoreCall;
import dev.skep.internal.settings.Setting;
import dev.skep.internal.settings.Speedup;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.metastore.RawStore;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * One test's changes to the metastore, for as long as Derby has not been told of them.
 *
 * <p>A {@link MemoryStore} answers until a call comes that it cannot be sure of. Then the same
 * writes are made on Hive's own store, in their order, and that serves the rest of the test.
 */
final class PendingWrites {
  private static volatile PendingWrites current = new PendingWrites(List.of());

  private final List<StoreCall> committed;
  private final MemoryStore memory = new MemoryStore();

  /** How many of the writes that the test starts from are yet to be made in memory. */
  private int inherited;

  private boolean inDatabase;

  private PendingWrites(List<StoreCall> committed) {
    this.committed = new ArrayList<>(committed);
    this.inherited = committed.size();
  }

  static PendingWrites current() {
    return current;
  }

  /** Starts from these writes on an empty database, or for null from what the database holds. */
  static void startFrom(@Nullable List<StoreCall> writes) {
    PendingWrites next = new PendingWrites(Objects.requireNonNullElse(writes, List.of()));
    next.inDatabase = writes == null;
    current = next;
  }

  /** The writes that lead to the present state, or null if the database holds that. */
  synchronized @Nullable List<StoreCall> committed() {
    return inDatabase ? null : List.copyOf(committed);
  }

  synchronized boolean isInDatabase() {
    return inDatabase;
  }

  /**
   * Answers from memory.
   *
   * @throws NeedsDatabase if {@link #moveTo} must come first
   */
  synchronized @Nullable Object answer(StoreCall call, Configuration conf) throws Exception {
    for (StoreCall write : committed.subList(0, inherited)) {
      Object unused = memory.answer(write, conf);
    }
    inherited = 0;
    return memory.answer(call, conf);
  }

  synchronized void commit(List<StoreCall> writes) {
    committed.addAll(writes);
  }

  /** Makes the committed writes on Hive's store, unless that has been done. */
  synchronized void moveTo(RawStore database, String reason) {
    if (!inDatabase) {
      LoggerFactory.getLogger(PendingWrites.class)
          .info("The metastore moves to Derby for {}", reason);
      inDatabase = true;
      repeat(committed, database);
    }
  }

  /** Makes writes on Hive's store that memory has accepted. */
  static void repeat(List<StoreCall> writes, RawStore database) {
    for (StoreCall write : writes) {
      try {
        StoreCall copy = write.copy();
        HiveAdapter.installed().store().useDatabaseIds(copy.name(), copy.arguments(), database);
        Object unused = copy.on(database);
      } catch (Throwable e) {
        // Not an exception, which Hive would swallow in places and go on with half of the tables.
        throw new AssertionError(
            "Derby refuses a change (%s) that Skep had accepted. Set %s=%s to see Hive's own error."
                .formatted(write.name(), Setting.SPEEDUPS_OFF, Speedup.MEMORY_METASTORE),
            e);
      }
    }
  }
}
