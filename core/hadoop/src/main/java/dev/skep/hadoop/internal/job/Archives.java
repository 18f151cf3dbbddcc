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
public final class Archives {
  private Archives() {}

  /**
   * Unpacks into a folder that it makes. If the name is no archive's, it does nothing and says so.
   */
  public static boolean unpack(Path archive, Path folder) throws IOException {
    String name = archive.getFileName().toString().toLowerCase(Locale.ROOT);
    if (name.endsWith(".zip") || name.endsWith(".jar")) {
      FileUtil.unZip(archive.toFile(), Files.createDirectories(folder).toFile());
    } else if (name.endsWith(".tar") || name.endsWith(".tar.gz") || name.endsWith(".tgz")) {
      try (InputStream in = Files.newInputStream(archive);
          var tar =
              new TarArchiveInputStream(name.endsWith(".tar") ? in : new GZIPInputStream(in))) {
        new Expander().expand(tar, Files.createDirectories(folder));
      }
    } else {
      return false;
    }
    return true;
  }
}
