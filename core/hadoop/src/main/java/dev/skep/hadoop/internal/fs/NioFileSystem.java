package dev.skep.hadoop.internal.fs;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.skep.hadoop.internal.Folders;
import dev.skep.hadoop.internal.fs.Mount.Change;
import java.io.BufferedOutputStream;
import java.io.FileNotFoundException;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;
import org.apache.hadoop.fs.BufferedFSInputStream;
import org.apache.hadoop.fs.CreateFlag;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileAlreadyExistsException;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.ParentNotDirectoryException;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.PathIsNotEmptyDirectoryException;
import org.apache.hadoop.fs.permission.AclEntry;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.util.Progressable;
import org.jspecify.annotations.Nullable;

/** Local files that behave as those of HDFS do, reached without starting a process. */
class NioFileSystem extends MountedFileSystem {
  private static final int BUFFER_SIZE = 16 * 1024;

  @Override
  public boolean exists(Path path) {
    return pathToFile(path).exists();
  }

  @Override
  public FileStatus getFileStatus(Path path) throws IOException {
    return Attributes.status(locate(path), makeQualified(path), getDefaultBlockSize(path));
  }

  /** Links show as what they lead to. */
  @Override
  public FileStatus getFileLinkStatus(Path path) throws IOException {
    return getFileStatus(path);
  }

  @Override
  public boolean supportsSymlinks() {
    return false;
  }

  @Override
  public void createSymlink(Path target, Path link, boolean createParent) {
    throw new UnsupportedOperationException("Symlinks are not supported, as on HDFS: " + link);
  }

  @Override
  public FileStatus[] listStatus(Path path) throws IOException {
    java.nio.file.Path folder = locate(path);
    if (!Files.isDirectory(folder)) {
      return new FileStatus[] {getFileStatus(path)};
    }
    Path qualified = makeQualified(path);
    SortedSet<String> names = new TreeSet<>();
    for (java.nio.file.Path layer : List.of(folder, mount().overlay(qualified))) {
      String[] entries = layer.toFile().list();
      if (entries != null) {
        names.addAll(List.of(entries));
      } else if (layer.equals(folder)) {
        throw new FileNotFoundException("Cannot list " + path);
      }
    }
    long blockSize = getDefaultBlockSize(path);
    List<FileStatus> statuses = new ArrayList<>();
    for (String name : names) {
      // The "./" keeps a colon in the name from being read as the end of a scheme.
      Path entry = new Path(qualified, new Path(null, null, "./" + name));
      try {
        statuses.add(Attributes.status(locate(entry), entry, blockSize));
      } catch (FileNotFoundException ignored) {
        // It was deleted meanwhile, or is a link that leads nowhere.
      }
    }
    return statuses.toArray(FileStatus[]::new);
  }

  @Override
  public FSDataInputStream open(Path path, int bufferSize) throws IOException {
    java.nio.file.Path file = locate(path);
    if (!Files.isRegularFile(file)) {
      throw new FileNotFoundException(
          Files.exists(file) ? "Path is not a file: " + path : "File " + path + " does not exist");
    }
    return new FSDataInputStream(
        new BufferedFSInputStream(new SeekableFile(file, statistics), BUFFER_SIZE));
  }

  @Override
  public FSDataOutputStream create(
      Path path,
      boolean overwrite,
      int bufferSize,
      short replication,
      long blockSize,
      @Nullable Progressable progress)
      throws IOException {
    return create(path, null, overwrite, bufferSize, replication, blockSize, progress);
  }

  @Override
  public FSDataOutputStream create(
      Path path,
      @Nullable FsPermission permission,
      boolean overwrite,
      int bufferSize,
      short replication,
      long blockSize,
      @Nullable Progressable progress)
      throws IOException {
    java.nio.file.Path file = locate(path, Change.MAKE_FILE);
    if (file.toFile().exists() && (!overwrite || Files.isDirectory(file))) {
      throw new FileAlreadyExistsException("File already exists: " + path);
    }
    makeFolders(file.getParent(), path);
    FSDataOutputStream out = new FSDataOutputStream(output(path, file, false), null);
    restrict(file, permission, FsPermission.getFileDefault());
    return out;
  }

  @Override
  public FSDataOutputStream createNonRecursive(
      Path path,
      @Nullable FsPermission permission,
      boolean overwrite,
      int bufferSize,
      short replication,
      long blockSize,
      @Nullable Progressable progress)
      throws IOException {
    if (!exists(absolute(path).getParent())) {
      throw new FileNotFoundException("Parent directory doesn't exist: " + path.getParent());
    }
    return create(path, permission, overwrite, bufferSize, replication, blockSize, progress);
  }

  @Override
  public FSDataOutputStream createNonRecursive(
      Path path,
      @Nullable FsPermission permission,
      EnumSet<CreateFlag> flags,
      int bufferSize,
      short replication,
      long blockSize,
      @Nullable Progressable progress)
      throws IOException {
    boolean overwrite = flags.contains(CreateFlag.OVERWRITE);
    return createNonRecursive(
        path, permission, overwrite, bufferSize, replication, blockSize, progress);
  }

