package dev.skep.pig;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.skep.hadoop.internal.Folders;
import dev.skep.hadoop.internal.LocalHadoop;
import dev.skep.pig.internal.files.ClusterFolder;
import dev.skep.pig.internal.files.TestScope;
import java.io.BufferedReader;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.io.compress.CompressionCodecFactory;
import org.apache.pig.impl.PigContext;

/**
 * The files that scripts see. A path that does not exist on this machine, {@code hdfs://} and
 * {@code s3a://} URIs included, lives in a temporary folder.
 *
 * <p>A file put here is seen by every script until the test ends or, if the set-up of a class put
 * it here, until the class does. What a script stores is seen here by the thread that ran it, until
 * the test ends or that thread creates or runs another {@link PigTest}.
 */
public final class Cluster {
  private record Stored(TestScope scope, ClusterFolder folder) {}

  private static final ThreadLocal<Stored> LAST_RUN = new ThreadLocal<>();

  Cluster() {}

  /** The same as {@link PigTest#getCluster()}: there is one cluster, whatever the context. */
  public Cluster(PigContext context) {}

  /** Puts a local file or folder on the cluster, in the place of what is there. */
  public void update(Path local, Path target) throws IOException {
    copyFromLocalFile(local, target, true);
  }

  /** Puts a local file or folder on the cluster, in the place of what is there. */
  public void copyFromLocalFile(Path local, Path target) throws IOException {
    copyFromLocalFile(local, target, true);
  }

  /**
   * Puts a local file or folder on the cluster.
   *
   * @throws FileAlreadyExistsException if the target exists and {@code overwrite} is false
   */
  public void copyFromLocalFile(Path local, Path target, boolean overwrite) throws IOException {
    java.nio.file.Path source = java.nio.file.Path.of(local.toUri().getPath());
    if (!Files.exists(source)) {
      throw new FileNotFoundException("There is no file " + source.toAbsolutePath());
    }
    synchronized (staged()) {
      java.nio.file.Path file = locate(target);
      if (!Files.exists(file) || !Files.isSameFile(source, file)) {
        Folders.copy(source.toRealPath(), makeRoom(target, overwrite));
      }
    }
  }

  /** Puts lines on the cluster as a UTF-8 file, in the place of what is there. */
  public void copyFromLocalFile(String[] lines, String target) throws IOException {
    copyFromLocalFile(lines, target, true);
  }

  /**
   * Puts lines on the cluster as a UTF-8 file.
   *
   * @throws FileAlreadyExistsException if the target exists and {@code overwrite} is false
   */
  public void copyFromLocalFile(String[] lines, String target, boolean overwrite)
      throws IOException {
    synchronized (staged()) {
      Files.write(makeRoom(new Path(target), overwrite), Arrays.asList(lines), UTF_8);
    }
  }

  /** Tells whether a test has put this path here, a script has stored it, or it is a real file. */
  public boolean exists(Path path) throws IOException {
    return path.getFileSystem(view(path)).exists(path);
  }

  /**
   * Deletes a file or folder, and tells whether there was one.
   *
   * @throws IOException if it is a real file outside the build's output and temporary folders
   */
  public boolean delete(Path path) throws IOException {
    boolean deleted = false;
    synchronized (staged()) {
      for (ClusterFolder folder : folders()) {
        FileSystem files = path.getFileSystem(folder.configuration());
        deleted |= files.exists(path) && files.delete(path, true);
      }
    }
    return deleted;
  }

  /**
   * Returns the lines of a UTF-8 file, or of the part files that a STORE has left in a folder.
   *
   * @throws FileNotFoundException if there is no such path
   */
  public List<String> readLines(String location) throws IOException {
    Path path = new Path(location);
    Configuration conf = view(path);
    FileSystem files = path.getFileSystem(conf);
    CompressionCodecFactory codecs = new CompressionCodecFactory(conf);
    List<String> lines = new ArrayList<>();
    // A folder's markers, such as _SUCCESS, hold no rows. A file that the test names is always
    // read.
    boolean isFolder = files.getFileStatus(path).isDirectory();
    for (FileStatus part :
        files.listStatus(path, file -> !isFolder || !file.getName().matches("[._].*"))) {
      CompressionCodec codec = codecs.getCodec(part.getPath());
      try (InputStream raw = files.open(part.getPath());
          InputStream in = codec == null ? raw : codec.createInputStream(raw)) {
        new BufferedReader(new InputStreamReader(in, UTF_8)).lines().forEach(lines::add);
      }
    }
    return lines;
  }

  /** Makes this the folder in which the calling thread looks for what a script has stored. */
  static void show(ClusterFolder folder) {
    LAST_RUN.set(new Stored(TestScope.current(), folder));
  }

  /** Clears the place for a new file, and returns it. */
  private java.nio.file.Path makeRoom(Path target, boolean overwrite) throws IOException {
    if (!overwrite && exists(target)) {
      throw new FileAlreadyExistsException(target.toString());
    }
    if (!Files.exists(locate(target))) {
      TestScope.current().deleteAtEnd(locate(target));
    }
    // Deleting goes through the file system, which refuses to touch the project's own files.
    delete(target);
    java.nio.file.Path file = locate(target);
    Files.createDirectories(file.getParent());
    return file;
  }

  private static ClusterFolder staged() throws IOException {
    return TestScope.current().stagedToChange();
  }

  private static java.nio.file.Path locate(Path path) throws IOException {
    return LocalHadoop.localFile(staged().configuration(), path.toString());
  }

  /** The configuration of the first folder that has the path. */
  private static Configuration view(Path path) throws IOException {
    Configuration conf = folders().get(0).configuration();
    return path.getFileSystem(conf).exists(path) ? conf : staged().configuration();
  }

  private static List<ClusterFolder> folders() throws IOException {
    ClusterFolder staged = staged();
    Stored last = LAST_RUN.get();
    return last == null || last.scope.hasEnded() ? List.of(staged) : List.of(last.folder, staged);
  }
}
