package dev.skep.cli.worker;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Serializable;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.LinkedBlockingQueue;
import org.jspecify.annotations.Nullable;

/** One worker, as its pool sees it. */
final class WorkerProcess {
  /** A start may include the download and the build of a Hive, and its class-data archive. */
  private static final int START_SECONDS = 1800;

  /** How long a worker gets to say where it is and delete its files, before it is killed. */
  private static final int EXIT_SECONDS = 5;

  private static final String END_OF_OUTPUT = "";

  private final Process process;

  private final CountDownLatch started = new CountDownLatch(1);
  private final BlockingQueue<String> answers = new LinkedBlockingQueue<>();
  private final StringBuilder output = new StringBuilder();
  private volatile boolean ready;
  private volatile boolean damaged;
  private volatile String lastStartUpLine = "";

  /** Starts the process, and does not wait for it. */
  WorkerProcess(ProcessBuilder command) throws IOException {
    this.process = command.redirectErrorStream(true).start();

    Thread reader = new Thread(this::readOutput, "skep-worker-output");
    reader.setDaemon(true);
    reader.start();
  }

  boolean isAlive() {
    return process.isAlive();
  }

  /** Whether it has run out of memory, after which a class or a thread of it may be broken. */
  boolean isDamaged() {
    return damaged;
  }

  /** Waits for the start. If that fails, it ends the process and returns the reason. */
  Optional<String> awaitStart() throws InterruptedException {
    if (started.await(START_SECONDS, SECONDS) && ready) {
      return Optional.empty();
    }
    stop();
    return Optional.of(("The worker process did not start. " + lastStartUpLine).strip());
  }

  /** Runs a job. If the result is {@link JobResult.Lost}, the worker has ended. */
  @SuppressWarnings("unchecked") // The worker answers with what the job has returned.
  <R extends Serializable> JobResult<R> run(Job<R> job, Duration limit)
      throws InterruptedException {
    String request = Protocol.encode(job);
    long start = System.nanoTime();
    send(request);
    String answer = answers.poll(limit.isZero() ? Long.MAX_VALUE : limit.toNanos(), NANOSECONDS);
    Duration time = Duration.ofNanos(System.nanoTime() - start);
    if (answer != null && answer.startsWith(Protocol.RESULT)) {
      R value = (R) Protocol.decode(answer.substring(Protocol.RESULT.length()));
      return new JobResult.Done<>(value, time, takeOutput());
    }
    stop();
    String cause;
    if (answer == null) {
      cause =
          "It did not finish in %s s. If it only needs more time, raise --timeout. %s"
              .formatted(limit.toSeconds(), exitReason(answers.poll(1, SECONDS)));
    } else {
      cause = exitReason(answer);
      // A signal from outside makes the worker say where it was, and nothing of why.
      if (cause.isEmpty() || process.exitValue() > 128) {
        cause =
            "The worker process ended with exit code %s. %s".formatted(process.exitValue(), cause);
      }
    }
    return new JobResult.Lost<>(cause.strip(), answer == null, time, takeOutput());
  }

  /** Asks the worker to end. */
  void closeInput() {
    try {
      process.getOutputStream().close();
    } catch (IOException ignored) {
      // It has ended already.
    }
  }

  /** Ends the worker, with any program that a job has left running. */
  void stop() throws InterruptedException {
    List<ProcessHandle> programs = process.descendants().toList();
    closeInput();
    awaitExit();
    programs.forEach(ProcessHandle::destroyForcibly);
  }

  void awaitExit() throws InterruptedException {
    if (!process.waitFor(EXIT_SECONDS, SECONDS)) {
      // Unlike the process's own method, this leaves its output open.
      process.toHandle().destroyForcibly();
      process.waitFor();
    }
  }

  private void send(String request) {
    try {
      OutputStream input = process.getOutputStream();
      input.write((request + "\n").getBytes(UTF_8));
      input.flush();
    } catch (IOException ignored) {
      // It has died, and the end of its output will tell.
    }
  }

  private static String exitReason(@Nullable String answer) {
    return answer != null && answer.startsWith(Protocol.EXIT_REASON)
        ? (String) Protocol.decode(answer.substring(Protocol.EXIT_REASON.length()))
        : "";
  }

  private void readOutput() {
    try (BufferedReader lines = process.inputReader(UTF_8)) {
      for (String line = lines.readLine(); line != null; line = lines.readLine()) {
        dispatch(line);
      }
    } catch (IOException e) {
      print("Cannot read the worker's output: " + e);
    } finally {
      answers.add(END_OF_OUTPUT);
      started.countDown();
    }
  }

  /**
   * Tells answers from printed text. A job may leave a line unfinished, so a mark can be anywhere.
   */
  private void dispatch(String line) {
    for (String mark :
        List.of(Protocol.RESULT, Protocol.EXIT_REASON, Protocol.READY, Protocol.DAMAGED)) {
      int at = line.indexOf(mark);
      if (at > 0) {
        print(line.substring(0, at));
      }
      if (at >= 0) {
        if (mark.equals(Protocol.READY)) {
          ready = true;
          started.countDown();
        } else if (mark.equals(Protocol.DAMAGED)) {
          damaged = true;
        } else {
          answers.add(line.substring(at));
        }
        return;
      }
    }
    print(line);
  }

  private synchronized void print(String line) {
    if (started.getCount() > 0) {
      lastStartUpLine = line;
      System.err.println(line);
    } else {
      output.append(line).append('\n');
    }
  }

  private synchronized String takeOutput() {
    String text = output.toString();
    output.setLength(0);
    return text;
  }
}
