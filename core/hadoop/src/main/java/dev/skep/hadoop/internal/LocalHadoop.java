package dev.skep.hadoop.internal;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.security.UserGroupInformation;

/** The settings that keep Hadoop inside this JVM and inside one folder. */
public final class LocalHadoop {
  /** The user's setting: more folders, separated by commas, in which tests may write. */
  public static final String WRITABLE_PATHS = "skep.writablePaths";

  /** The setting that tells a file system the real path of the test's folder. */
  public static final String SANDBOX_FOLDER = "skep.internal.sandboxFolder";

  /** The setting that tells a file system or job runner the real path of the scratch folder. */
  public static final String WORK_FOLDER = "skep.internal.workFolder";

  /**
   * An optional setting: the real path of a folder of Skep's own. Nothing in it may change, but for
   * the test's folder and the scratch folder.
   */
  public static final String OWN_FOLDER = "skep.internal.ownFolder";

  /** The {@code mapreduce.framework.name} of Skep's job runner. */
  public static final String FRAMEWORK = "skep";

  /** Read once, because a script can change the property with {@code SET system:}. */
  public static final Path TEMPORARY_FOLDER = Path.of(System.getProperty("java.io.tmpdir"));

  private static final String FS = "dev.skep.hadoop.internal.fs.";

  private static final List<String> CLUSTER_SCHEMES =
      List.of(
          "abfs",
          "abfss",
          "adl",
          "alluxio",
          "cos",
          "cosn",
          "dbfs",
          "ftp",
          "gs",
          "hdfs",
          "maprfs",
          "o3fs",
          "obs",
          "oci",
          "ofs",
          "oss",
          "pfile",
          "s3",
          "s3a",
          "s3n",
          "sftp",
          "swebhdfs",
          "swift",
          "viewfs",
          "wasb",
          "wasbs",
          "webhdfs");

  private static final Map<String, String> IDENTITY =
      Map.of(
          // A cluster's core-site.xml must not send us to its Kerberos or LDAP server.
          "hadoop.security.authentication",
          "simple",
          "hadoop.security.group.mapping",
          OneGroupMapping.class.getName());

  private LocalHadoop() {}

  /**
   * Returns the settings that give a configuration Skep's file systems and job runner. Creates the
   * two folders, and gives Hadoop's JVM-wide login its settings unless it has some.
   *
   * @param sandboxFolder the test's folder, which also holds the files of cluster paths
   * @param workFolder for Hadoop's scratch files; it may be emptied whenever no job runs
   * @param stock whether to use Hadoop's own job runner and local file system, behind the same
   *     guard
   */
  public static Map<String, String> settings(Path sandboxFolder, Path workFolder, boolean stock) {
    prepareLogin();
    Path work = realFolder(workFolder);
    Map<String, String> settings = new LinkedHashMap<>(IDENTITY);
    settings.put(SANDBOX_FOLDER, realFolder(sandboxFolder).toString());
    settings.put(WORK_FOLDER, work.toString());

    // Whatever a core-site.xml says, no path leads to a cluster, its key server or the user's
    // trash.
    settings.put("fs.defaultFS", "file:///");
    settings.put("fs.trash.interval", "0");
    settings.put("hadoop.security.credential.provider.path", "");
    settings.put("mapreduce.job.hdfs-servers", "");
    mount(settings, "file", stock ? "StockFileSystem" : "SandboxFileSystem");
    CLUSTER_SCHEMES.forEach(scheme -> mount(settings, scheme, "ClusterFileSystem"));

    // Jobs run in this JVM, and need nothing that a cluster's mapred-site.xml would ship or
    // encrypt.
    settings.put("mapreduce.framework.name", stock ? "local" : FRAMEWORK);
    settings.put("mapreduce.jobtracker.address", "local");
    settings.put("mapreduce.application.framework.path", "");
    settings.put("mapreduce.job.encrypted-intermediate-data", "false");
    // The wildcard stands for jars copied to the staging folder, and local ones are not copied.
    settings.put("mapreduce.client.libjars.wildcard", "false");
    // Hadoop's own shuffle cannot read from a folder whose name has a space.
    if (stock && work.toUri().toString().contains("%")) {
      settings.put(
          "mapreduce.job.reduce.shuffle.consumer.plugin.class",
          "dev.skep.hadoop.internal.job.LocalShuffle");
    }

    // By default these lie below hadoop.tmp.dir, where tests keep their own files, or in /tmp.
    settings.put("mapreduce.cluster.local.dir", work.resolve("local").toString());
    settings.put("mapreduce.cluster.temp.dir", work.resolve("temp").toString());
    settings.put("mapreduce.jobtracker.staging.root.dir", work.resolve("staging").toString());
    settings.put("mapreduce.jobtracker.system.dir", work.resolve("system").toString());
    settings.put("yarn.app.mapreduce.am.staging-dir", work.resolve("staging").toString());
    settings.put("io.seqfile.local.dir", work.resolve("sequence").toString());

    // A client would sleep for seconds before it asks whether a job has ended.
    settings.put("mapreduce.client.completion.pollinterval", "1");
    settings.put("mapreduce.client.progressmonitor.pollinterval", "1");
    settings.put("yarn.app.mapreduce.client.job.max-retries", "0");
    // Each map task allocates its sort buffer whole. Skep's runner takes this as an upper limit.
    settings.put("mapreduce.task.io.sort.mb", stock ? "16" : "64");
    // Otherwise each job warns that its driver does not implement Tool.
    settings.put("mapreduce.client.genericoptionsparser.used", "true");
    return settings;
  }

  /**
   * Returns the local file that holds, or would hold, the content of a path or URI.
   *
   * @throws IllegalArgumentException if the scheme is not one that {@link #settings} mounts
   */
  public static Path localFile(Configuration conf, String location) {
    org.apache.hadoop.fs.Path path = new org.apache.hadoop.fs.Path(location);
    FileSystem fs;
    try {
      fs = path.getFileSystem(conf);
    } catch (IOException e) {
      throw new IllegalArgumentException("Cannot reach " + location + ": " + e.getMessage(), e);
    }
    if ((fs instanceof LocalFileSystem local ? local.getRaw() : fs)
        instanceof RawLocalFileSystem raw) {
      return raw.pathToFile(path).toPath();
    }
    throw new IllegalArgumentException(
        location + " is not on this machine: use a local path or one of " + CLUSTER_SCHEMES);
  }

  static Path realFolder(Path folder) {
    try {
      return (Files.isDirectory(folder) ? folder : Files.createDirectories(folder)).toRealPath();
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot create the folder " + folder, e);
    }
  }

  private static void mount(Map<String, String> settings, String scheme, String fileSystem) {
    settings.put("fs." + scheme + ".impl", FS + fileSystem);
    settings.put("fs.AbstractFileSystem." + scheme + ".impl", FS + "SandboxFs");
    // Hadoop's cache is JVM-wide and keyed by scheme: it would mix sandboxes, and the user's own.
    settings.put("fs." + scheme + ".impl.disable.cache", "true");
  }

  /** Keeps Hadoop's JVM-wide login local, unless the user's own code has set it up. */
  public static synchronized void prepareLogin() {
    if (!UserGroupInformation.isInitialized()) {
      resetLogin();
    }
  }

  /** Makes Hadoop's JVM-wide login local, whatever it was. */
  public static void resetLogin() {
    Configuration conf = new Configuration(false);
    IDENTITY.forEach(conf::set);
    UserGroupInformation.setConfiguration(conf);
  }
}
