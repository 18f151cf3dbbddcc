package dev.skep.cli.test;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/**
 * Waits for files to be saved.
 *
 * <p>It polls. A test depends on few files, and this sees a save by rename, through a link or on a
 * mounted drive alike, where Java's watch service misses some and takes seconds on macOS.
 */
final class Watcher {
  private static final int POLL_MILLIS = 25;

  /** A file that is gone or empty is most often in the middle of being saved. */
  private static final int POLLS_OF_GRACE = 10;

  /** The next search for new files waits this many times as long as the last one took. */
  private static final int SEARCH_SHARE = 20;

  private final Map<Path, FileStamp> stamps = new ConcurrentHashMap<>();
  private final Supplier<List<Path>> search;
  private long nextSearch = System.nanoTime();

  /** Takes a search for files. A file that it finds for the first time counts as changed. */
  Watcher(Supplier<List<Path>> search) {
    this.search = search;
  }

  /** Watches a file from now on. Called before it is read, so that no save can slip between. */
  void add(Path file) {
    stamps.computeIfAbsent(file, FileStamp::of);
  }

  /** Watches a file that a worker has read, from the state that it was in then. */
  void add(Path file, FileStamp whenRead) {
    stamps.putIfAbsent(file, whenRead);
  }

  /** Returns the files that have changed, once they have stopped changing. */
  Set<Path> awaitChanges() throws InterruptedException {
    Map<Path, FileStamp> changed = Map.of();
    int quietPolls = 0;
    while (changed.isEmpty() || quietPolls < (isHalfSaved(changed) ? POLLS_OF_GRACE : 1)) {
      Thread.sleep(POLL_MILLIS);
      Map<Path, FileStamp> now = changes();
      quietPolls = now.equals(changed) ? quietPolls + 1 : 0;
      changed = now;
    }
    stamps.putAll(changed);
    return changed.keySet();
  }

  private static boolean isHalfSaved(Map<Path, FileStamp> changed) {
    return changed.values().stream().anyMatch(stamp -> stamp.size() == 0);
  }

  private Map<Path, FileStamp> changes() {
    long start = System.nanoTime();
    if (start - nextSearch >= 0) {
      search.get().forEach(file -> stamps.putIfAbsent(file, FileStamp.MISSING));
      nextSearch = start + (System.nanoTime() - start) * SEARCH_SHARE;
    }
    Map<Path, FileStamp> changed = new HashMap<>();
    stamps.forEach(
        (file, known) -> {
          FileStamp now = FileStamp.of(file);
          if (!now.equals(known)) {
            changed.put(file, now);
          }
        });
    return changed;
  }
}
