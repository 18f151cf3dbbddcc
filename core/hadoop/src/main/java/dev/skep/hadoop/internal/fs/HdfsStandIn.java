package dev.skep.hadoop.internal.fs;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.BlockLocation;
import org.apache.hadoop.fs.ContentSummary;
import org.apache.hadoop.fs.CreateFlag;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileChecksum;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FsServerDefaults;
import org.apache.hadoop.fs.FsStatus;
import org.apache.hadoop.fs.LocatedFileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.PathFilter;
import org.apache.hadoop.fs.QuotaUsage;
import org.apache.hadoop.fs.RemoteIterator;
import org.apache.hadoop.fs.permission.AclEntry;
import org.apache.hadoop.fs.permission.AclStatus;
import org.apache.hadoop.fs.permission.FsAction;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.fs.viewfs.ConfigUtil;
import org.apache.hadoop.fs.viewfs.ViewFileSystem;
import org.apache.hadoop.fs.viewfs.ViewFileSystemOverloadScheme;
import org.apache.hadoop.hdfs.DistributedFileSystem;
import org.apache.hadoop.hdfs.protocol.EncryptionZone;
import org.apache.hadoop.util.Progressable;
import org.apache.hadoop.util.functional.RemoteIterators;
import org.jspecify.annotations.Nullable;

/**
 * A {@link ClusterFileSystem} for {@code hdfs:}, of a class that {@code HdfsAdmin} accepts. Before
 * TRUNCATE, the metastore asks it whether the table is encrypted. Of the two classes that will do,
 * this is the one for which Hive makes no other calls to a name node.
 */
public final class HdfsStandIn extends ViewFileSystemOverloadScheme {
  private final FileSystem files = new ClusterFileSystem();

  public HdfsStandIn() throws IOException {}

  /** The inherited method would close a table of mounts, which this class never makes. */
  @Override
  public void close() {}

  @Override
  public void initialize(URI name, Configuration conf) throws IOException {
    setConf(conf);
    files.initialize(name, conf);
  }

  @Override
  public FileSystem getRawFileSystem(Path path, Configuration conf) {
    return new DistributedFileSystem() {
      @Override
      public @Nullable EncryptionZone getEZForPath(Path ignored) {
        return null;
      }
    };
  }

  @Override
  public FileSystem[] getChildFileSystems() {
    return new FileSystem[] {files};
  }

  @Override
  public URI canonicalizeUri(URI uri) {
    return uri;
  }

  @Override
  public RemoteIterator<LocatedFileStatus> listLocatedStatus(Path path, PathFilter filter)
      throws IOException {
    return RemoteIterators.filteringRemoteIterator(
        files.listLocatedStatus(path), status -> filter.accept(status.getPath()));
  }

  @Override
  public long getDefaultBlockSize() {
    return getDefaultBlockSize(getWorkingDirectory());
  }

  @Override
  public short getDefaultReplication() {
    return getDefaultReplication(getWorkingDirectory());
  }

  @Override
  public String getScheme() {
    return files.getScheme();
  }

  @Override
  public URI getUri() {
    return files.getUri();
  }

  @Override
  public Path getHomeDirectory() {
    return files.getHomeDirectory();
  }

  @Override
  public Path getWorkingDirectory() {
    return files.getWorkingDirectory();
  }

  @Override
  public void setWorkingDirectory(Path path) {
    files.setWorkingDirectory(path);
  }

  @Override
  public Path resolvePath(Path path) throws IOException {
    return files.resolvePath(path);
  }

  @Override
  public FSDataInputStream open(Path path, int buffer) throws IOException {
    return files.open(path, buffer);
  }

  @Override
  public FSDataOutputStream create(
      Path path,
      FsPermission mode,
      boolean overwrite,
      int buffer,
      short copies,
      long block,
      Progressable progress)
      throws IOException {
    return files.create(path, mode, overwrite, buffer, copies, block, progress);
  }

  @Override
  public FSDataOutputStream createNonRecursive(
      Path path,
      FsPermission mode,
      EnumSet<CreateFlag> flags,
      int buffer,
      short copies,
      long block,
      Progressable progress)
      throws IOException {
    return files.createNonRecursive(path, mode, flags, buffer, copies, block, progress);
  }

  @Override
  public FSDataOutputStream append(Path path, int buffer, Progressable progress)
      throws IOException {
    return files.append(path, buffer, progress);
  }

