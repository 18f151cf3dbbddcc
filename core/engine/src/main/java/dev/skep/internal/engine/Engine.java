package dev.skep.internal.engine;

import dev.skep.internal.sandbox.Sandbox;
import java.time.Duration;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import org.jspecify.annotations.Nullable;

/** Starts Hive once, and leases it to one test at a time. */
final class Engine {
  private final EngineLock lock = new EngineLock();
  private final HiveThread thread = new HiveThread(Duration.ofMinutes(5));
  private final FutureTask<EngineState> startUp = new FutureTask<>(StartUp::run);

  void startInBackground() {
    // Only the first run of a FutureTask does anything, and lease() reports how it went.
    Future<?> unused = thread.start(startUp::run);
  }

  /** Leases a sandbox in a saved state, or an empty one for null. */
  Sandbox lease(String holder, @Nullable SavedState saved) {
    lock.take(holder);
    try {
      thread.finish(startUp::run);
      EngineState storage = started();
      SavedState state = saved == null ? storage.empty() : saved;
      thread.finish(() -> storage.checkOut(state));
      return new EmbeddedSandbox(this, thread, storage, state);
    } catch (RuntimeException | Error e) {
      lock.giveBack();
      throw e;
    }
  }

  void endLease() {
    lock.giveBack();
  }

  private EngineState started() {
    try {
      return startUp.get();
    } catch (ExecutionException | InterruptedException e) {
      throw new IllegalStateException("Hive did not start: " + e.getCause(), e.getCause());
    }
  }
}
