package dev.skep.yaml.internal.format;

import dev.skep.internal.hive.HiveVersion;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** Finds the project that a file belongs to. One instance reads each {@code skep.yaml} once. */
public final class Projects {
  /** The names that a project file may have. */
  public static final List<String> FILE_NAMES = List.of(Project.FILE_NAME, "skep.yml");

  private final Overrides overrides;
  private final Consumer<Path> onFile;
  private final Map<Path, Project> read = new HashMap<>();

  /** A faulty project file is asked for once for each test file, but read only once. */
  private final Map<Path, BadFileException> faults = new HashMap<>();

  public Projects() {
    this(Overrides.NONE, file -> {});
  }

  /** Takes a listener, which is told each file that a project names, even a missing one. */
  public Projects(Overrides overrides, Consumer<Path> onFile) {
    this.overrides = overrides;
    this.onFile = onFile;
  }

  /**
   * Returns the project of the nearest {@code skep.yaml} at or above a file or folder, up to the
   * root of its Git repository. If there is none, the project is an empty one in the working
   * folder.
   *
   * @throws BadFileException with the file and line of the first fault in {@code skep.yaml}
   */
  public synchronized Project of(Path path) {
    return fileFor(path).map(this::read).orElse(Project.NONE);
  }

  /** The {@code skep.yaml} that applies to a file or folder. */
  public static Optional<Path> fileFor(Path path) {
    Path start = path.toAbsolutePath().normalize();
    for (Path folder = start; folder != null; folder = folder.getParent()) {
      List<Path> files = FILE_NAMES.stream().map(folder::resolve).filter(Files::exists).toList();
      if (files.size() > 1) {
        throw new BadFileException(
            TestFiles.nameOf(files.get(1))
                + ":1: there is a skep.yaml beside it; keep one of them");
      }
      if (!files.isEmpty()) {
        return Optional.of(files.get(0));
      }
      if (Files.exists(folder.resolve(".git"))) {
        break;
      }
    }
    return Optional.empty();
  }

  /**
   * The Hive that the project of a file or folder names. This loads no class of Hive or Hadoop, so
   * it serves a caller that has yet to choose their jars.
   */
  public static Optional<HiveVersion> hiveFor(Path path) {
    return fileFor(path)
        .map(file -> YamlParser.parse(file, TestFiles.nameOf(file)))
        .filter(Value::isMap)
        .map(top -> top.entries().get("hive"))
        .map(value -> value.as(HiveVersion::named));
  }

  private Project read(Path file) {
    BadFileException fault = faults.get(file);
    if (fault != null) {
      throw fault;
    }
    try {
      return read.computeIfAbsent(file, unread -> new Project(file, overrides, onFile));
    } catch (BadFileException e) {
      faults.put(file, e);
      throw e;
    }
  }
}
