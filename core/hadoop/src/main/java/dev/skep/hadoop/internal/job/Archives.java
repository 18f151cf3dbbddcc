package dev.skep.hadoop.internal.job;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.zip.GZIPInputStream;
import org.apache.commons.compress.archivers.examples.Expander;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.hadoop.fs.FileUtil;

/** Unpacks what a cluster would, by the file's name. Hadoop's own way starts {@code tar}. */
final class Archives {
  private Archives() {}

  static void unpack(Path archive, Path folder) throws IOException {
    Files.createDirectories(folder);
    String name = archive.getFileName().toString().toLowerCase(Locale.ROOT);
    if (name.endsWith(".zip") || name.endsWith(".jar")) {
      FileUtil.unZip(archive.toFile(), folder.toFile());
    } else if (name.endsWith(".tar") || name.endsWith(".tar.gz") || name.endsWith(".tgz")) {
      try (InputStream in = Files.newInputStream(archive);
          var tar =
              new TarArchiveInputStream(name.endsWith(".tar") ? in : new GZIPInputStream(in))) {
        new Expander().expand(tar, folder);
      }
    } else {
      Files.copy(archive, folder.resolve(archive.getFileName()));
    }
  }
}
