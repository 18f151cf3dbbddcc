package dev.skep.hadoop.internal.fs;

import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.DelegateToFileSystem;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.util.ReflectionUtils;

/** Gives {@code FileContext}, Hadoop's second API for files, the file systems of the first. */
public final class SandboxFs extends DelegateToFileSystem {
  public SandboxFs(URI uri, Configuration conf) throws IOException, URISyntaxException {
    super(uri, uninitialized(uri, conf), conf, uri.getScheme(), false);
  }

  private static FileSystem uninitialized(URI uri, Configuration conf) throws IOException {
    return ReflectionUtils.newInstance(FileSystem.getFileSystemClass(uri.getScheme(), conf), null);
  }

  /** Local names may hold a colon. */
  @Override
  public boolean isValidName(String name) {
    return true;
  }
}
