package dev.skep.cli.suite;

import com.sun.management.OperatingSystemMXBean;
import dev.skep.cli.launch.Launcher;
import dev.skep.cli.options.UsageException;
import dev.skep.cli.worker.Job;
import dev.skep.cli.worker.JobResult;
import dev.skep.cli.worker.ThisJvm;
import dev.skep.cli.worker.WorkerPool;
import dev.skep.internal.hive.HiveVersion;
import java.io.Serializable;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Future;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options for worker processes, and a pool of them for each version of Hive. */
public final class HiveWorkers implements AutoCloseable {
  /** A worker's start takes about as long as this many of its first jobs. */
  private static final int JOBS_FOR_A_WORKER = 10;

  /** A worker uses a second core while it warms up, so workers with one each slow each other. */
  private static final int JOBS_FOR_A_WORKER_ON_ONE_CORE = 25;

  private static final long BYTES_FOR_A_WORKER = 1500L << 20;

  private static final Pattern NO_WORKER =
      Pattern.compile(" ((-j|--jobs)[ =]?0|-h|--help|-V|--version)( |$)");

  private static @Nullable WorkerPool startedEarly;

  @Option(
      names = {"-j", "--jobs"},
      paramLabel = "N",
      description =
          "Uses N worker processes, or none with 0. By default, as many as the cores, the memory"
              + " and the number of tests make worthwhile.")
  @Nullable Integer jobs;

  @Option(
      names = "--timeout",
      paramLabel = "SECONDS",
      description = "Fails a test that takes longer. By default 300; 0 for no limit.")
  int timeout = 300;

  private final Map<HiveVersion, WorkerPool> pools = new HashMap<>();

  /**
   * Starts the first worker while this JVM still parses the arguments and reads the tests, so that
   * a second JVM costs no time. A worker that is never used ends with this JVM.
   */
  public static void startEarly(List<String> arguments) {
    if (!NO_WORKER.matcher(String.join(" ", arguments)).find() && !ThisJvm.isDebugged()) {
      startedEarly = copiesOfThisJvm();
      startedEarly.startEarly();
    }
  }

  /** Refuses options that make no sense. */
  public void check() {
    if ((jobs != null && jobs < 0) || timeout < 0) {
      throw new UsageException("--jobs and --timeout take a number that is 0 or more.");
    }
  }

  /**
   * Sizes the pools for jobs that are about to come. Each version of Hive gets workers in
   * proportion to its jobs, and at least one.
   *
   * @param hives the version of each job; null for the default one
   */
  public void expect(List<? extends @Nullable HiveVersion> hives) {
    long workers = Math.min(hives.size(), jobs == null ? worthwhile(hives.size()) : jobs);
    Map<WorkerPool, Integer> counts = new HashMap<>();
    hives.forEach(hive -> counts.merge(pool(hive), 1, Integer::sum));
    counts.forEach((pool, count) -> pool.growTo((int) (workers * count / hives.size())));
  }

  /** Queues a job for a version of Hive, or for the default one with null. */
  public <R extends Serializable> Future<JobResult<R>> submit(
      @Nullable HiveVersion hive, Job<R> job) {
    return pool(hive).submit(job, timeout());
  }

  /** The limit for one test; zero for none. */
  public Duration timeout() {
    return Duration.ofSeconds(timeout);
  }

  /** Refuses a version on which no job could run, with a {@link UsageException}. */
  public void require(HiveVersion hive) {
    Launcher.requireAvailable(hive);
  }

  /**
   * The workers for a version of Hive, or for the default one with null. Without the launcher, all
   * jobs go to this JVM's Hive, which refuses a test that names another.
   */
  public synchronized WorkerPool pool(@Nullable HiveVersion named) {
    HiveVersion hive = named == null ? Launcher.defaultHive() : named;
    return pools.computeIfAbsent(Launcher.exists() ? hive : HiveVersion.installed(), this::newPool);
  }

  @Override
  public synchronized void close() {
    pools.values().forEach(WorkerPool::close);
    takeStartedEarly().ifPresent(WorkerPool::close);
  }

  private WorkerPool newPool(HiveVersion hive) {
    if (hive != HiveVersion.installed()) {
      return WorkerPool.of(() -> Launcher.command(hive, "worker"));
    }
    if (jobs == null ? ThisJvm.isDebugged() : jobs == 0) {
      return WorkerPool.inThisJvm();
    }
    return takeStartedEarly().orElseGet(HiveWorkers::copiesOfThisJvm);
  }

  private static Optional<WorkerPool> takeStartedEarly() {
    Optional<WorkerPool> pool = Optional.ofNullable(startedEarly);
    startedEarly = null;
    return pool;
  }

  private static WorkerPool copiesOfThisJvm() {
    return WorkerPool.of(() -> ThisJvm.copy(HiveWorker.class.getName()));
  }

  private static int worthwhile(int jobs) {
    if (jobs < 2 * JOBS_FOR_A_WORKER) {
      return 1;
    }
    long memory =
        ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class).getTotalMemorySize();
    return worthwhile(jobs, Runtime.getRuntime().availableProcessors(), memory);
  }

  static int worthwhile(int jobs, int cores, long memory) {
    int onTwoCoresEach = Math.min(cores / 2, jobs / JOBS_FOR_A_WORKER);
    int onOneCoreEach = Math.min(cores, jobs / JOBS_FOR_A_WORKER_ON_ONE_CORE);
    long fit = memory / BYTES_FOR_A_WORKER;
    return (int) Math.max(1, Math.min(fit, Math.max(onTwoCoresEach, onOneCoreEach)));
  }
}
