package dev.skep.coverage.mutation;

import java.time.Duration;
import java.util.Optional;
import java.util.function.LongSupplier;

/** Says now and then how far a run has come, and how long the rest may take. */
final class TimeLeft {
  private static final Duration SHORTEST_PAUSE = Duration.ofSeconds(5);
  private static final Duration LONGEST_PAUSE = Duration.ofSeconds(30);

  private final int total;
  private final LongSupplier nanos;
  private int done;
  private int doneAtLastLine;
  private long firstDone;
  private long lastLine;

  TimeLeft(int total, LongSupplier nanos) {
    this.total = total;
    this.nanos = nanos;
    this.lastLine = nanos.getAsLong();
  }

  int done() {
    return done;
  }

  /** Returns a line for the first estimate, and then for each tenth or each half minute. */
  Optional<String> oneMoreDone() {
    long now = nanos.getAsLong();
    // The first mutant also pays for a worker's start and a recording, so the estimate omits it.
    firstDone = ++done == 1 ? now : firstDone;
    boolean isDue = doneAtLastLine == 0 || 10 * (done - doneAtLastLine) >= total;
    if (done == 1
        || done == total
        || now - lastLine < (isDue ? SHORTEST_PAUSE : LONGEST_PAUSE).toNanos()) {
      return Optional.empty();
    }
    lastLine = now;
    doneAtLastLine = done;
    long seconds =
        1 + Duration.ofNanos((now - firstDone) / (done - 1) * (total - done)).toSeconds();
    String left = seconds < 120 ? seconds + " s" : Math.round(seconds / 60.0) + " min";
    return Optional.of("%s of %s done, about %s left".formatted(done, total, left));
  }
}
