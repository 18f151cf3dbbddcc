package dev.skep.internal.engine.folders;

import dev.skep.hadoop.internal.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Keeps spaces, accents and punctuation out of the paths that Hive works with. With a space in its
 * scratch folder, a UNION on {@code mr} loses rows, and no job can use a jar from such a folder.
 */
public final class PlainPaths {
  private static final Pattern AWKWARD = Pattern.compile("[^\\w./\\\\:~+-]");

  private PlainPaths() {}

  /** The JVM's temporary folder, or the system's if the JVM's has no plain path. */
  static Path temporaryFolder() throws IOException {
    String own = System.getProperty("java.io.tmpdir");
    for (Path folder :
        Stream.of(own, "/tmp", System.getenv("PUBLIC"))
            .filter(Objects::nonNull)
            .map(Path::of)
            .filter(Files::isWritable)
            .toList()) {
      if (isPlain(folder.toRealPath())) {
        return folder.toRealPath();
      }
    }
    throw new IOException(
        "java.io.tmpdir is %s. Set it to a writable folder whose path has no spaces or accents."
            .formatted(own));
  }

  /** The file itself, or a copy of it below {@code folder} if its path is not plain. */
  public static Path of(Path file, Path folder) throws IOException {
    if (isPlain(file)) {
      return file;
    }
    Path parent = Files.createDirectories(folder.resolve(Integer.toHexString(file.hashCode())));
    Path copy = parent.resolve(AWKWARD.matcher(file.getFileName().toString()).replaceAll("_"));
    Folders.copy(file.toRealPath(), copy);
    return copy;
  }

  public static boolean isPlain(Path path) {
    return !AWKWARD.matcher(path.toString()).find();
  }
}
