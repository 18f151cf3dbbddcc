package dev.skep.hadoop.internal.fs;

import dev.skep.hadoop.internal.fs.Mount.Change;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;
import org.jspecify.annotations.Nullable;

/** Hadoop's own local file system, checksums and forks included, behind Skep's rules for paths. */
public final class StockFileSystem extends LocalFileSystem {
  public StockFileSystem() {
    super(new Guarded());
  }

  /** As in the subclass that Hive ships: Hive counts on a rename not replacing a file. */
  @Override
  public boolean rename(Path source, Path target) throws IOException {
    return !pathToFile(target).isFile() && super.rename(source, target);
  }

  private static final class Guarded extends MountedFileSystem {
    @Override
    public FileStatus getFileStatus(Path path) throws IOException {
      FileStatus status = super.getFileStatus(path);
      if (!status.getPath().equals(makeQualified(path))) {
        // It lies in the overlay. Hadoop reads permissions late, by the status's path.
        status.getPermission();
        status.setPath(makeQualified(path));
      }
      return status;
    }

    @Override
    public FileStatus[] listStatus(Path path) throws IOException {
      FileStatus status = getFileStatus(path);
      return status.isDirectory() ? super.listStatus(path) : new FileStatus[] {status};
    }

    @Override
    protected OutputStream createOutputStreamWithMode(
        Path path, boolean append, @Nullable FsPermission permission) throws IOException {
      prepare(path, Change.MAKE_FILE);
      return super.createOutputStreamWithMode(path, append, permission);
    }

    @Override
    public boolean mkdirs(Path path) throws IOException {
      return mkdirs(path, null);
    }

    @Override
    public boolean mkdirs(Path path, @Nullable FsPermission permission) throws IOException {
      if (pathToFile(path).isDirectory()) {
        return true;
      }
      prepare(path, Change.MAKE_FOLDER);
      return super.mkdirs(path, permission);
    }

    @Override
    public boolean rename(Path source, Path target) throws IOException {
      boolean folder = Files.isDirectory(locate(source, Change.REMOVE));
      prepare(target, folder ? Change.MAKE_FOLDER : Change.MAKE_FILE);
      return super.rename(source, target);
    }

    @Override
    public boolean delete(Path path, boolean recursive) throws IOException {
      if (exists(path)) {
        locate(path, Change.REMOVE);
      }
      return super.delete(path, recursive);
    }

    @Override
    public boolean truncate(Path path, long length) throws IOException {
      locate(path, Change.ALTER);
      return super.truncate(path, length);
    }

    @Override
    public void setPermission(Path path, FsPermission permission) throws IOException {
      locate(path, Change.ALTER);
      super.setPermission(path, permission);
    }

    @Override
    public void setOwner(Path path, String user, String group) throws IOException {
      locate(path, Change.ALTER);
      super.setOwner(path, user, group);
    }

    @Override
    public void setTimes(Path path, long modified, long accessed) throws IOException {
      locate(path, Change.ALTER);
      super.setTimes(path, modified, accessed);
    }

    /** A parent that really exists may be missing from the overlay. */
    private void prepare(Path path, Change change) throws IOException {
      locate(path, change).toFile().getParentFile().mkdirs();
    }
  }
}
