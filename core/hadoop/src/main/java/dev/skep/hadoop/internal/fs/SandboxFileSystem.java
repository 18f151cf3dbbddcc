package dev.skep.hadoop.internal.fs;

import java.io.IOException;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.util.Progressable;

/**
 * The {@code file:} scheme. Hadoop casts it to {@link LocalFileSystem}; these methods go round that
 * class's checksum files.
 */
public final class SandboxFileSystem extends LocalFileSystem {
  public SandboxFileSystem() {
    super(new NioFileSystem());
    setWriteChecksum(false);
  }

  @Override
  public void setWriteChecksum(boolean ignored) {
    super.setWriteChecksum(false);
  }

  @Override
  public boolean exists(Path path) throws IOException {
    return fs.exists(path);
  }

  @Override
  public FileStatus[] listStatus(Path path) throws IOException {
    return fs.listStatus(path);
  }

  @Override
  public FSDataInputStream open(Path path, int bufferSize) throws IOException {
    return fs.open(path, bufferSize);
  }

  @Override
  public FSDataOutputStream create(
      Path path,
      FsPermission permission,
      boolean overwrite,
      int bufferSize,
      short replication,
      long blockSize,
      Progressable progress)
      throws IOException {
    return fs.create(path, permission, overwrite, bufferSize, replication, blockSize, progress);
  }

  @Override
  public FSDataOutputStream append(Path path, int bufferSize, Progressable progress)
      throws IOException {
    return fs.append(path, bufferSize, progress);
  }

  @Override
  public boolean truncate(Path path, long length) throws IOException {
    return fs.truncate(path, length);
  }

  @Override
  public void concat(Path target, Path[] sources) throws IOException {
    fs.concat(target, sources);
  }

  @Override
  public boolean rename(Path source, Path target) throws IOException {
    return fs.rename(source, target);
  }

  @Override
  public boolean delete(Path path, boolean recursive) throws IOException {
    return fs.delete(path, recursive);
  }
}
