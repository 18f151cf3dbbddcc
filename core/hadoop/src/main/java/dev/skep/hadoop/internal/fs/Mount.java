package dev.skep.hadoop.internal.fs;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.skep.hadoop.internal.Folders;
import dev.skep.hadoop.internal.Lease;
import dev.skep.hadoop.internal.LocalHadoop;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;

/**
 * Where the paths of one scheme and authority lie on this machine, and which of them may change.
 *
 * <p>Each cluster has a folder in the sandbox. So has the local root, as an overlay for the paths
 * that neither exist nor may be made.
 */
final class Mount {
  /** What a write does to its path. */
  enum Change {
    MAKE_FILE,
    MAKE_FOLDER,
    /** Changes the content or attributes of what the path, if it is a link, leads to. */
    ALTER,
    /** Deletes or moves away the path itself. */
    REMOVE
  }

  private static final Map<String, String> SAME_STORE =
      Map.of("s3a", "s3", "s3n", "s3", "abfss", "abfs", "wasbs", "wasb");

  /** The folders that Hive and Hadoop make inside a table: staging, partitions, transactions. */
  private static final Pattern PART_OF_TABLE =
      Pattern.compile("[._].*|.*=.*|(base|delta|delete_delta)_\\d.*|HIVE_UNION_SUBDIR_.*");

  private final URI uri;
  private final Configuration conf;
  private final Path sandbox;
  private final Path work;
  private final Lease lease;

  Mount(URI uri, Configuration conf) throws IOException {
    this.uri = uri;
    this.conf = conf;
    this.sandbox = folder(LocalHadoop.SANDBOX_FOLDER, conf);
    this.work = folder(LocalHadoop.WORK_FOLDER, conf);
    this.lease = Lease.of(conf);
  }

  /** Returns the file behind an absolute path. */
  Path locate(org.apache.hadoop.fs.Path path) {
    Path named = named(path);
    if (!isLocal()) {
      return inSandbox(named);
    }
    boolean real =
        belongsToTest(named)
            || Folders.exists(named)
            || (!Folders.exists(inSandbox(named)) && isWritable(WritablePlaces.real(named)));
    return real ? named : inSandbox(named);
  }

  /** Returns the folder whose entries show in a listing of {@code path} beside any real ones. */
  Path overlay(org.apache.hadoop.fs.Path path) {
    return inSandbox(named(path));
  }

  /**
   * Returns the file behind an absolute path that is about to change.
   *
   * @throws IOException if the test may not change it
   */
  Path locate(org.apache.hadoop.fs.Path path, Change change) throws IOException {
    checkLease(path);
    Path file = locate(path);
    Path parent = file.getParent();
    Path real =
        change == Change.REMOVE && parent != null
            ? WritablePlaces.real(parent).resolve(file.getFileName())
            : WritablePlaces.real(file);
    if (!isWritable(real)) {
      throw refuse(path, real);
    }
    Path named = named(path);
    if (isLocal() && !file.equals(named) && addsToRealFolder(named, change)) {
      throw refuse(path, named);
    }
    return file;
  }

  void checkLease(org.apache.hadoop.fs.Path path) throws IOException {
    if (lease.isClosed()) {
      throw new IOException("Cannot change " + path + ": the test that started this has ended");
    }
  }

  /** Diverting such a write would let an INSERT into a folder of real files seem to work. */
  private boolean addsToRealFolder(Path named, Change change) {
    Path entry = named;
    Path folder = named.getParent();
    while (folder != null && !Files.exists(folder)) {
      entry = folder;
      folder = folder.getParent();
    }
    if (folder == null
        || folder.getParent() == null
        || Folders.exists(inSandbox(entry))
        || WritablePlaces.temporaryRoots().anyMatch(WritablePlaces.real(folder)::equals)) {
      return false;
    }
    return !Files.isDirectory(folder)
        || (change == Change.MAKE_FILE && entry.equals(named))
        || PART_OF_TABLE.matcher(entry.getFileName().toString()).matches();
  }

  private IOException refuse(org.apache.hadoop.fs.Path path, Path real) {
    String name = isLocal() ? named(path).toString() : path.toString();
    IOException refusal =
        new IOException(
            "Skep refuses to change %s%s: %s"
                .formatted(
                    name,
                    name.equals(real.toString()) ? "" : " (which is " + real + ")",
                    reason(real)));
    lease.recordRefusal(refusal, sandbox);
    return refusal;
  }

  private String reason(Path real) {
    if (belongsToSkep(real)) {
      return "it belongs to Skep, and later tests need it. The test's folder is " + sandbox;
    }
    Path folder = real;
    while (folder != null && !Files.isDirectory(folder)) {
      folder = folder.getParent();
    }
    return """
        a test may write only in its own folder%s. Work on a copy in the test's folder, or allow \
        the write with %s=%s\
        """
        .formatted(
            WritablePlaces.includeTemporaryFolders()
                ? ", the build's output and temporary folders made during this run"
                : "",
            LocalHadoop.WRITABLE_PATHS,
            folder);
  }

  private boolean isWritable(Path real) {
    return belongsToTest(real)
        || (!belongsToSkep(real) && (isAllowedByUser(real) || WritablePlaces.contain(real)));
  }

  private boolean belongsToTest(Path path) {
    return path.startsWith(sandbox) || path.startsWith(work);
  }

  private boolean belongsToSkep(Path real) {
    String own = conf.getRaw(LocalHadoop.OWN_FOLDER);
    return own != null && real.startsWith(own);
  }

  private boolean isAllowedByUser(Path real) {
    String key = LocalHadoop.WRITABLE_PATHS;
    return Stream.of(conf.get(key, ""), System.getProperty(key, ""))
        .flatMap(folders -> Arrays.stream(folders.split(",", -1)))
        .filter(entry -> !entry.isBlank())
        .map(entry -> new org.apache.hadoop.fs.Path(entry.strip()).toUri().getPath())
        .anyMatch(entry -> real.startsWith(WritablePlaces.real(Path.of(entry))));
  }

  private boolean isLocal() {
    return "file".equals(uri.getScheme());
  }

  private Path inSandbox(Path named) {
    return sandbox.resolve(".mounts").resolve(store()).resolve(named.getRoot().relativize(named));
  }

  /** On a cluster {@code hdfs:///data} is {@code /data}, and a port may be left out. */
  private String store() {
    String scheme = uri.getScheme().toLowerCase(Locale.ROOT);
    String authority = uri.getAuthority();
    if (authority == null) {
      return isLocal() || scheme.equals("hdfs") || scheme.equals("viewfs") ? "root" : scheme;
    }
    String host = authority.toLowerCase(Locale.ROOT).replaceFirst(":\\d+$", "");
    return SAME_STORE.getOrDefault(scheme, scheme) + "-" + URLEncoder.encode(host, UTF_8);
  }

  /** Normalizing drops each {@code ..} that would climb above the root. */
  private static Path named(org.apache.hadoop.fs.Path path) {
    return new File(path.toUri().getPath()).toPath().toAbsolutePath().normalize();
  }

  private static Path folder(String key, Configuration conf) throws IOException {
    String folder = conf.getRaw(key);
    if (folder == null) {
      throw new IOException("Skep's file system is configured without " + key);
    }
    return Path.of(folder);
  }
}
