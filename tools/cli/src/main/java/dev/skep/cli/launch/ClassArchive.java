package dev.skep.cli.launch;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.util.Objects.requireNonNull;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A file from which a JVM maps Hive's classes instead of loading them. From Java 25 on it is an
 * ahead-of-time cache, which also has the classes linked and tells which methods to compile. It is
 * good for one JVM, and for a class path that begins with the jars that it was made from.
 *
 * @param flagFile the file in the cache folder with the flags that make a JVM use the archive. Its
 *     name is {@code skep-USE-JARS.flags}, where a new JARS replaces the old one of the same USE.
 *     It is empty if making the archive has failed. Callers touch it at each use.
 */
public record ClassArchive(Path flagFile) {
  /** The arguments of a JVM that trains on the command, with its jars on the class path. */
  public static final List<String> COMMAND_TRAINING =
      List.of("dev.skep.cli.Skep", "test", "--jobs", "0", "training.skep.yaml");

  private static final int FIRST_JAVA_WITH_PROFILES = 25;

  /**
   * Cached adapters are machine code, and a CI server may hand the cache to another kind of
   * processor. Java 17 does not know the log's tag, so this is not in {@code jvm.flags}.
   */
  private static final List<String> PROFILE_FLAGS =
      List.of("-XX:-AOTAdapterCaching", "-Xlog:aot*=off:stderr");

  private static final Pattern MODULE_FLAG =
      Pattern.compile(
          "(--add-(?:opens|exports|modules)|--enable-native-access)[=\\s]+([\\w./=,-]+)");

  /** Each takes up to 200 MB. */
  private static final int ARCHIVES_TO_KEEP = 8;

  /** It is hidden, so that no search for tests finds the one that a killed run has left in it. */
  private static final String WORK_FOLDER = ".skep-work.";

  /** bin/skep runs this, with the flag file and the class path. */
  public static void main(String[] args) throws IOException, InterruptedException {
    new ClassArchive(Path.of(args[0]))
        .make(
            JavaCommand.own(),
            List.of("-cp", args[1]),
            COMMAND_TRAINING,
            line -> System.err.println("skep: " + line));
  }

  /** Whether a JVM can have an archive beside these flags. With some, it would refuse to start. */
  public static boolean suits(JavaCommand java, String flags)
      throws IOException, InterruptedException {
    String all =
        flags + " " + System.getenv("JAVA_TOOL_OPTIONS") + " " + System.getenv("JDK_JAVA_OPTIONS");
    return !all.matches("(?s).*(-Xshare:|-XX:SharedArchiveFile).*") || !hasProfiles(java);
  }

  /** Whether a JVM's archive also tells which methods to compile. */
  public static boolean hasProfiles(JavaCommand java) throws IOException, InterruptedException {
    return java.release() >= FIRST_JAVA_WITH_PROFILES;
  }

  /** Picks the flags about modules, as a JVM ignores a cache that was made with other ones. */
  public static List<String> moduleFlags(String flags) {
    return MODULE_FLAG
        .matcher(flags)
        .results()
        .map(flag -> flag.group(1) + "=" + flag.group(2))
        .toList();
  }

  /**
   * Runs a test to learn what belongs in the archive. The files get their names only when they are
   * whole, so several runs may do this at once.
   *
   * @param flags the class path, and any flag in which later JVMs must agree with this one
   * @param training the main class and its arguments
   */
  public void make(
      JavaCommand java, List<String> flags, List<String> training, Consumer<String> log)
      throws IOException, InterruptedException {
    log.accept("preparing for a fast start; this happens once");
    Path work = Files.createTempDirectory(folder(), WORK_FOLDER);
    try {
      Files.writeString(
          work.resolve("training.skep.yaml"), JavaCommand.resource("training.skep.yaml"));
      // The cache may lie inside a project, whose own project file must not apply.
      Files.writeString(work.resolve("skep.yaml"), "variables: {}");

      boolean profiles = hasProfiles(java);
      List<String> use = new ArrayList<>(profiles ? PROFILE_FLAGS : List.of());
      List<String> all = new ArrayList<>(JavaCommand.quickStartFlags());
      all.add(JavaCommand.SERIAL_COLLECTOR);
      all.add((profiles ? "-XX:AOTCacheOutput=" : "-XX:ArchiveClassesAtExit=") + "archive");
      Stream.of(use, flags, training).forEach(all::addAll);
      List<String> output = new ArrayList<>();
      int exit =
          java.run(work, List.of(JavaCommand.flagFile(work.resolve("training"), all)), output::add);

      if (exit == 0 && Files.exists(work.resolve("archive"))) {
        Path archive = Files.move(work.resolve("archive"), archiveOf(flagFile), ATOMIC_MOVE);
        use.add((profiles ? "-XX:AOTCache=" : "-XX:SharedArchiveFile=") + archive);
      } else {
        log.accept("that failed, so Hive will start slowly. To try again, delete " + flagFile);
        output.stream().limit(5).forEach(log);
        use.clear();
      }
      JavaCommand.flagFile(work.resolve("flags"), use);
      Files.move(work.resolve("flags"), flagFile, ATOMIC_MOVE);
    } finally {
      delete(work);
    }
    deleteOthers();
  }

  /** Deletes the archives of earlier jars, the least used, and what a killed run has left. */
  private void deleteOthers() throws IOException {
    String use = flagFile.getFileName().toString().replaceFirst("[^-]*$", "");
    long yesterday = System.currentTimeMillis() - Duration.ofDays(1).toMillis();
    List<File> files;
    try (Stream<Path> entries = Files.list(folder())) {
      files =
          entries
              .filter(entry -> !entry.equals(flagFile))
              .map(Path::toFile)
              .sorted(Comparator.comparingLong(File::lastModified).reversed())
              .toList();
    }
    int kept = 1;
    for (File file : files) {
      if (file.getName().matches("skep-\\w+-\\w+\\.flags")) {
        if (file.getName().startsWith(use) || ++kept > ARCHIVES_TO_KEEP) {
          delete(file.toPath());
          delete(archiveOf(file.toPath()));
        }
      } else if (file.getName().startsWith(WORK_FOLDER) && file.lastModified() < yesterday) {
        delete(file.toPath());
      }
    }
  }

  private Path folder() {
    return requireNonNull(flagFile.getParent());
  }

  private static Path archiveOf(Path flagFile) {
    return Path.of(flagFile.toString().replaceFirst("flags$", "archive"));
  }

  private static void delete(Path path) throws IOException {
    if (Files.exists(path)) {
      try (Stream<Path> files = Files.walk(path)) {
        files.sorted(Comparator.reverseOrder()).map(Path::toFile).forEach(File::delete);
      }
    }
  }
}
