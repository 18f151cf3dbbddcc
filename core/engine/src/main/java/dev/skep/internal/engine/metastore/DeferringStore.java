package dev.skep.internal.engine.metastore;

import static java.util.Objects.requireNonNull;

import dev.skep.internal.engine.adapter.HiveAdapter;
import dev.skep.internal.engine.adapter.MetastoreAdapter;
import dev.skep.internal.engine.metastore.memory.MemoryStore;
import dev.skep.internal.engine.metastore.memory.NeedsDatabase;
import dev.skep.internal.engine.metastore.memory.StoreCall;
import dev.skep.internal.settings.Setting;
import dev.skep.internal.settings.Speedup;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.metastore.RawStore;
import org.apache.hadoop.hive.metastore.api.MetaException;
import org.apache.hadoop.hive.metastore.conf.MetastoreConf;
import org.apache.hadoop.hive.metastore.conf.MetastoreConf.ConfVars;
import org.jspecify.annotations.Nullable;

/**
 * One thread's store. It keeps the test's changes among the {@link PendingWrites}, and opens Hive's
 * own store only when a call needs it.
 */
final class DeferringStore implements InvocationHandler {
  private Configuration conf;
  private @Nullable RawStore database;

  /** The writes of the transaction that this thread has open in memory. */
  private final List<StoreCall> uncommitted = new ArrayList<>();

  /** The saved state's tables that were written to Derby inside the transaction that is open. */
  private final List<String> touchedInTransaction = new ArrayList<>();

  /** Hive's transactions nest, and only the outermost one commits. */
  private int depth;

  /** The test's writes to which that transaction belongs. */
  private @Nullable PendingWrites joined;

  private DeferringStore(Configuration conf) {
    this.conf = conf;
  }

  static RawStore create(Configuration conf) {
    return (RawStore)
        Proxy.newProxyInstance(
            RawStore.class.getClassLoader(),
            new Class<?>[] {RawStore.class},
            new DeferringStore(conf));
  }

  /** Makes Derby serve the rest of the test, if {@code store} is one of these. */
  static void moveToDatabase(RawStore store, String reason) throws MetaException {
    if (Proxy.getInvocationHandler(store) instanceof DeferringStore deferring) {
      deferring.move(PendingWrites.current(), reason);
    }
  }

  @Override
  public @Nullable Object invoke(
      Object proxy, Method method, @Nullable Object @Nullable [] arguments) throws Throwable {
    StoreCall call = StoreCall.of(method, arguments);
    switch (call.name()) {
      case "getConf" -> {
        return conf;
      }
      case "setConf", "shutdown", "flushCache", "verifySchema" -> {
        if (call.name().equals("setConf")) {
          conf = (Configuration) requireNonNull(call.arguments().get(0));
        }
        return database == null ? null : call.on(database);
      }
      case "toString", "hashCode" -> {
        return method.invoke(this);
      }
      default -> {}
    }
    PendingWrites pending = PendingWrites.current();
    if (!pending.equals(joined)) {
      // A transaction that an earlier test left open ends with that test, as it does in Derby.
      joined = pending;
      uncommitted.clear();
      touchedInTransaction.clear();
      depth = 0;
    }
    synchronized (pending) {
      if (!pending.isInDatabase()) {
        String reason = Setting.SPEEDUPS_OFF.key();
        try {
          if (Speedup.MEMORY_METASTORE.isOnIn(conf::get)) {
            NeedsDatabase.unless(usesDirectSql(), "a store without direct SQL");
            return inMemory(call, pending);
          }
        } catch (RuntimeException e) {
          // That is NeedsDatabase, or a fault in Hive's code, which Hive's own store must report.
          reason = call.name() + ": " + e.getMessage();
        }
        move(pending, reason);
      }
    }
    return inDatabase(call, pending);
  }

  private @Nullable Object inDatabase(StoreCall call, PendingWrites pending) throws Throwable {
    for (; depth > 0; depth--) {
      database().openTransaction();
    }
    List<StoreCall> writes = List.copyOf(uncommitted);
    uncommitted.clear();
    PendingWrites.repeat(writes, database());
    List<String> needed = pending.touch(call);
    if (!needed.isEmpty()) {
      withDirectSql(() -> PendingWrites.repeat(pending.writesOf(needed), database()));
      if (database().isActiveTransaction()) {
        touchedInTransaction.addAll(needed);
      }
    }
    Object answer = null;
    try {
      HiveAdapter.installed().store().useDatabaseIds(call.name(), call.arguments(), database());
      answer = call.on(database());
      return answer;
    } finally {
      if (!touchedInTransaction.isEmpty() && !database().isActiveTransaction()) {
        if (!call.name().equals("commitTransaction") || !Boolean.TRUE.equals(answer)) {
          pending.untouch(touchedInTransaction);
        }
        touchedInTransaction.clear();
      }
    }
  }

  private @Nullable Object inMemory(StoreCall call, PendingWrites pending) throws Exception {
    switch (call.name()) {
      case "isActiveTransaction" -> {
        return depth > 0;
      }
      case "openTransaction" -> depth++;
      case "commitTransaction" -> {
        if (depth == 0) {
          return false;
        }
        depth--;
      }
      case "rollbackTransaction" -> {
        NeedsDatabase.unless(uncommitted.isEmpty(), "writes to undo");
        depth = 0;
      }
      default -> {
        Object answer = pending.answer(call, conf);
        if (MemoryStore.writes(call)) {
          uncommitted.add(call.copy());
          commitIfOutermost(pending);
        }
        return answer;
      }
    }
    commitIfOutermost(pending);
    return true;
  }

  private void move(PendingWrites pending, String reason) throws MetaException {
    withDirectSql(() -> pending.moveTo(database(), reason));
  }

  private interface Writes {
    void make() throws MetaException;
  }

  /** Memory takes writes only while direct SQL is on, and Hive needs it to repeat some of them. */
  private void withDirectSql(Writes writes) throws MetaException {
    // Hive's store ends the open transaction when it is given another configuration.
    if (usesDirectSql() || database().isActiveTransaction()) {
      writes.make();
      return;
    }
    // This name of the setting wins over the one that begins with "hive.".
    String key = ConfVars.TRY_DIRECT_SQL.getVarname();
    String chosen = conf.getRaw(key);
    conf.setBoolean(key, true);
    try {
      database().setConf(conf);
      writes.make();
    } finally {
      if (chosen == null) {
        conf.unset(key);
      } else {
        conf.set(key, chosen);
      }
    }
  }

  private boolean usesDirectSql() {
    return MetastoreConf.getBoolVar(conf, ConfVars.TRY_DIRECT_SQL);
  }

  private void commitIfOutermost(PendingWrites pending) {
    if (depth == 0) {
      pending.commit(uncommitted);
      uncommitted.clear();
    }
  }

  private RawStore database() throws MetaException {
    if (database == null) {
      database = openHiveStore();
      ThreadStores.note(database);
    }
    return database;
  }

  private RawStore openHiveStore() throws MetaException {
    MetastoreAdapter hive = HiveAdapter.installed().metastore();
    RawStore present = hive.threadStore().orElse(null);
    hive.setThreadStore(null);
    try {
      return hive.store(conf);
    } finally {
      hive.setThreadStore(present);
    }
  }
}
