package dev.skep.cli;

import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;

import dev.skep.internal.hive.HiveVersion;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The archives that the build has made, unpacked over each other as a user would do it. */
final class Installation {
  static final Path JDK = Path.of(System.getProperty("java.home"));

  private Installation() {}

  /** Unpacks below a name with a space, and returns a link to the launcher. */
  static Path unpack(Path home, List<HiveVersion> hives) throws IOException {
    Path tools = home.resolve("my tools");
    for (HiveVersion hive : hives) {
      Path archive = Path.of("target/skep-hive-" + hive + ".zip");
      try (FileSystem zip =
              FileSystems.newFileSystem(archive, Map.of("enablePosixFileAttributes", true));
          Stream<Path> entries = Files.walk(zip.getPath("skep"))) {
        for (Path entry : entries.filter(Files::isRegularFile).toList()) {
          Path file = tools.resolve(entry.toString());
          Files.createDirectories(file.getParent());
          Files.copy(entry, file, REPLACE_EXISTING);
          Files.setPosixFilePermissions(file, Files.getPosixFilePermissions(entry));
        }
      }
    }
    return Files.createSymbolicLink(home.resolve("skep"), Path.of("my tools/skep/bin/skep"));
  }
}
