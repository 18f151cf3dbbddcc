package dev.skep.script;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ScriptTest {
  @TempDir Path folder;

  @Test
  void dropsCarriageReturns() throws IOException {
    Path file = Files.writeString(folder.resolve("a.hql"), "a\r\nb\rc\n");
    assertThat(Script.read(file, UTF_8).text()).isEqualTo("a\nb\nc\n");
  }

  @Test
  void readsTheStatedCharsetAndRefusesAnother() throws IOException {
    Path file = Files.writeString(folder.resolve("old.hql"), "SELECT 'café'", ISO_8859_1);
    assertThat(Script.read(file, ISO_8859_1).text()).isEqualTo("SELECT 'café'");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Script.read(file, UTF_8))
        .withMessageContaining("old.hql is not UTF-8 text");
  }

  @Test
  void readsResourcesFromFoldersAndJars() throws IOException {
    Path classes = Files.createDirectory(folder.resolve("my classes"));
    Path loose = Files.writeString(classes.resolve("a b.hql"), "loose");
    Path jar = folder.resolve("etl.jar");
    try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar))) {
      out.putNextEntry(new JarEntry("etl/b.hql"));
      out.write("packed".getBytes(UTF_8));
    }
    try (URLClassLoader loader =
        new URLClassLoader(new URL[] {classes.toUri().toURL(), jar.toUri().toURL()})) {
      assertThat(Script.resource("a b.hql", loader, UTF_8).file()).isEqualTo(loose);
      assertThat(Script.resource("/etl/b.hql", loader, UTF_8).text()).isEqualTo("packed");
      assertThatIllegalArgumentException()
          .isThrownBy(() -> Script.resource("c.hql", loader, UTF_8))
          .withMessageContaining("'c.hql' is not on the class path");
    }
  }

  @Test
  void refusesAFileOverTheLimit() throws IOException {
    Path file = folder.resolve("huge.hql");
    try (RandomAccessFile sparse = new RandomAccessFile(file.toFile(), "rw")) {
      sparse.setLength(Script.MAX_SIZE + 1L);
    }
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Script.read(file, UTF_8))
        .withMessageContaining("huge.hql is over the limit of 100 MB");
  }

  @Test
  void aByteOrderMarkFailsAsItDoesInProduction() throws IOException {
    Path file = Files.writeString(folder.resolve("marked.hql"), "\uFEFFSELECT 1;");

    assertThatThrownBy(() -> Script.read(file, UTF_8))
        .hasMessageContainingAll("marked.hql:1:", "byte-order mark");
  }
}
