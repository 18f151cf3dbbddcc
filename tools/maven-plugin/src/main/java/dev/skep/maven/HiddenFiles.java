package dev.skep.maven;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** Finds the classes and resources for which the order of a class path matters. */
final class HiddenFiles {
  private HiddenFiles() {}

  /** Describes a file of the project's own folders and jars that one of the other jars has too. */
  static Optional<String> first(List<Path> own, List<Path> jars) throws IOException {
    List<String> names = new ArrayList<>();
    for (Path entry : own) {
      names.addAll(filesIn(entry));
    }
    // Every jar has these, and a class loader reads all copies or none.
    names.removeIf(
        name ->
            name.matches(
                "META-INF/(services/.*|maven/.*|[A-Z.]+(\\.txt|\\.md)?)|module-info\\.class"));
    for (Path jar : jars) {
      try (ZipFile zip = new ZipFile(jar.toFile())) {
        Optional<String> both =
            names.stream().filter(name -> zip.getEntry(name) != null).findFirst();
        if (both.isPresent()) {
          return Optional.of(
              "%s would hide the project's %s.".formatted(jar.getFileName(), both.get()));
        }
      }
    }
    return Optional.empty();
  }

  private static List<String> filesIn(Path entry) throws IOException {
    if (Files.isDirectory(entry)) {
      try (Stream<Path> files = Files.walk(entry)) {
        return files
            .filter(Files::isRegularFile)
            .map(file -> entry.relativize(file).toString().replace(File.separatorChar, '/'))
            .toList();
      }
    }
    if (!Files.exists(entry)) {
      return List.of();
    }
    try (ZipFile zip = new ZipFile(entry.toFile())) {
      return zip.stream().filter(file -> !file.isDirectory()).map(ZipEntry::getName).toList();
    }
  }
}
