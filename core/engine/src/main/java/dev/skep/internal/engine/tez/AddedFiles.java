package dev.skep.internal.engine.tez;

import dev.skep.hadoop.internal.job.CacheFiles;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.exec.Utilities;
import org.apache.hadoop.hive.ql.session.SessionState.ResourceType;
import org.apache.hadoop.util.StringUtils;

/** What {@code ADD FILE} and {@code ADD ARCHIVE} named, which tasks open by name alone. */
final class AddedFiles {
  private AddedFiles() {}

  /** Links the current session's files into the working directory, until the result is closed. */
  static Closeable link(Configuration settings, Path folder) throws IOException {
    List<String> files = added(settings, ResourceType.FILE);
    List<String> archives = added(settings, ResourceType.ARCHIVE);
    return files.isEmpty() && archives.isEmpty()
        ? () -> {}
        : CacheFiles.link(settings, files, archives, folder);
  }

  private static List<String> added(Configuration settings, ResourceType type) {
    return List.of(StringUtils.getTrimmedStrings(Utilities.getResourceFiles(settings, type)));
  }
}
