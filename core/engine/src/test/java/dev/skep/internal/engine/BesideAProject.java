package dev.skep.internal.engine;

import dev.skep.hadoop.internal.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** Tests that have a real file, which Hive must leave alone. */
abstract class BesideAProject extends OnBothEngines {
  /** Stands for a folder of the user's project: neither temporary nor the build's output. */
  Path project;

  Path precious;

  @BeforeEach
  void createProject() throws IOException {
    project = Files.createTempDirectory(Path.of("").toRealPath(), "guarded");
    precious = Files.writeString(project.resolve("data"), "7\n");
  }

  @AfterEach
  void deleteProject() throws IOException {
    Folders.delete(project);
  }
}
