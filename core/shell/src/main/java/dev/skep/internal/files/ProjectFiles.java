package dev.skep.internal.files;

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
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The one walk over a project's files, and the one way to name a file in a message. */
public final class ProjectFiles {
  private static final Path HERE = Path.of("").toAbsolutePath();

  private ProjectFiles() {}

  /** As {@link #below(Path, int, Predicate)}, to any depth. */
  public static List<Path> below(Path root, Predicate<Path> wanted) {
    return below(root, Integer.MAX_VALUE, wanted);
  }

  /**
   * Searches a folder, but not what is hidden or what a build has copied. It follows symbolic
   * links, so one file may be found under two names; {@link #real} tells them apart.
   *
   * @return the files, sorted
   * @throws IllegalArgumentException if a folder cannot be read
   */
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
      throw new IllegalArgumentException("Cannot search " + root + ": " + e, e);
    }
    Collections.sort(found);
    return found;
  }

  /** The top folder of the Git repository that a file or folder is in. */
  public static Optional<Path> repositoryOf(Path path) {
    return Stream.iterate(path.toAbsolutePath().normalize(), Objects::nonNull, Path::getParent)
        .filter(folder -> Files.exists(folder.resolve(".git")))
        .findFirst();
  }

  /** A file's absolute path without symbolic links. A file that does not exist keeps its links. */
  public static Path real(Path file) {
    try {
      return file.toRealPath();
    } catch (IOException e) {
      return file.toAbsolutePath().normalize();
    }
  }

  /** The path from the working folder if the file is below that, and else the absolute path. */
  public static Path shorten(Path file) {
    Path absolute = file.toAbsolutePath().normalize();
    return absolute.startsWith(HERE) ? HERE.relativize(absolute) : absolute;
  }

  /** Whether a file has the name of a shell script, and so holds no SQL that Hive could run. */
  public static boolean isShellScript(Path file) {
    return file.toString().matches("(?is).*\\.(sh|bash|ksh)");
  }

  private static boolean isHidden(Path path) {
    return String.valueOf(path.getFileName()).startsWith(".");
  }

  /** A folder of scripts may well be named target or build, so the build file must be beside it. */
  private static boolean isGenerated(Path folder) {
    return folder.endsWith("node_modules")
        || (folder.endsWith("target") && Files.exists(folder.resolveSibling("pom.xml")))
        || (folder.endsWith("build")
            && (Files.exists(folder.resolveSibling("build.gradle"))
                || Files.exists(folder.resolveSibling("build.gradle.kts"))));
  }
}
