package dev.skep.benchmarks;

import java.lang.management.ManagementFactory;
import java.util.Arrays;
import java.util.Locale;
import org.junit.runner.JUnitCore;
import org.junit.runner.Result;

/**
 * Runs one test class repeatedly in this JVM. Arguments: the class's name and the number of runs.
 */
public final class Bench {
  private Bench() {}

  public static void main(String[] args) throws ClassNotFoundException {
    boolean passed = measure(Class.forName(args[0]), Integer.parseInt(args[1]));
    System.exit(passed ? 0 : 1);
  }

  /** Prints the times of a workload, or returns false if it fails. */
  static boolean measure(Class<?> workload, int runs) {
    long[] nanos = new long[runs];
    long first = 0;
    for (int i = 0; i < nanos.length; i++) {
      long start = System.nanoTime();
      Result result = JUnitCore.runClasses(workload);
      nanos[i] = System.nanoTime() - start;
      if (!result.wasSuccessful() || result.getRunCount() == 0) {
        result.getFailures().forEach(failure -> failure.getException().printStackTrace());
        return false;
      }
      if (i == 0) {
        first = uptime();
      }
    }
    long total = uptime();
    long[] warm = Arrays.copyOfRange(nanos, nanos.length / 2, nanos.length);
    Arrays.sort(warm);
    System.gc();
    System.out.printf(
        Locale.ROOT,
        "RESULT %s runs=%d first_ms=%d warm_ms=%.3f total_ms=%d threads=%d heap_mb=%d%n",
        workload.getSimpleName(),
        nanos.length,
        first,
        warm[warm.length / 2] / 1e6,
        total,
        ManagementFactory.getThreadMXBean().getThreadCount(),
        ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed() >> 20);
    return true;
  }

  private static long uptime() {
    return ManagementFactory.getRuntimeMXBean().getUptime();
  }
}
