package dev.skep.jobs.internal;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.skep.jobs.internal.client.Refusal;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;

/**
 * Keeps a job's changes inside the test's folder.
 *
 * @param testFolder a path with no links in it
 */
record Writes(Path testFolder) {

  /** Bash opens the terminal whenever it starts. A job has none. */
  private static final Set<String> DEVICES = Set.of("/dev/null", "/dev/tty");

  /**
   * Checks a call of the kind {@code open}, {@code write}, {@code mkdir} or {@code remove}.
   *
   * @throws Refusal if it would change something outside the test's folder
   */
  void check(String kind, String file) {
    boolean isPipe = !file.startsWith("/");
    if (isPipe || (kind.equals("open") && DEVICES.contains(file))) {
      return;
    }
    Path path = Path.of(file);
    // "mkdir -p" tries each folder on the way, and "rm -f" a file that may be missing.
    boolean changesNothing =
        Files.exists(path, NOFOLLOW_LINKS) ? kind.equals("mkdir") : kind.equals("remove");
    if (!changesNothing) {
      require(path);
    }
  }

  /** Refuses a path unless it lies in the test's folder, as does the file that it leads to. */
  void require(Path path) {
    Path parent = path.getParent();
    // Java's /proc/self is not the job's, so a path through it would be judged wrongly.
    if (parent == null
        || path.startsWith("/proc")
        || !real(parent).startsWith(testFolder)
        || !real(path).startsWith(testFolder)) {
      throw new Refusal(
          "The job would change " + path.normalize() + ", which is outside the test's folder",
          "A job may write below $HOME and $TMPDIR. If a variable names the folder, set it in the job's env, as in {LOG_DIR: $TMPDIR}.");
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