  @Override
  public void concat(Path target, Path[] sources) throws IOException {
    files.concat(target, sources);
  }

  @Override
  public boolean truncate(Path path, long length) throws IOException {
    return files.truncate(path, length);
  }

  @Override
  public boolean delete(Path path, boolean recursive) throws IOException {
    return files.delete(path, recursive);
  }

  @Override
  public boolean rename(Path source, Path target) throws IOException {
    return files.rename(source, target);
  }

  @Override
  public boolean mkdirs(Path path) throws IOException {
    return files.mkdirs(path);
  }

  @Override
  public boolean mkdirs(Path path, FsPermission mode) throws IOException {
    return files.mkdirs(path, mode);
  }

  @Override
  public FileStatus getFileStatus(Path path) throws IOException {
    return files.getFileStatus(path);
  }

  @Override
  public FileStatus[] listStatus(Path path) throws IOException {
    return files.listStatus(path);
  }

  @Override
  public BlockLocation[] getFileBlockLocations(FileStatus file, long start, long length)
      throws IOException {
    return files.getFileBlockLocations(file, start, length);
  }

  @Override
  public FileChecksum getFileChecksum(Path path) throws IOException {
    return files.getFileChecksum(path);
  }

  @Override
  public FileChecksum getFileChecksum(Path path, long length) throws IOException {
    return files.getFileChecksum(path, length);
  }

  @Override
  public ContentSummary getContentSummary(Path path) throws IOException {
    return files.getContentSummary(path);
  }

  @Override
  public QuotaUsage getQuotaUsage(Path path) throws IOException {
    return files.getQuotaUsage(path);
  }

  @Override
  public FsStatus getStatus(Path path) throws IOException {
    return files.getStatus(path);
  }

  @Override
  public void access(Path path, FsAction action) throws IOException {
    files.access(path, action);
  }

  @Override
  public void setOwner(Path path, String user, String group) throws IOException {
    files.setOwner(path, user, group);
  }

  @Override
  public void setPermission(Path path, FsPermission mode) throws IOException {
    files.setPermission(path, mode);
  }

  @Override
  public boolean setReplication(Path path, short copies) throws IOException {
    return files.setReplication(path, copies);
  }

  @Override
  public void setTimes(Path path, long modified, long accessed) throws IOException {
    files.setTimes(path, modified, accessed);
  }

  @Override
  public void modifyAclEntries(Path path, List<AclEntry> entries) throws IOException {
    files.modifyAclEntries(path, entries);
  }

  @Override
  public void removeAclEntries(Path path, List<AclEntry> entries) throws IOException {
    files.removeAclEntries(path, entries);
  }

  @Override
  public void setAcl(Path path, List<AclEntry> entries) throws IOException {
    files.setAcl(path, entries);
  }

  @Override
  public void removeAcl(Path path) throws IOException {
    files.removeAcl(path);
  }

  @Override
  public void removeDefaultAcl(Path path) throws IOException {
    files.removeDefaultAcl(path);
  }

  /** {@code dfs -df} needs one for the root, and only a real view can make it. */
  @Override
  public MountPoint[] getMountPoints() {
    Configuration conf = new Configuration(files.getConf());
    ConfigUtil.addLinkMergeSlash(conf, "skep", getUri().resolve("/"));
    try (ViewFileSystem view = new ViewFileSystem()) {
      view.initialize(URI.create("viewfs://skep/"), conf);
      return view.getMountPoints();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public AclStatus getAclStatus(Path path) throws IOException {
    return files.getAclStatus(path);
  }

  @Override
  public Map<String, byte[]> getXAttrs(Path path) throws IOException {
    return files.getXAttrs(path);
  }

  @Override
  public long getDefaultBlockSize(Path path) {
    return files.getDefaultBlockSize(path);
  }

  @Override
  public short getDefaultReplication(Path path) {
    return files.getDefaultReplication(path);
  }

  @Override
  public FsServerDefaults getServerDefaults(Path path) throws IOException {
    return files.getServerDefaults(path);
  }

  @Override
  public boolean hasPathCapability(Path path, String capability) throws IOException {
    return files.hasPathCapability(path, capability);
  }

  @Override
  public void setVerifyChecksum(boolean verify) {
    files.setVerifyChecksum(verify);
  }

  @Override
  public void setWriteChecksum(boolean write) {
    files.setWriteChecksum(write);
  }
}
