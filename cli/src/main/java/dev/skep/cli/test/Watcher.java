package dev.skep.cli.test;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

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

  /** However large the folders, searching them takes at most one part in this many of the time. */
  private static final int SEARCH_SHARE = 20;

  private record Stamp(@Nullable FileTime modified, long size, @Nullable Object identity) {
    static final Stamp MISSING = new Stamp(null, 0, null);

    static Stamp of(Path file) {
      try {
        BasicFileAttributes found = Files.readAttributes(file, BasicFileAttributes.class);
        return new Stamp(found.lastModifiedTime(), found.size(), found.fileKey());
      } catch (IOException e) {
        return MISSING;
      }
    }
  }

  private final Map<Path, Stamp> stamps = new ConcurrentHashMap<>();
  private final Supplier<List<Path>> search;
  private long nextSearch = System.nanoTime();

  /** Takes a search for files, whose new finds count as changed. */
  Watcher(Supplier<List<Path>> search) {
    this.search = search;
  }

  /** Watches a file from now on. Called before it is read, so that no save can slip between. */
  void add(Path file) {
    stamps.computeIfAbsent(file, Stamp::of);
  }

  /** Returns the files that have changed, once they have stopped changing. */
  Set<Path> awaitChanges() throws InterruptedException {
    Map<Path, Stamp> changed = Map.of();
    int quietPolls = 0;
    while (changed.isEmpty() || quietPolls < (isHalfSaved(changed) ? POLLS_OF_GRACE : 1)) {
      Thread.sleep(POLL_MILLIS);
      Map<Path, Stamp> now = changes();
      quietPolls = now.equals(changed) ? quietPolls + 1 : 0;
      changed = now;
    }
    stamps.putAll(changed);
    return changed.keySet();
  }

  private static boolean isHalfSaved(Map<Path, Stamp> changed) {
    return changed.values().stream().anyMatch(stamp -> stamp.size() == 0);
  }

  private Map<Path, Stamp> changes() {
    long start = System.nanoTime();
    if (start - nextSearch >= 0) {
      search.get().forEach(file -> stamps.putIfAbsent(file, Stamp.MISSING));
      nextSearch = start + (System.nanoTime() - start) * SEARCH_SHARE;
    }
    Map<Path, Stamp> changed = new HashMap<>();
    stamps.forEach(
        (file, known) -> {
          Stamp now = Stamp.of(file);
          if (!now.equals(known)) {
            changed.put(file, now);
          }
        });
    return changed;
  }
}
