package dev.skep.hadoop.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FoldersTest {
  @TempDir Path folder;
  @TempDir Path outside;

  @BeforeEach
  void fill() throws IOException {
    Path locked = Files.createDirectory(folder.resolve("locked"));
    Files.writeString(locked.resolve("file"), "text").toFile().setReadOnly();
    locked.toFile().setReadOnly();
    Files.writeString(outside.resolve("kept"), "kept");
    Files.createSymbolicLink(folder.resolve("link"), outside);
  }

  @Test
  void emptyingRemovesReadOnlyEntriesAndFollowsNoLink() throws IOException {
    Folders.empty(folder.resolve("link"));
    Folders.empty(folder);

    assertThat(folder).isEmptyDirectory();
    assertThat(outside.resolve("kept")).hasContent("kept");
  }

  @Test
  void aCopyKeepsLinksAsLinks(@TempDir Path other) throws IOException {
    Path copy = other.resolve("a/copy");

    Folders.copy(folder, copy);

    assertThat(copy.resolve("locked/file")).hasContent("text");
    assertThat(copy.resolve("link")).isSymbolicLink();
    Folders.delete(copy);
    Folders.empty(folder);
  }
}
