package dev.skep.internal.engine.folders;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.skep.hadoop.internal.Folders;
import java.io.IOException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFileAttributes;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The files of a saved state. Copying them for each test would take time in step with the number of
 * tables. So one working copy is moved into the sandbox and out again, and only what a test has
 * changed in it is copied anew.
 */
public final class SavedFiles {
  /** Some file systems keep times in steps of two seconds. A change must give a different time. */
  private static final Duration AGE = Duration.ofSeconds(2);

  private static final Class<? extends BasicFileAttributes> ATTRIBUTES =
      FileSystems.getDefault().supportedFileAttributeViews().contains("posix")
          ? PosixFileAttributes.class
          : BasicFileAttributes.class;

  /** What a file or folder of the working copy is like while it is unchanged. */
  private record Entry(List<?> identity, FileTime modified, Map<String, Entry> children) {}

  private final Path folder;
  private final Path original;
  private final Path working;
  private Map<String, Entry> entries = Map.of();

  /** Saves what {@code sandbox} holds in {@code folder}, which is empty. */
  public SavedFiles(Path sandbox, Path folder) throws IOException {
    this.folder = folder;
    this.original = folder.resolve("original");
    this.working = folder.resolve("working");
    Folders.copy(sandbox, original);
  }

  /** Fills a sandbox that is empty. */
  public synchronized void moveInto(Path sandbox) throws IOException {
    Files.createDirectories(working);
    entries = repairEntries(working, original, entries);
    for (String name : entries.keySet()) {
      Files.move(working.resolve(name), sandbox.resolve(name));
    }
  }

  /** Takes the files back from a sandbox that they were moved into, and leaves it the rest. */
  public synchronized void takeBack(Path sandbox) {
    if (Files.isDirectory(sandbox, NOFOLLOW_LINKS)) {
      // Whatever cannot be moved back is missing next time, and is then copied.
      entries
          .keySet()
          .forEach(name -> sandbox.resolve(name).toFile().renameTo(working.resolve(name).toFile()));
    }
  }

  public synchronized void delete() throws IOException {
    Folders.delete(folder);
  }

  /** Makes a folder's entries those of the original again. */
  private static Map<String, Entry> repairEntries(Path copy, Path source, Map<String, Entry> known)
      throws IOException {
    for (Path entry : Folders.entries(copy)) {
      if (!known.containsKey(entry.getFileName().toString())) {
        Folders.delete(entry);
      }
    }
    Map<String, Entry> repaired = new HashMap<>();
    for (Path entry : Folders.entries(source)) {
      String name = entry.getFileName().toString();
      repaired.put(name, repair(copy.resolve(name), entry, known.get(name)));
    }
    return repaired;
  }

  private static Entry repair(Path copy, Path source, @Nullable Entry known) throws IOException {
    BasicFileAttributes now = attributes(copy);
    if (known != null && now != null && identity(now).equals(known.identity)) {
      if (!now.lastModifiedTime().equals(known.modified)) {
        return now.isDirectory()
            ? stamp(copy, repairEntries(copy, source, known.children))
            : repair(copy, source, null);
      }
      // No entry has come or gone, but one may have changed.
      boolean hasNewEntry = false;
      for (Map.Entry<String, Entry> child : known.children.entrySet()) {
        Entry before = child.getValue();
        child.setValue(
            repair(copy.resolve(child.getKey()), source.resolve(child.getKey()), before));
        hasNewEntry |=
            !child.getValue().modified.equals(before.modified)
                || !child.getValue().identity.equals(before.identity);
      }
      return hasNewEntry ? stamp(copy, known.children) : known;
    }
    Folders.delete(copy);
    if (!Files.isDirectory(source, NOFOLLOW_LINKS)) {
      Folders.copy(source, copy);
      return stamp(copy, Map.of());
    }
    Files.copy(source, copy, StandardCopyOption.COPY_ATTRIBUTES);
    return stamp(copy, repairEntries(copy, source, Map.of()));
  }

  /** Notes what an entry is like, after making it old enough for any change to show. */
  private static Entry stamp(Path path, Map<String, Entry> children) throws IOException {
    BasicFileAttributes attributes = Files.readAttributes(path, ATTRIBUTES, NOFOLLOW_LINKS);
    FileTime latest = FileTime.from(Instant.now().minus(AGE));
    if (!attributes.isSymbolicLink() && attributes.lastModifiedTime().compareTo(latest) > 0) {
      Files.setLastModifiedTime(path, latest);
      attributes = Files.readAttributes(path, ATTRIBUTES, NOFOLLOW_LINKS);
    }
    return new Entry(identity(attributes), attributes.lastModifiedTime(), children);
  }

  private static List<?> identity(BasicFileAttributes attributes) {
    return Arrays.asList(
        attributes.fileKey(),
        attributes.isDirectory() ? -1 : attributes.size(),
        attributes instanceof PosixFileAttributes posix ? posix.permissions() : null);
  }

  private static @Nullable BasicFileAttributes attributes(Path path) throws IOException {
    try {
      return Files.readAttributes(path, ATTRIBUTES, NOFOLLOW_LINKS);
    } catch (NoSuchFileException e) {
      return null;
    }
  }
}
