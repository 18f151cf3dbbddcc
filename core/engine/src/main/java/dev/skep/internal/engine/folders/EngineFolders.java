package dev.skep.internal.engine.folders;

import dev.skep.hadoop.internal.Folders;
import dev.skep.internal.engine.startup.Background;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Skep's own temporary folder, which goes when the JVM exits, or else in a later run. */
public record EngineFolders(Path root) {
  private static final int DELETE_ATTEMPTS = 20;

  public static EngineFolders create() {
    try {
      Path parent = PlainPaths.temporaryFolder();
      EngineFolders folders = new EngineFolders(Files.createTempDirectory(parent, "skep-"));
      Closeable lock = FolderLocks.lock(folders.root());
      Background.thread("old-folders", () -> FolderLocks.deleteAbandoned(folders.root())).start();
      Files.createDirectories(folders.sandbox());
      Files.createDirectories(folders.scratch());
      folders.deleteOnExit(lock);
      return folders;
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot create Skep's folder: " + e.getMessage(), e);
    }
  }

  /** The folder of whichever test runs. The metastore records this path, so it never changes. */
  public Path sandbox() {
    return root.resolve("sandbox");
  }

  /** What Hive, Tez and Hadoop write for themselves during a test. It is emptied after each. */
  public Path scratch() {
    return root.resolve("scratch");
  }

  /** A new folder that no test can write to. */
  public Path newPrivate(String prefix) throws IOException {
    return Files.createTempDirectory(root, prefix);
  }

  /** Copies files into the sandbox. The reset after the last test does so while the JVM exits. */
  public synchronized void fillSandbox(SavedFiles files) throws IOException {
    if (Files.isDirectory(root)) {
      files.moveInto(sandbox());
    }
  }

  private void deleteOnExit(Closeable lock) throws IOException {
    try {
      root.toFile().deleteOnExit();
      Runtime.getRuntime()
          .addShutdownHook(new Thread(() -> replaceWithFile(lock), "skep-clean-up"));
    } catch (IllegalStateException exiting) {
      // The engine starts in the background, and the JVM has found that it does not need it.
      lock.close();
      Folders.delete(root);
      throw exiting;
    }
  }

  /**
   * A statement goes on while the JVM exits, and would make its folders again. It cannot while a
   * file has the root's name, and the JVM deletes that file after its last shutdown hook.
   */
  private synchronized void replaceWithFile(Closeable lock) {
    for (int attempt = 1; attempt <= DELETE_ATTEMPTS; attempt++) {
      try {
        lock.close();
        Folders.delete(root);
        Files.createFile(root);
        return;
      } catch (IOException e) {
        if (attempt == DELETE_ATTEMPTS) {
          throw new UncheckedIOException("Cannot delete " + root, e);
        }
      }
    }
  }
}
