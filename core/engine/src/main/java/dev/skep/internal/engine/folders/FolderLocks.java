package dev.skep.internal.engine.folders;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.skep.hadoop.internal.Folders;
import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Finds the folders of JVMs that were killed. A JVM locks a file in its folder, and the system
 * releases that lock however the JVM ends.
 */
final class FolderLocks {
  /** A process that closes a file loses its locks on it, so it never opens one of this name. */
  private static final String OWN_LOCK = "owner-" + ProcessHandle.current().pid() + ".lock";

  private FolderLocks() {}

  /** Marks a new folder as in use, until the result is closed. */
  static Closeable lock(Path folder) throws IOException {
    // The file gets its name only once it is locked, or another JVM could find it free.
    Path file = folder.resolve("lock");
    FileChannel channel = FileChannel.open(file, CREATE_NEW, WRITE);
    try {
      channel.lock();
      Files.move(file, folder.resolve(OWN_LOCK));
    } catch (IOException ignored) {
      // This file system has no locks, so no later run will delete the folder.
    }
    return channel;
  }

  /** Deletes the same user's folders beside this one whose lock no process holds. */
  static void deleteAbandoned(Path own) {
    try (DirectoryStream<Path> others =
        Files.newDirectoryStream(own.resolve("..").normalize(), "skep-*")) {
      others.forEach(other -> deleteIfAbandoned(other, own));
    } catch (IOException | DirectoryIteratorException ignored) {
      // The next run tries again.
    }
  }

  private static void deleteIfAbandoned(Path folder, Path own) {
    try {
      if (!folder.getFileName().toString().matches("skep-\\d+")
          || !Files.isDirectory(folder, NOFOLLOW_LINKS)
          || !Files.getOwner(folder, NOFOLLOW_LINKS).equals(Files.getOwner(own))) {
        return;
      }
      for (Path file : Folders.entries(folder)) {
        String name = file.getFileName().toString();
        if (name.matches("owner-\\d+\\.lock") && !name.equals(OWN_LOCK) && isFree(file)) {
          // The lock goes last, so that the next run goes on if this JVM ends first.
          for (Path entry : Folders.entries(folder)) {
            if (!entry.equals(file)) {
              Folders.delete(entry);
            }
          }
          Folders.delete(folder);
        }
      }
    } catch (IOException ignored) {
      // Its owner or another run is deleting it too.
    }
  }

  private static boolean isFree(Path lock) throws IOException {
    try (FileChannel channel = FileChannel.open(lock, WRITE, NOFOLLOW_LINKS)) {
      return channel.tryLock() != null;
    }
  }
}
