package dev.skep.hadoop.internal;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/**
 * One test's right to run jobs and write files. It reaches file systems and jobs through {@link
 * #settings()}. Closing it kills its jobs, and every file system refuses a task that goes on
 * regardless.
 */
public final class Lease implements AutoCloseable {
  /** The setting that holds a lease's id. */
  public static final String ID = "skep.internal.lease";

  private static final AtomicLong IDS = new AtomicLong();
  private static final Map<String, Lease> OPEN = new ConcurrentHashMap<>();

  private final String id;
  private final @Nullable Path sandboxFolder;
  private final Set<Runnable> jobKillers = ConcurrentHashMap.newKeySet();
  private final AtomicReference<@Nullable Throwable> taskFailure = new AtomicReference<>();
  private final AtomicReference<@Nullable IOException> refusal = new AtomicReference<>();

  private volatile boolean closed;

  private Lease(String id, @Nullable Path sandboxFolder, boolean closed) {
    this.id = id;
    this.sandboxFolder = sandboxFolder;
    this.closed = closed;
  }

  /** Opens a lease. */
  public static Lease open() {
    return register(null);
  }

  /**
   * Opens a lease that also hears of writes refused under a configuration that has this sandbox
   * folder and no lease, such as that of a metastore which outlives the test.
   */
  public static Lease open(Path sandboxFolder) {
    return register(LocalHadoop.realFolder(sandboxFolder));
  }

  private static Lease register(@Nullable Path sandboxFolder) {
    Lease lease = new Lease(Long.toString(IDS.incrementAndGet()), sandboxFolder, false);
    OPEN.put(lease.id, lease);
    return lease;
  }

  /** Returns the lease that a configuration names, or one that never closes if it names none. */
  public static Lease of(Configuration conf) {
    String id = conf.get(ID, "");
    Lease lease = OPEN.get(id);
    return lease != null ? lease : new Lease(id, null, !id.isEmpty());
  }

  /** Returns the settings that put a configuration under this lease. */
  public Map<String, String> settings() {
    return Map.of(ID, id);
  }

  /** Returns the exception of the last task that failed, and forgets it. */
  public Optional<Throwable> takeTaskFailure() {
    return Optional.ofNullable(taskFailure.getAndSet(null));
  }

  /** Returns the last write that was refused, which Hive may have swallowed, and forgets it. */
  public Optional<IOException> takeRefusal() {
    return Optional.ofNullable(refusal.getAndSet(null));
  }

  /** Notes what a task threw. */
  public void recordTaskFailure(Throwable failure) {
    taskFailure.set(failure);
  }

  /** Notes a write that the file system of the given sandbox refused. */
  public void recordRefusal(IOException refused, Path sandbox) {
    refusal.set(refused);
    if (id.isEmpty()) {
      OPEN.values().stream()
          .filter(lease -> sandbox.equals(lease.sandboxFolder))
          .forEach(lease -> lease.refusal.set(refused));
    }
  }

  /** Runs {@code killer} when this lease closes, or now if it has. It may be run twice. */
  public void addJob(Runnable killer) {
    jobKillers.add(killer);
    if (closed) {
      killer.run();
    }
  }

  /** Forgets a job that has ended. */
  public void removeJob(Runnable killer) {
    jobKillers.remove(killer);
  }

  /** Tells whether the test that held this lease has ended. */
  public boolean isClosed() {
    return closed;
  }

  @Override
  public void close() {
    closed = true;
    OPEN.remove(id);
    jobKillers.forEach(Runnable::run);
  }
}
