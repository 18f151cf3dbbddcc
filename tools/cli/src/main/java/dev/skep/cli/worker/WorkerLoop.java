package dev.skep.cli.worker;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.ref.SoftReference;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;

/** The inside of a worker process. It runs the jobs on its input, and ends when that ends. */
public final class WorkerLoop {
  private static final int MAX_PRINTED_BYTES = 1 << 20;
  static final int STACK_BYTES = 8 << 20;

  private final PrintStream pipe = System.out;
  private final Thread reader = Thread.currentThread();
  private long printed;
  private boolean working;

  private WorkerLoop() {}

  /**
   * Takes over this JVM.
   *
   * @param prepare begins what the jobs will need, while the first is still on its way
   */
  public static void serve(Runnable prepare) throws IOException {
    WorkerLoop loop = new WorkerLoop();
    BufferedReader jobs = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    PrintStream limited = new PrintStream(loop.new LimitedOutput(), true, UTF_8);
    System.setIn(InputStream.nullInputStream());
    System.setOut(limited);
    System.setErr(limited);
    prepare.run();
    loop.read(jobs);
    System.exit(0);
  }

  /** Jobs get another thread, so that the end of the input is noticed while one of them hangs. */
  private void read(BufferedReader jobs) throws IOException {
    Runtime.getRuntime().addShutdownHook(new Thread(this::explainExit, "skep-exit-reason"));
    Executor thread =
        Executors.newSingleThreadExecutor(work -> new Thread(null, work, "skep-job", STACK_BYTES));
    send(Protocol.READY);
    for (String line = jobs.readLine(); line != null; line = jobs.readLine()) {
      String job = line;
      begin();
      thread.execute(() -> run(job));
    }
  }

  private void run(String job) {
    // Hive catches an OutOfMemoryError, but the JVM clears every soft reference before it throws
    // one.
    SoftReference<Object> whileMemoryLasts = new SoftReference<>(new Object());
    try {
      String result = Protocol.encode(((Job<?>) Protocol.decode(job)).run());
      if (whileMemoryLasts.get() == null) {
        send(Protocol.DAMAGED);
      }
      answer(Protocol.RESULT + result);
    } catch (Throwable thrown) {
      answer(Protocol.EXIT_REASON + Protocol.encode(ExitReason.of(thrown)));
    }
  }

  /** Holds the lock throughout, so that a job which ends meanwhile cannot answer first. */
  private synchronized void explainExit() {
    if (working) {
      String words = ExitReason.ofExitCall(reader).orElseGet(ExitReason::ofBusiestThread);
      answer(Protocol.EXIT_REASON + Protocol.encode(words));
    }
  }

  private synchronized void begin() {
    working = true;
    printed = 0;
  }

  private synchronized void answer(String line) {
    if (working) {
      working = false;
      send(line);
    }
  }

  private synchronized void send(String line) {
    pipe.print(line + "\n");
    pipe.flush();
  }

  /** Keeps what a job prints out of the middle of an answer, and within the pool's memory. */
  private final class LimitedOutput extends OutputStream {
    @Override
    public void write(int b) {
      write(new byte[] {(byte) b}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) {
      synchronized (WorkerLoop.this) {
        if (printed <= MAX_PRINTED_BYTES) {
          pipe.write(bytes, offset, length);
          pipe.flush();
          printed += length;
          if (printed > MAX_PRINTED_BYTES) {
            send("\n(The rest of the output is left out.)");
          }
        }
      }
    }
  }
}
