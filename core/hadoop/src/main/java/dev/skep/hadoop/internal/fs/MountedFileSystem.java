package dev.skep.hadoop.internal.fs;

import dev.skep.hadoop.internal.fs.Mount.Change;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FsConstants;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.jspecify.annotations.Nullable;

/** A raw local file system that finds its files through a {@link Mount}. */
abstract class MountedFileSystem extends RawLocalFileSystem {
  private static final Path USER_DIR =
      new Path("file", null, new Path(System.getProperty("user.dir")).toUri().getPath());

  @SuppressWarnings("NullAway.Init") // Hadoop calls initialize() before anything else.
  private Mount mount;

  @Override
  public void initialize(URI name, Configuration conf) throws IOException {
    mount = new Mount(getUri(), conf);
    super.initialize(name, conf);
  }

  @Override
  public URI getUri() {
    return FsConstants.LOCAL_FS_URI;
  }

  @Override
  public String getScheme() {
    return getUri().getScheme();
  }

  @Override
  protected Path getInitialWorkingDirectory() {
    return USER_DIR;
  }

  /** Hadoop would look the host up, to name the service that issues its tokens. */
  @Override
  public @Nullable String getCanonicalServiceName() {
    return null;
  }

  @Override
  public File pathToFile(Path path) {
    return locate(path).toFile();
  }

  final Mount mount() {
    return mount;
  }

  final java.nio.file.Path locate(Path path) {
    return mount.locate(absolute(path));
  }

  final java.nio.file.Path locate(Path path, Change change) throws IOException {
    return mount.locate(absolute(path), change);
  }

  final Path absolute(Path path) {
    checkPath(path);
    return path.isAbsolute() ? path : new Path(getWorkingDirectory(), path);
  }
}
