package dev.skep.hadoop.internal.fs;

import dev.skep.hadoop.internal.Lease;
import java.io.IOException;
import java.net.URI;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FsConstants;
import org.apache.hadoop.fs.Path;

/** Stands in for a cluster or an object store. Its paths keep their URIs. */
public final class ClusterFileSystem extends NioFileSystem {
  private URI uri = FsConstants.LOCAL_FS_URI;

  @Override
  public void initialize(URI name, Configuration conf) throws IOException {
    String authority = name.getRawAuthority();
    uri = URI.create(name.getScheme() + "://" + (authority == null ? "/" : authority));
    super.initialize(name, conf);
    setWorkingDirectory(getHomeDirectory());
    // A cluster's root exists before anything is written to it.
    if (!Lease.of(conf).isClosed()) {
      mkdirs(new Path("/"));
    }
  }

  @Override
  public URI getUri() {
    return uri;
  }

  @Override
  public Path getHomeDirectory() {
    return new Path(
        uri.getScheme(), uri.getAuthority(), "/user/" + System.getProperty("user.name"));
  }

  /** The inherited method renames, as if both paths were local. */
  @Override
  public void moveFromLocalFile(Path source, Path target) throws IOException {
    copyFromLocalFile(true, source, target);
  }
}