  @Override
  public FSDataOutputStream append(Path path, int bufferSize, @Nullable Progressable progress)
      throws IOException {
    long length = getFileStatus(path).getLen();
    return new FSDataOutputStream(output(path, locate(path, Change.ALTER), true), null, length);
  }

  /** The inherited method would overwrite the target. */
  @Override
  public void concat(Path target, Path[] sources) throws IOException {
    try (OutputStream out = append(target)) {
      for (Path source : sources) {
        Files.copy(locate(source, Change.REMOVE), out);
      }
    }
    for (Path source : sources) {
      delete(source, false);
    }
  }

  @Override
  public boolean truncate(Path path, long length) throws IOException {
    locate(path, Change.ALTER);
    return super.truncate(path, length);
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
    java.nio.file.Path folder = locate(path, Change.MAKE_FOLDER);
    if (folder.toFile().isFile()) {
      throw new FileAlreadyExistsException("Path is not a directory: " + path);
    }
    makeFolders(folder, path);
    restrict(folder, permission, FsPermission.getDirDefault());
    return true;
  }

  /** Moves into a target that is a folder, and never replaces anything. */
  @Override
  public boolean rename(Path source, Path target) throws IOException {
    if (!Folders.exists(locate(source))) {
      return false;
    }
    java.nio.file.Path from = locate(source, Change.REMOVE);
    Path destination =
        absolute(pathToFile(target).isDirectory() ? new Path(target, source.getName()) : target);
    java.nio.file.Path to =
        locate(destination, Files.isDirectory(from) ? Change.MAKE_FOLDER : Change.MAKE_FILE);
    if (to.startsWith(from) || to.toFile().exists()) {
      return to.equals(from);
    }
    if (!pathToFile(destination.getParent()).isDirectory()) {
      return false;
    }
    makeFolders(to.getParent(), destination);
    if (!from.toFile().renameTo(to.toFile())) {
      // The two lie on different volumes.
      Folders.copy(from, to);
      Folders.delete(from);
    }
    return true;
  }

  @Override
  public boolean delete(Path path, boolean recursive) throws IOException {
    if (!Folders.exists(locate(path))) {
      return false;
    }
    java.nio.file.Path file = locate(path, Change.REMOVE);
    if (!recursive && Files.isDirectory(file, NOFOLLOW_LINKS) && !Folders.entries(file).isEmpty()) {
      throw new PathIsNotEmptyDirectoryException(path.toString());
    }
    Folders.delete(file);
    return true;
  }

  @Override
  public void setPermission(Path path, FsPermission permission) throws IOException {
    Attributes.setPermission(existing(path), permission);
  }

  /** Only root could give a file away, so every file stays the test's. */
  @Override
  public void setOwner(Path path, @Nullable String user, @Nullable String group)
      throws IOException {
    existing(path);
  }

  /** A test has one user, so access lists are accepted and not kept, as owners are. */
  @Override
  public void modifyAclEntries(Path path, List<AclEntry> entries) throws IOException {
    existing(path);
  }

  @Override
  public void removeAclEntries(Path path, List<AclEntry> entries) throws IOException {
    existing(path);
  }

  @Override
  public void setAcl(Path path, List<AclEntry> entries) throws IOException {
    existing(path);
  }

  @Override
  public void removeAcl(Path path) throws IOException {
    existing(path);
  }

  @Override
  public void removeDefaultAcl(Path path) throws IOException {
    existing(path);
  }

  @Override
  public void setTimes(Path path, long modified, long accessed) throws IOException {
    existing(path);
    super.setTimes(path, modified, accessed);
  }

  private java.nio.file.Path existing(Path path) throws IOException {
    if (!exists(path)) {
      throw new FileNotFoundException("File " + path + " does not exist");
    }
    return locate(path, Change.ALTER);
  }

  /** Most callers ask for the default, which a new file has already. */
  private void restrict(java.nio.file.Path file, @Nullable FsPermission wanted, FsPermission usual)
      throws IOException {
    if (wanted != null && !wanted.equals(usual)) {
      Attributes.setPermission(file, wanted.applyUMask(FsPermission.getUMask(getConf())));
    }
  }

  private static void makeFolders(java.nio.file.@Nullable Path folder, Path forPath)
      throws IOException {
    if (folder == null || folder.toFile().isDirectory()) {
      return;
    }
    makeFolders(folder.getParent(), forPath);
    if (folder.toFile().mkdir() || Files.isDirectory(folder)) {
      return;
    }
    throw Folders.exists(folder)
        ? new ParentNotDirectoryException("Parent path is not a directory: " + forPath)
        : new IOException("Cannot create the folder " + folder + " for " + forPath);
  }

  /** A stream that was opened in time is refused too, once the lease has ended. */
  private OutputStream output(Path path, java.nio.file.Path file, boolean append)
      throws IOException {
    OutputStream unbuffered =
        new FileOutputStream(file.toFile(), append) {
          @Override
          public void write(byte[] bytes, int offset, int length) throws IOException {
            mount().checkLease(path);
            super.write(bytes, offset, length);
            // Counted below the buffer, because Tez writes a few bytes at a time.
            statistics.incrementBytesWritten(length);
          }
        };
    return new BufferedOutputStream(unbuffered, BUFFER_SIZE);
  }
}
