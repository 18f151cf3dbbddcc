package dev.skep.hadoop.internal.fs;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.skep.hadoop.internal.Folders;
import java.io.File;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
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

  private static final List<Path> BUILD_OUTPUT = buildOutput();
  private static final Set<Path> KNOWN_NEW =
      Collections.synchronizedSet(Collections.newSetFromMap(new LRUMap<>(256)));

  private WritablePlaces() {}

  static boolean contain(Path path) {
    return BUILD_OUTPUT.stream().anyMatch(path::startsWith)
        || temporaryRoots().anyMatch(root -> inNewFolder(root, path));
  }

  static Stream<Path> temporaryRoots() {
    return Stream.of(System.getProperty("java.io.tmpdir"), "/tmp")
        .distinct()
        .map(root -> real(Path.of(root)));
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
      if (parent != null && linksLeft > 0 && Files.isSymbolicLink(path)) {
        return real(parent.resolve(Files.readSymbolicLink(path)), linksLeft - 1);
      }
    } catch (IOException ignored) {
      // It has just been deleted, so its parent decides.
    }
    return parent == null ? path : real(parent, linksLeft).resolve(path.getFileName()).normalize();
  }

  private static List<Path> buildOutput() {
    List<Path> folders = new ArrayList<>(List.of(Path.of("target"), Path.of("build")));
    for (String entry : System.getProperty("java.class.path", "").split(File.pathSeparator, -1)) {
      String folder = new File(entry).getAbsolutePath().replace(File.separatorChar, '/');
      Matcher matcher = CLASS_FOLDER.matcher(folder);
      if (!entry.endsWith(".jar") && matcher.matches()) {
        folders.add(Path.of(matcher.group(1)));
      }
    }
    return folders.stream().map(WritablePlaces::real).distinct().toList();
  }

  private static boolean inNewFolder(Path root, Path path) {
    if (!path.startsWith(root) || path.equals(root)) {
      return false;
    }
    Path folder = root;
    for (Path name : root.relativize(path)) {
      folder = folder.resolve(name);
      if (!Files.exists(folder, NOFOLLOW_LINKS)) {
        return false;
      }
      if (KNOWN_NEW.contains(folder) || madeInThisRun(folder)) {
        KNOWN_NEW.add(folder);
        return true;
      }
    }
    return false;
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
