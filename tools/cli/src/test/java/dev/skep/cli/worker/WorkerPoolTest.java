package dev.skep.cli.worker;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static org.assertj.core.api.Assertions.assertThat;

import dev.skep.cli.worker.JobResult.Done;
import dev.skep.cli.worker.JobResult.Lost;
import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Real worker processes, which start quickly as they have no Hive to start. */
@Timeout(120)
class WorkerPoolTest {
  private static final Job<Long> PID = () -> ProcessHandle.current().pid();

  private final WorkerPool pool = WorkerPool.of(WorkerPoolTest::smallWorker);

  public static final class PlainWorker {
    private PlainWorker() {}

    public static void main(String[] args) throws IOException {
      WorkerLoop.serve(() -> {});
    }
  }

  private static ProcessBuilder smallWorker() {
    ProcessBuilder worker = ThisJvm.copy(PlainWorker.class.getName());
    worker.command().addAll(worker.command().indexOf("-cp"), List.of("-Xms16m", "-Xmx64m"));
    return worker;
  }

  @AfterEach
  void close() {
    pool.close();
  }

  @Test
  void keepsAWorkerAndGivesEachJobItsOwnOutput() throws Exception {
    long pid = valueOf(PID);

    JobResult<String> chatty =
        run(
            () -> {
              System.out.println("é out");
              System.err.print("no line end");
              return "answer";
            });
    JobResult<Integer> flood =
        run(
            () -> {
              for (int i = 0; i < 5_000; i++) {
                System.out.print("x".repeat(1_000));
              }
              return 0;
            });

    assertThat(chatty).isEqualTo(new Done<>("answer", chatty.time(), "é out\nno line end\n"));
    assertThat(flood.output()).hasSizeLessThan(2_000_000).endsWith("is left out.)\n");
    assertThat(run(PID).output()).isEmpty();
    assertThat(valueOf(PID)).isEqualTo(pid).isNotEqualTo(ProcessHandle.current().pid());
  }

  @Test
  void saysWhyAJobWasLostAndReplacesItsWorker() throws Exception {
    long first = valueOf(PID);

    assertThat(causeOf(() -> exit(false))).contains("called System.exit", "WorkerPoolTest.exit");
    assertThat(causeOf(() -> exit(true))).isEqualTo("The worker process ended with exit code 0.");
    assertThat(causeOf(() -> new long[Integer.MAX_VALUE])).contains("ran out of memory");
    assertThat(valueOf(PID)).isNotEqualTo(first);
    assertThat(ProcessHandle.of(first)).isEmpty();
  }

  @Test
  void replacesAWorkerThatHasRunOutOfMemoryThoughItsJobWentOn() throws Exception {
    long damaged =
        valueOf(
            () -> {
              try {
                throw new AssertionError("There was room for " + new long[100][100_000].length);
              } catch (OutOfMemoryError e) {
                return PID.run();
              }
            });

    assertThat(valueOf(PID)).isNotEqualTo(damaged);
  }

  @Test
  void stopsAJobThatSpinsAndSaysWhere() throws Exception {
    JobResult<Integer> result = pool.submit(() -> spin(20), Duration.ofSeconds(2)).get();

    assertThat(result)
        .isInstanceOfSatisfying(
            Lost.class,
            lost -> {
              assertThat(lost.timedOut()).isTrue();
              assertThat(lost.cause()).contains("did not finish in 2 s", "WorkerPoolTest.spin");
            });
    assertThat(run(PID)).isInstanceOf(Done.class);
  }

  @Test
  void givesEveryJobTheReasonWhyNoWorkerStartsAndTriesOnce() throws Exception {
    AtomicInteger starts = new AtomicInteger();
    Supplier<ProcessBuilder> broken =
        () -> {
          starts.incrementAndGet();
          return ThisJvm.copy("NoSuchWorker");
        };

    try (WorkerPool refusing = WorkerPool.of(broken)) {
      for (int job = 0; job < 2; job++) {
        assertThat(refusing.submit(PID, Duration.ZERO).get())
            .isInstanceOfSatisfying(
                JobResult.Lost.class,
                lost -> assertThat(lost.cause()).contains("did not start", "NoSuchWorker"));
      }
    }
    assertThat(starts).hasValue(1);
  }

  @Test
  void runsJobsSideBySide(@TempDir Path folder) throws Exception {
    Path a = folder.resolve("a");
    Path b = folder.resolve("b");
    pool.growTo(2);

    Future<JobResult<Boolean>> first = pool.submit(() -> meet(a, b), Duration.ZERO);

    assertThat(valueOf(() -> meet(b, a))).isTrue();
    assertThat(first.get()).isInstanceOf(Done.class);
  }

  @Test
  void endsItsWorkersWhenClosed(@TempDir Path folder) throws Exception {
    Path begun = folder.resolve("begun");
    Path never = folder.resolve("never");
    long pid = valueOf(PID);
    List<Future<?>> jobs =
        List.of(
            pool.submit(() -> meet(begun, never), Duration.ZERO), pool.submit(PID, Duration.ZERO));
    meet(folder.resolve("waiting"), begun);

    pool.close();

    assertThat(ProcessHandle.of(pid)).isEmpty();
    assertThat(jobs.get(1)).isCancelled();
  }

  private <R extends Serializable> JobResult<R> run(Job<R> job) throws Exception {
    return pool.submit(job, Duration.ZERO).get();
  }

  private <R extends Serializable> R valueOf(Job<R> job) throws Exception {
    return ((Done<R>) run(job)).value();
  }

  private <R extends Serializable> String causeOf(Job<R> job) throws Exception {
    return ((Lost<R>) run(job)).cause();
  }

  private static int exit(boolean halt) {
    if (halt) {
      Runtime.getRuntime().halt(0);
    }
    System.exit(0);
    return 0;
  }

  private static int spin(int depth) {
    while (depth == 0 && !Thread.interrupted()) {
      Thread.onSpinWait();
    }
    return depth == 0 ? 0 : spin(depth - 1);
  }

  /** Makes one file, and waits for the other. */
  private static boolean meet(Path own, Path other) {
    try {
      Files.writeString(own, "", CREATE_NEW);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    while (!Files.exists(other)) {
      LockSupport.parkNanos(1_000_000);
    }
    return true;
  }
}
