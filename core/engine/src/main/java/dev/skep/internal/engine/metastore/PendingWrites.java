package dev.skep.internal.engine.metastore;

import static java.util.Objects.requireNonNull;

import dev.skep.internal.engine.adapter.HiveAdapter;
import dev.skep.internal.engine.metastore.memory.MemoryStore;
import dev.skep.internal.engine.metastore.memory.StoreCall;
import dev.skep.internal.settings.Setting;
import dev.skep.internal.settings.Speedup;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.metastore.RawStore;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * One test's changes to the metastore, for as long as Derby has not been told of them.
 *
 * <p>A {@link MemoryStore} answers until a call comes that it cannot be sure of. Then the same
 * writes are made on Hive's own store, in their order, and that serves the rest of the test.
 *
 * <p>A test that starts from a saved state makes the writes of one of its tables only when a call
 * first needs that table. So the test takes no longer beside ten thousand tables than beside ten.
 */
final class PendingWrites {
  private static volatile PendingWrites current = new PendingWrites(WritesByTable.NONE, false);

  private final List<StoreCall> committed;
  private final MemoryStore memory = new MemoryStore();
  private final Map<String, List<StoreCall>> inherited;

  /** The tables of the state that the test starts from, of which no store has been told yet. */
  private final Set<String> untouched;

  /** How many of the committed writes memory has been told of. */
  private int inMemory;

  private boolean inDatabase;

  private PendingWrites(WritesByTable start, boolean inDatabase) {
    this.committed = new ArrayList<>(start.general());
    this.inherited = start.byTable();
    this.untouched = new LinkedHashSet<>(inherited.keySet());
    this.inDatabase = inDatabase;
  }

  static PendingWrites current() {
    return current;
  }

  /** Starts from these writes, on top of what the database holds if it is to serve the test. */
  static void startFrom(WritesByTable writes, boolean inDatabase) {
    current = new PendingWrites(writes, inDatabase);
  }

  /** The writes that lead to the present state from what the database holds. */
  synchronized WritesByTable notInDatabase() {
    Map<String, List<StoreCall>> rest = new LinkedHashMap<>(inherited);
    rest.keySet().retainAll(untouched);
    return WritesByTable.of(inDatabase ? List.of() : committed, rest);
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
    committed.addAll(writesOf(touch(call)));
    for (; inMemory < committed.size(); inMemory++) {
      Object unused = memory.answer(committed.get(inMemory).copy(), conf);
    }
    return memory.answer(call, conf);
  }

  /** Returns the untouched tables that a call needs. The caller must make their writes. */
  synchronized List<String> touch(StoreCall call) {
    List<String> needed = new ArrayList<>(WritesByTable.neededBy(call, untouched));
    needed.addAll(WritesByTable.withSameConstraintNames(call, inherited));
    needed.removeIf(table -> !untouched.remove(table));
    return needed;
  }

  /** Takes back tables whose writes were made in a transaction that was rolled back. */
  synchronized void untouch(List<String> tables) {
    untouched.addAll(tables);
  }

  List<StoreCall> writesOf(List<String> tables) {
    return tables.stream().flatMap(name -> requireNonNull(inherited.get(name)).stream()).toList();
  }

  synchronized void commit(List<StoreCall> writes) {
    committed.addAll(writes);
    inMemory = committed.size();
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
