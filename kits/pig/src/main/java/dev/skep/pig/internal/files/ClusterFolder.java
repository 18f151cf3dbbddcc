package dev.skep.pig.internal.files;

import dev.skep.hadoop.internal.Folders;
import dev.skep.hadoop.internal.JdkAccess;
import dev.skep.hadoop.internal.LocalHadoop;
import dev.skep.hadoop.internal.ProductionAssertions;
import dev.skep.hadoop.internal.log.EngineLog;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.ref.Cleaner;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.hadoop.conf.Configuration;

/**
 * A folder that stands in for a cluster's file system. A PigTest has no end that we could hear of,
 * so the folder is deleted when nothing refers to it any more, or when the JVM exits.
 */
public final class ClusterFolder {
  private static final Path ROOT = start();
  private static final AtomicLong NUMBERS = new AtomicLong();
  private static final Cleaner CLEANER = Cleaner.create();

  private final Path folder = newFolderName("files");

  public ClusterFolder() {
    Path toDelete = folder;
    CLEANER.register(this, () -> delete(toDelete));
  }

  /** Returns the configuration under which Hadoop's file systems lead into this folder. */
  public Configuration configuration() {
    Configuration conf = new Configuration(false);
    LocalHadoop.settings(folder, folder, false).forEach(conf::set);
    return conf;
  }

  /** Copies in the files of another, and returns the folder. */
  public Path fillFrom(ClusterFolder other) throws IOException {
    synchronized (other) {
      if (Files.isDirectory(other.folder)) {
        Folders.copy(other.folder, folder);
      }
    }
    return Files.createDirectories(folder);
  }

  void delete() {
    delete(folder);
  }

  /** Deletes the folder at once if the run has stored nothing, as most runs do not. */
  public void deleteIfEmpty() throws IOException {
    if (Folders.entries(folder).isEmpty()) {
      Files.delete(folder);
    }
  }

  /** Returns an unused path, in a folder that is deleted when the JVM exits. */
  public static Path newFolderName(String prefix) {
    return ROOT.resolve(prefix + "-" + NUMBERS.incrementAndGet());
  }

  private static Path start() {
    ProductionAssertions.disable();
    JdkAccess.open();
    EngineLog.install();
    try {
      Path root = Files.createTempDirectory("skep-pig-").toRealPath();
      Runtime.getRuntime().addShutdownHook(new Thread(() -> delete(root), "skep-pig-cleanup"));
      return root;
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot create a folder for Pig's files", e);
    }
  }

  static void delete(Path folder) {
    try {
      Folders.delete(folder);
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot delete " + folder, e);
    }
  }
}
