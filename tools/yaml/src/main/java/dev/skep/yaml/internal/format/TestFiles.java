package dev.skep.yaml.internal.format;

import dev.skep.internal.files.ProjectFiles;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/** Finds test files, and names files for messages. */
public final class TestFiles {
  public static final String SUFFIX = ".skep.yaml";

  private TestFiles() {}

  /** Tells whether the name ends in {@code .skep.yaml} or {@code .skep.yml}. */
  public static boolean isTest(Path file) {
    String name = file.toString().toLowerCase(Locale.ROOT);
    return name.endsWith(SUFFIX) || name.endsWith(".skep.yml");
  }

  /**
   * Returns a test file itself, or those below a folder, sorted and as absolute paths.
   *
   * @throws BadFileException if the path is neither, or a folder cannot be read
   */
  public static List<Path> find(Path path) {
    if (!Files.exists(path)) {
      throw new BadFileException("There is no file or folder " + path.toAbsolutePath());
    }
    if (!Files.isDirectory(path) && !isTest(path)) {
      throw new BadFileException(path + " is not a test file: their names end in " + SUFFIX);
    }
    try {
      return ProjectFiles.below(path.toAbsolutePath().normalize(), TestFiles::isTest);
    } catch (IllegalArgumentException e) {
      throw new BadFileException(String.valueOf(e.getMessage()));
    }
  }

  /** The path from the working folder, if the file is below that. */
  public static String nameOf(Path file) {
    return ProjectFiles.shorten(file).toString();
  }
}
