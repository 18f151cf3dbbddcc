package dev.skep.internal.engine.folders;

import dev.skep.hadoop.internal.Folders;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Skep's own temporary folder, which goes when the JVM exits. */
public record EngineFolders(Path root) {

  public static EngineFolders create() {
    try {
      EngineFolders folders =
          new EngineFolders(Files.createTempDirectory(PlainPaths.temporaryFolder(), "skep-"));
      Files.createDirectories(folders.sandbox());
      Files.createDirectories(folders.scratch());
      folders.deleteOnExit();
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
  public synchronized void fillSandbox(Path files) throws IOException {
    if (Files.exists(root)) {
      Folders.copy(files, sandbox());
    }
  }

  private void deleteOnExit() {
    try {
      Runtime.getRuntime().addShutdownHook(new Thread(this::delete, "skep-clean-up"));
    } catch (IllegalStateException exiting) {
      // The engine starts in the background, and the JVM has found that it does not need it.
      delete();
      throw exiting;
    }
  }

  /** Daemon threads go on while the JVM exits, and may still add a file. */
  private synchronized void delete() {
    for (int attempt = 1; attempt <= 5; attempt++) {
      try {
        Folders.delete(root);
        return;
      } catch (IOException e) {
        if (attempt == 5) {
          throw new UncheckedIOException("Cannot delete " + root, e);
        }
      }
    }
  }
}
