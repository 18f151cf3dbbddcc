package dev.skep.hadoop.internal.job;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.skep.hadoop.internal.LocalHadoop;
import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The links by which tasks open cache files as {@code ./lookup.txt}. A JVM has one working
 * directory, so they stand in the user's project until they are closed.
 */
final class WorkingDirectoryLinks implements Closeable {
  private static final Logger LOG = LoggerFactory.getLogger(WorkingDirectoryLinks.class);

  private final Path directory = Path.of("").toAbsolutePath();
  private final List<Path> made = new ArrayList<>();
  private @Nullable FileChannel turn;

  /** No link can be made over a file of the project, and tasks would read that one instead. */
  static void requireNotHidden(String name, Path file) throws IOException {
    Path own = Path.of(name).toAbsolutePath();
    try {
      if (!Files.exists(own) || isJobsLink(own) || sameContent(own, file)) {
        return;
      }
    } catch (NoSuchFileException linkOfAJobThatHasJustEnded) {
      return;
    }
    throw new IOException(
        "Tasks would open %s in place of %s, because they run in the project's folder. Rename or move one of the two."
            .formatted(own, file));
  }

  private static boolean sameContent(Path one, Path other) throws IOException {
    if (Files.isSameFile(one, other)) {
      return true;
    }
    return Files.isRegularFile(one) && Files.isRegularFile(other) && Files.mismatch(one, other) < 0;
  }

  void add(Map<String, Path> targets) throws IOException {
    if (targets.isEmpty()) {
      return;
    }
    awaitOtherJvms();
    for (var entry : targets.entrySet()) {
      Path link = directory.resolve(entry.getKey()).normalize();
      if (!directory.equals(link.getParent())) {
        throw new IOException("The name of a cache file must not be a path: " + entry.getKey());
      }
      // This JVM has the turn, so such a link is one that a killed JVM left.
      if (isJobsLink(link)) {
        Files.delete(link);
      }
      if (Files.exists(link, NOFOLLOW_LINKS)) {
        // It has the same content: see requireNotHidden.
        continue;
      }
      try {
        made.add(Files.createSymbolicLink(link, entry.getValue()));
      } catch (IOException e) {
        LOG.warn("Tasks cannot open the cache file {} by its name alone", entry.getKey(), e);
      }
    }
  }

  @Override
  public void close() throws IOException {
    try {
      for (Path link : made) {
        Files.deleteIfExists(link);
      }
    } finally {
      if (turn != null) {
        turn.close();
      }
    }
  }

  /** Parallel test JVMs share the directory, and may give different files the same name. */
  private void awaitOtherJvms() throws IOException {
    int key = Objects.hash(directory, System.getProperty("user.name"));
    Path lock = LocalHadoop.TEMPORARY_FOLDER.resolve("skep-links-" + key + ".lock");
    turn = FileChannel.open(lock, CREATE, WRITE);
    turn.lock();
  }

  private static boolean isJobsLink(Path link) throws IOException {
    return Files.isSymbolicLink(link)
        && Files.readSymbolicLink(link).toString().matches(".*(job_local|dag_)[\\d_]+.cache.*");
  }
}
