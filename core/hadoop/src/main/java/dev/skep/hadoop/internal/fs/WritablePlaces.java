package dev.skep.hadoop.internal.fs;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.skep.hadoop.internal.Folders;
import dev.skep.hadoop.internal.LocalHadoop;
import java.io.File;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.collections4.map.LRUMap;

/** Where any test may write, beside its sandbox. All paths here are real: they hold no links. */
final class WritablePlaces {
  /**
   * The class folders of Maven, sbt, Gradle and IntelliJ. Others, such as ".", may hold sources.
   */
  private static final Pattern CLASS_FOLDER =
      Pattern.compile(
          "(.*/(?:target(?=/(?:scala-[^/]+/)?(?:test-)?classes$)"
              + "|build(?=/(?:classes/[^/]+|resources)/[^/]+$)"
              + "|out(?=/(?:production|test)/[^/]+$)))/.*");

  private static final List<Path> BUILD_OUTPUT =
      buildOutput(System.getProperty("java.class.path", ""));
  private static final Path WORKING_DIRECTORY = real(Path.of(""));

  private static final List<Path> TEMPORARY_ROOTS =
      Stream.of(LocalHadoop.TEMPORARY_FOLDER, Path.of("/tmp"))
          .map(WritablePlaces::real)
          .distinct()
          .toList();

  private static final Set<Path> KNOWN_NEW =
      Collections.synchronizedSet(Collections.newSetFromMap(new LRUMap<>(256)));

  private WritablePlaces() {}

  static boolean contain(Path path) {
    return BUILD_OUTPUT.stream().anyMatch(path::startsWith)
        || (includeTemporaryFolders()
            && temporaryRoots().anyMatch(root -> inNewFolder(root, path)));
  }

  /** A Java test may make a temporary folder for Hive. The skep command turns this off. */
  static boolean includeTemporaryFolders() {
    return !"false".equals(System.getProperty("dev.skep.writeInTemporaryFolders"));
  }

  static Stream<Path> temporaryRoots() {
    return TEMPORARY_ROOTS.stream();
  }

  /** Resolves the links in as much of a path as exists. A link that leads nowhere is followed. */
  static Path real(Path path) {
    return real(path.toAbsolutePath(), 40);
  }

  private static Path real(Path path, int linksLeft) {
    Path parent = path.getParent();
    try {
      if (path.toFile().exists()) {
        return path.toRealPath();
      }
      if (parent != null && linksLeft > 0 && Folders.exists(path)) {
        return real(parent.resolve(Files.readSymbolicLink(path)), linksLeft - 1);
      }
    } catch (IOException ignored) {
      // It has just been deleted, so its parent decides.
    }
    return parent == null ? path : real(parent, linksLeft).resolve(path.getFileName()).normalize();
  }

  /** The output folders that a class path shows. A name such as "build" shows nothing by itself. */
  static List<Path> buildOutput(String classPath) {
    return Stream.of(classPath.split(File.pathSeparator, -1))
        .map(File::new)
        .filter(File::isDirectory)
        .map(folder -> real(folder.toPath()).toString().replace(File.separatorChar, '/'))
        .map(CLASS_FOLDER::matcher)
        .filter(Matcher::matches)
        .map(matcher -> Path.of(matcher.group(1)))
        .distinct()
        .toList();
  }

  private static boolean inNewFolder(Path root, Path path) {
    if (!path.startsWith(root) || path.equals(root)) {
      return false;
    }
    Path folder = root;
    for (Path name : root.relativize(path)) {
      folder = folder.resolve(name);
      if (!Files.exists(folder, NOFOLLOW_LINKS) || holdsProject(folder)) {
        return false;
      }
      if (KNOWN_NEW.contains(folder) || madeInThisRun(folder)) {
        KNOWN_NEW.add(folder);
        return true;
      }
    }
    return false;
  }

  /** A project is not temporary, and nor is a new folder in it, even if it lies below /tmp. */
  private static boolean holdsProject(Path folder) {
    return WORKING_DIRECTORY.startsWith(folder)
        || BUILD_OUTPUT.stream().anyMatch(output -> output.startsWith(folder))
        || Files.exists(folder.resolve(".git"));
  }

  /** Java may give the time of the last change for that of creation, so look at the content too. */
  private static boolean madeInThisRun(Path path) {
    FileTime start = FileTime.fromMillis(ManagementFactory.getRuntimeMXBean().getStartTime());
    try {
      FileTime created = Files.readAttributes(path, BasicFileAttributes.class).creationTime();
      return created.compareTo(start) >= 0 && !holdsOlder(path, start);
    } catch (IOException e) {
      return false;
    }
  }

  private static boolean holdsOlder(Path path, FileTime start) throws IOException {
    boolean unix = path.getFileSystem().supportedFileAttributeViews().contains("unix");
    // A copy may keep the modification time of its original, but never the change time.
    Object changed = Files.getAttribute(path, unix ? "unix:ctime" : "creationTime", NOFOLLOW_LINKS);
    if (((FileTime) changed).compareTo(start) < 0) {
      return true;
    }
    if (Files.isDirectory(path, NOFOLLOW_LINKS)) {
      for (Path entry : Folders.entries(path)) {
        if (holdsOlder(entry, start)) {
          return true;
        }
      }
    }
    return false;
  }
}
