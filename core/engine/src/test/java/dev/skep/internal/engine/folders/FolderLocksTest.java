package dev.skep.internal.engine.folders;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** LauncherIT kills a real worker, and keeps another alive. */
class FolderLocksTest {
  @TempDir Path temporary;

  @Test
  void deletesOnlyFoldersOfSkepWhoseLockIsFree() throws IOException {
    Path own = folder("skep-1", "data");
    folder("skep-2", "owner-0.lock");
    folder("skep-3", "not-locked-yet");
    Path users = folder("skep-kept-4", "owner-0.lock");
    Files.createSymbolicLink(temporary.resolve("skep-5"), users);

    try (Closeable unusedLock = FolderLocks.lock(own)) {
      FolderLocks.deleteAbandoned(own);
    }

    assertThat(temporary.toFile().list())
        .containsExactlyInAnyOrder("skep-1", "skep-3", "skep-kept-4", "skep-5");
    assertThat(users.resolve("owner-0.lock")).exists();
  }

  private Path folder(String name, String file) throws IOException {
    Path folder = Files.createDirectories(temporary.resolve(name).resolve("sandbox")).getParent();
    Files.createFile(folder.resolve(file));
    return folder;
  }
}
