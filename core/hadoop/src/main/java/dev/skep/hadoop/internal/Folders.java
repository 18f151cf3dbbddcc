package dev.skep.hadoop.internal;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardCopyOption.COPY_ATTRIBUTES;
import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;

import java.io.File;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Operations on whole folders. None follows a symbolic link. */
public final class Folders {
  private Folders() {}

  /** Deletes all that a folder holds, read-only entries too. Does nothing if it is no folder. */
  public static void empty(Path folder) throws IOException {
    if (Files.isDirectory(folder, NOFOLLOW_LINKS)) {
      deleteEntries(folder);
    }
  }

  /** Deletes a file, a link, or a folder with all that it holds, if it exists. */
  public static void delete(Path path) throws IOException {
    // Most are files or empty folders, which go in one step.
    if (path.toFile().delete()) {
      return;
    }
    empty(path);
    try {
      Files.deleteIfExists(path);
    } catch (AccessDeniedException e) {
      // Windows keeps read-only files.
      if (Files.isSymbolicLink(path) || !path.toFile().setWritable(true)) {
        throw e;
      }
      Files.deleteIfExists(path);
    }
  }

  /** Copies a file, or a folder's entries into another, with their times and permissions. */
  public static void copy(Path from, Path to) throws IOException {
    if (!Files.isDirectory(from, NOFOLLOW_LINKS)) {
      Files.copy(from, to, NOFOLLOW_LINKS, COPY_ATTRIBUTES, REPLACE_EXISTING);
      return;
    }
    if (!Files.isDirectory(to, NOFOLLOW_LINKS)) {
      Files.createDirectories(to.toAbsolutePath().getParent());
      Files.copy(from, to, COPY_ATTRIBUTES, REPLACE_EXISTING);
    }
    unlock(to);
    for (Path entry : entries(from)) {
      copy(entry, to.resolve(entry.getFileName()));
    }
  }

  /**
   * Whether a file, a folder or a link has this path. {@code Files.exists} makes an exception for
   * each path that is missing, and most such paths are in a folder that is missing too.
   */
  public static boolean exists(Path path) {
    File file = path.toFile();
    File parent = file.getParentFile();
    return file.exists() || ((parent == null || parent.exists()) && Files.isSymbolicLink(path));
  }

  /** Returns the entries of a folder, in no order. */
  public static List<Path> entries(Path folder) throws IOException {
    List<Path> entries = new ArrayList<>();
    try (DirectoryStream<Path> stream = Files.newDirectoryStream(folder)) {
      stream.forEach(entries::add);
    }
    return entries;
  }

  private static void deleteEntries(Path folder) throws IOException {
    unlock(folder);
    List<Path> entries;
    try {
      entries = entries(folder);
    } catch (NoSuchFileException deletedByAnotherThread) {
      return;
    }
    for (Path entry : entries) {
      delete(entry);
    }
  }

  private static void unlock(Path folder) {
    File file = folder.toFile();
    if (!file.canRead() || !file.canWrite() || !file.canExecute()) {
      file.setReadable(true);
      file.setWritable(true);
      file.setExecutable(true);
    }
  }
}
