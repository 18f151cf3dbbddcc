package dev.skep.jobs.internal;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** The files of one run of a job. They lie in the test's folder, and are deleted with it. */
final class JobFolder {
  private final Path folder;

  /**
   * The jobs of one test share a home and a temporary folder, so each can leave files for the next.
   */
  private final Path shared;

  JobFolder(Path testFolder) throws IOException {
    shared = Files.createDirectories(testFolder.resolve("jobs"));
    folder = Files.createTempDirectory(shared, "run-");
  }

  Path file(String name) {
    return folder.resolve(name);
  }

  Path sharedFolder(String name) throws IOException {
    return Files.createDirectories(shared.resolve(name));
  }

  Path write(String name, String text) throws IOException {
    Files.createDirectories(file(name).getParent());
    return Files.writeString(file(name), text);
  }

  /** Copies one of this module's scripts here. */
  Path resource(String name) throws IOException {
    try (InputStream in = requireNonNull(JobFolder.class.getResourceAsStream(name))) {
      Files.copy(in, file(name));
    }
    return file(name);
  }
}
