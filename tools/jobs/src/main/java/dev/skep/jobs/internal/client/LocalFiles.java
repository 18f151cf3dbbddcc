package dev.skep.jobs.internal.client;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The files of this machine as a job sees them. It changes only those in the test's folder. A new
 * file anywhere else is made in the overlay, which is also where Hive looks for a missing file.
 *
 * @param testFolder a path with no links in it
 * @param overlay the folder inside it that stands for the root
 */
public record LocalFiles(Path testFolder, Path overlay) {

  /** Bash opens the terminal whenever it starts. A job has none. */
  private static final Set<String> DEVICES = Set.of("/dev/null", "/dev/tty");

  private static final String ADVICE =
      "Have the job work below $HOME or $TMPDIR. If a variable names the folder, set it in the job's env, as in {LOG_DIR: $TMPDIR}.";

  /** The file that a job finds at an absolute path. */
  public Path toRead(Path path) {
    return Files.exists(path) || !Files.exists(inOverlay(path)) ? path : inOverlay(path);
  }

  /** Where a client makes the file that a job names, or the files for a folder that it names. */
  Path toWrite(Path path) throws IOException {
    Path file = path.startsWith(testFolder) || Files.isRegularFile(path) ? path : inOverlay(path);
    Path folder = Files.isDirectory(path) ? path : path.resolve("..").normalize();
    if (!path.startsWith(testFolder) && Files.isDirectory(folder)) {
      Files.createDirectories(inOverlay(folder));
    }
    requireInside(file);
    return file;
  }

  private Path inOverlay(Path path) {
    return Path.of(overlay.toString(), path.normalize().toString());
  }

  /**
   * Checks a system call of the kind {@code open}, {@code write}, {@code mkdir} or {@code remove}.
   *
   * @throws JobRefusedException if it would change something outside the test's folder
   */
  public void checkChange(String kind, String file) {
    boolean isPipe = !file.startsWith("/");
    if (isPipe || (kind.equals("open") && DEVICES.contains(file))) {
      return;
    }
    Path path = Path.of(file);
    // "mkdir -p" tries each folder on the way, and "rm -f" a file that may be missing.
    boolean changesNothing =
        Files.exists(path, NOFOLLOW_LINKS) ? kind.equals("mkdir") : kind.equals("remove");
    if (!changesNothing) {
      requireInside(path);
    }
  }

  /** Refuses to list a real folder to which the job has added files, as they would be left out. */
  public void checkListing(Path folder) throws IOException {
    if (folder.startsWith(testFolder) || !Files.isDirectory(inOverlay(folder))) {
      return;
    }
    try (Stream<Path> added = Files.list(inOverlay(folder))) {
      if (added.anyMatch(entry -> !Files.exists(folder.resolve(entry.getFileName())))) {
        throw new JobRefusedException(
            "The job lists %s, where Skep cannot show the files that the test has added"
                .formatted(folder),
            ADVICE);
      }
    }
  }

  /** Refuses a path unless it lies in the test's folder, as does the file that it leads to. */
  void requireInside(Path path) {
    Path parent = path.getParent();
    // Java's /proc/self is not the job's, so a path through it would be judged wrongly.
    if (parent == null
        || path.normalize().startsWith("/proc")
        || path.normalize().startsWith("/dev/fd")
        || !real(parent).startsWith(testFolder)
        || !real(path).startsWith(testFolder)) {
      throw new JobRefusedException(
          "The job would change " + path.normalize() + ", which is outside the test's folder",
          ADVICE);
    }
  }

  /** Resolves the links in as much of a path as exists. A link that leads nowhere is outside. */
  private static Path real(Path path) {
    Path parent = path.getParent();
    if (parent != null && !Files.exists(path, NOFOLLOW_LINKS)) {
      return real(parent).resolve(path.getFileName()).normalize();
    }
    try {
      return path.toRealPath();
    } catch (IOException e) {
      return Path.of("/");
    }
  }
}
