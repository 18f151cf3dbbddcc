package dev.skep.coverage.internal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.util.Objects.requireNonNull;

import dev.skep.internal.files.ProjectFiles;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Map;
import java.util.UUID;
import java.util.regex.Pattern;

/**
 * The folder for a report. It may hold other files, so only those that Skep wrote are replaced.
 *
 * @param marks the name of each of the report's files, with a regular expression that only the text
 *     of Skep's own file of that name holds
 */
public record ReportFolder(Path path, Map<String, String> marks) {

  /**
   * Removes the last report, so that it cannot be taken for that of a run which has failed.
   *
   * @throws UncheckedIOException if the folder cannot be written, or has a user's file in the way
   */
  public void clear() {
    try {
      Files.createDirectories(path);
      for (String name : marks.keySet()) {
        requireOwn(name);
      }
      for (String name : marks.keySet()) {
        Files.deleteIfExists(path.resolve(name));
      }
    } catch (IOException e) {
      throw unwritable(e);
    }
  }

  /** Writes a file in one step, so that two runs which share the folder never mix their text. */
  public Path write(String name, String text) {
    try {
      requireOwn(name);
      Path draft = Files.createDirectories(path).resolve(".skep-" + UUID.randomUUID());
      try {
        return Files.move(
            Files.write(draft, text.getBytes(UTF_8)), path.resolve(name), ATOMIC_MOVE);
      } finally {
        Files.deleteIfExists(draft);
      }
    } catch (IOException e) {
      throw unwritable(e);
    }
  }

  /** The text of a resource that a report takes in. */
  public static String resource(String name) {
    try (InputStream in = requireNonNull(ReportFolder.class.getResourceAsStream(name), name)) {
      return new String(in.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void requireOwn(String name) throws IOException {
    Path file = path.resolve(name);
    try {
      if (Files.readAttributes(file, BasicFileAttributes.class, NOFOLLOW_LINKS).isRegularFile()
          && Pattern.compile(marks.get(name)).matcher(Files.readString(file, ISO_8859_1)).find()) {
        return;
      }
    } catch (NoSuchFileException e) {
      return;
    }
    throw new IOException(
        "Skep did not write its %s, and will not replace it. Name another folder, or move that file."
            .formatted(name));
  }

  public UncheckedIOException unwritable(IOException cause) {
    String reason = cause instanceof FileSystemException ? cause.toString() : cause.getMessage();
    return new UncheckedIOException(
        "Cannot write the report into %s: %s"
            .formatted(ProjectFiles.shorten(path.resolve("")), reason),
        cause);
  }
}
