package dev.skep.maven;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.maven.plugin.logging.Log;

/**
 * A folder of class-data archives, from which a JVM maps Hive's classes instead of loading them.
 * Each is good for one JVM, and for a class path that begins with the jars that it was made from.
 */
record ClassArchives(Path folder, JavaCommand java, Log log) {
  /** Each takes some 150 MB, and a project needs a new one whenever a dependency changes. */
  private static final int ARCHIVES_TO_KEEP = 6;

  private static final String PREFIX = "maven-";

  /** Returns the archive for these jars, and makes it if need be. Without one, tests are slower. */
  Optional<Path> of(List<Path> jars) throws InterruptedException {
    try {
      Files.createDirectories(folder);
      Path archive = folder.resolve(PREFIX + key(jars) + ".jsa");
      if (Files.exists(archive)) {
        boolean unusedMarked = archive.toFile().setLastModified(System.currentTimeMillis());
      } else {
        make(archive, jars);
        deleteLeastUsed();
      }
      return Files.size(archive) > 0 ? Optional.of(archive) : Optional.empty();
    } catch (IOException e) {
      log.warn(
          "Hive will start slowly, as no class-data archive can be kept in " + folder + ": " + e);
      return Optional.empty();
    }
  }

  /** Changes with all that the JVM checks before it uses an archive. */
  private UUID key(List<Path> jars) throws IOException, InterruptedException {
    StringBuilder facts = new StringBuilder();
    java.run(folder, List.of("-Xinternalversion"), facts::append);
    for (Path jar : jars) {
      facts.append(List.of(jar, Files.size(jar), Files.getLastModifiedTime(jar)));
    }
    return UUID.nameUUIDFromBytes(facts.toString().getBytes(UTF_8));
  }

  /**
   * It gets its name only when it is whole, so two builds may make it at once. An empty one says
   * that making it has failed.
   */
  private void make(Path archive, List<Path> jars) throws IOException, InterruptedException {
    log.info("Preparing for a fast start; this happens once");
    Path work = Files.createTempDirectory(folder, "skep-work.");
    try {
      Path made = work.resolve("jsa");
      List<String> flags = new ArrayList<>(ForkingMojo.QUICK_START);
      flags.addAll(List.of(ForkingMojo.SERIAL_COLLECTOR, "-XX:ArchiveClassesAtExit=" + made));
      flags.addAll(JavaCommand.classPath(jars));
      String training = "dev.skep.internal.engine.TrainingRun";
      List<String> output = new ArrayList<>();
      int exit =
          java.run(
              work,
              List.of(JavaCommand.flagFile(work.resolve("flags"), flags), training, "tez"),
              output::add);
      if (exit != 0 || !Files.exists(made)) {
        log.warn("That failed, so Hive will start slowly. To try again, delete " + archive);
        output.stream().limit(5).forEach(log::warn);
        Files.deleteIfExists(made);
        Files.createFile(made);
      }
      Files.move(made, archive, ATOMIC_MOVE);
    } finally {
      try (Stream<Path> files = Files.walk(work)) {
        files.sorted(Comparator.reverseOrder()).map(Path::toFile).forEach(File::delete);
      }
    }
  }

  private void deleteLeastUsed() throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      files
          .map(Path::toFile)
          .filter(file -> file.getName().matches(PREFIX + "[-0-9a-f]{36}\\.jsa"))
          .sorted(Comparator.comparingLong(File::lastModified).reversed())
          .skip(ARCHIVES_TO_KEEP)
          .forEach(File::delete);
    }
  }
}
