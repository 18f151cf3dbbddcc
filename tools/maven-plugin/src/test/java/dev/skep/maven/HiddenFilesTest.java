package dev.skep.maven;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HiddenFilesTest {
  @TempDir Path folder;

  @Test
  void findsAFileOfAFolderOrAModuleThatAJarHasToo() throws IOException {
    Path classes = Files.createDirectories(folder.resolve("classes/org")).getParent();
    Path module =
        jar("module.jar", "org/", "META-INF/MANIFEST.MF", "META-INF/services/a.B", "a.xml");
    List<Path> own = List.of(folder.resolve("missing"), classes, module);
    Path library =
        jar("library.jar", "org/", "org/A.class", "META-INF/MANIFEST.MF", "META-INF/services/a.B");

    assertThat(HiddenFiles.first(own, List.of(library))).isEmpty();
    assertThat(HiddenFiles.first(own, List.of(library, jar("other.jar", "a.xml"))))
        .contains("other.jar would hide the project's a.xml.");
    Files.createFile(classes.resolve("org/A.class"));
    assertThat(HiddenFiles.first(own, List.of(library)))
        .contains("library.jar would hide the project's org/A.class.");
  }

  private Path jar(String name, String... entries) throws IOException {
    Path jar = folder.resolve(name);
    try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(jar))) {
      for (String entry : entries) {
        zip.putNextEntry(new ZipEntry(entry));
      }
    }
    return jar;
  }
}
