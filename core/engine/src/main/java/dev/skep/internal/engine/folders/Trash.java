package dev.skep.internal.engine.folders;

import dev.skep.hadoop.internal.Folders;
import dev.skep.internal.engine.startup.Background;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.slf4j.LoggerFactory;

/** Empties a folder at once, by moving it aside, and deletes it in the background. */
public final class Trash {
  private final Path bin;
  private long discarded;

  /** Past a short queue the caller deletes, so disk use cannot outgrow the tests. */
  private final Executor deleter =
      new ThreadPoolExecutor(
          1,
          1,
          0,
          TimeUnit.SECONDS,
          new ArrayBlockingQueue<>(16),
          work -> Background.thread("trash", work),
          new ThreadPoolExecutor.CallerRunsPolicy());

  public Trash(Path bin) {
    this.bin = bin;
  }

  /** Makes {@code folder} a new, empty folder, whatever a test has turned it into. */
  public void renew(Path folder) throws IOException {
    if (Files.exists(folder, LinkOption.NOFOLLOW_LINKS)) {
      Path aside = Files.move(folder, bin.resolve(Long.toString(discarded++)));
      deleter.execute(() -> delete(aside));
    }
    Files.createDirectories(folder);
  }

  private static void delete(Path path) {
    try {
      Folders.delete(path);
    } catch (IOException e) {
      LoggerFactory.getLogger(Trash.class).warn("Cannot delete {}", path, e);
    }
  }
}
