package dev.skep.cli.worker;

import static java.util.stream.Collectors.joining;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Says why a JVM ends before its work is done. */
public final class ExitReason {
  private static final int FRAMES = 8;

  /** A thread with fewer frames than this only waits for work, or for input. */
  private static final int FRAMES_OF_WORK = 16;

  private ExitReason() {}

  /** For a shutdown hook: where a thread other than {@code allowed} has called System.exit. */
  public static Optional<String> ofExitCall(Thread allowed) {
    return Thread.getAllStackTraces().entrySet().stream()
        .filter(thread -> !thread.getKey().equals(allowed))
        .map(thread -> Stream.of(thread.getValue()).dropWhile(frame -> !isExit(frame)).toList())
        .filter(frames -> !frames.isEmpty())
        .findFirst()
        .map(frames -> "The code under test called System.exit" + list(frames));
  }

  /** Where the JVM is working: the deepest of the running threads, or else of those that wait. */
  static String ofBusiestThread() {
    return Thread.getAllStackTraces().entrySet().stream()
        .filter(thread -> thread.getValue().length >= FRAMES_OF_WORK)
        .max(Comparator.comparing(ExitReason::isRunning).thenComparing(it -> it.getValue().length))
        .map(thread -> "It was last" + list(List.of(thread.getValue())))
        .orElse("");
  }

  static String of(Throwable thrown) {
    if (thrown instanceof OutOfMemoryError) {
      return "The JVM ran out of memory (%s). To give it more, set -Xmx in SKEP_OPTS."
          .formatted(thrown.getMessage());
    }
    StringWriter text = new StringWriter();
    thrown.printStackTrace(new PrintWriter(text));
    return text.toString().stripTrailing();
  }

  private static boolean isRunning(Map.Entry<Thread, StackTraceElement[]> thread) {
    return thread.getKey().getState() == Thread.State.RUNNABLE;
  }

  private static boolean isExit(StackTraceElement frame) {
    return frame.getClassName().equals("java.lang.Runtime") && frame.getMethodName().equals("exit");
  }

  /** The innermost frames outside the JDK, which is where a UDF's own are. */
  private static String list(List<StackTraceElement> frames) {
    return frames.stream()
        .filter(frame -> frame.getModuleName() == null)
        .limit(FRAMES)
        .map(frame -> "\n  at " + frame.toString().replaceFirst("^app//", ""))
        .collect(joining());
  }
}
