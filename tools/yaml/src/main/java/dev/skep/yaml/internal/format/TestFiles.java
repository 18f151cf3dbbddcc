package dev.skep.yaml.internal.format;

import static java.nio.file.FileVisitOption.FOLLOW_LINKS;
import static java.nio.file.FileVisitResult.CONTINUE;
import static java.nio.file.FileVisitResult.SKIP_SUBTREE;

import java.io.IOException;
import java.nio.file.FileSystemLoopException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Predicate;

/** Finds test files, and names files for messages. */
public final class TestFiles {
  public static final String SUFFIX = ".skep.yaml";

  private static final Path HERE = Path.of("").toAbsolutePath();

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
    return below(path.toAbsolutePath().normalize(), Integer.MAX_VALUE, TestFiles::isTest);
  }

  /** Searches a folder, but not what is hidden or what a build has copied. */
  public static List<Path> below(Path root, int depth, Predicate<Path> wanted) {
    List<Path> found = new ArrayList<>();
    var visitor =
        new SimpleFileVisitor<Path>() {
          @Override
          public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
            return !folder.equals(root) && (isHidden(folder) || isGenerated(folder))
                ? SKIP_SUBTREE
                : CONTINUE;
          }

          @Override
          public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
            if (wanted.test(file) && (file.equals(root) || !isHidden(file))) {
              found.add(file);
            }
            return CONTINUE;
          }

          @Override
          public FileVisitResult visitFileFailed(Path file, IOException e) throws IOException {
            if (e instanceof NoSuchFileException || e instanceof FileSystemLoopException) {
              return CONTINUE;
            }
            throw e;
          }
        };
    try {
      Files.walkFileTree(root, Set.of(FOLLOW_LINKS), depth, visitor);
    } catch (IOException e) {
      throw new BadFileException("Cannot search " + root + ": " + e);
    }
    Collections.sort(found);
    return found;
  }

  /** The path from the working folder, if the file is below that. */
  public static String nameOf(Path file) {
    return shorten(file).toString();
  }

  static Path shorten(Path file) {
    Path absolute = file.toAbsolutePath().normalize();
    return absolute.startsWith(HERE) ? HERE.relativize(absolute) : absolute;
  }

  private static boolean isHidden(Path path) {
    return String.valueOf(path.getFileName()).startsWith(".");
  }

  /** A folder of tests may well be named target or build, so the build file must be beside it. */
  private static boolean isGenerated(Path folder) {
    return folder.endsWith("node_modules")
        || (folder.endsWith("target") && Files.exists(folder.resolveSibling("pom.xml")))
        || (folder.endsWith("build")
            && (Files.exists(folder.resolveSibling("build.gradle"))
                || Files.exists(folder.resolveSibling("build.gradle.kts"))));
  }
}
