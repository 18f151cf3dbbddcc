package dev.skep.hadoop.internal.job;

import dev.skep.hadoop.internal.Folders;
import dev.skep.hadoop.internal.LocalHadoop;
import java.io.Closeable;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.MRJobConfig;

/**
 * A job's distributed cache. Jars are used where they lie. Other files are copied, archives are
 * unpacked, and both are linked into the working directory while the job runs.
 */
public final class CacheFiles implements Closeable {
  /** Hive ships its plans and hash tables to a cluster, but reads them in place when local. */
  private static final Pattern HIVES_OWN =
      Pattern.compile(".*/(map\\.xml#map\\.xml|reduce\\.xml#reduce\\.xml|Stage-\\d+\\.tar\\.gz)");

  private final JobConf conf;
  private final Path folder;
  private final Map<String, String> localPaths = new LinkedHashMap<>();
  private final Map<String, Path> links = new LinkedHashMap<>();
  private final JobClassPath classPath;
  private final WorkingDirectoryLinks workingDirectory = new WorkingDirectoryLinks();
  private int copies;

  CacheFiles(JobConf conf, Path folder) {
    this.conf = conf;
    this.folder = folder;
    this.classPath = new JobClassPath(conf.getClassLoader());
  }

  /**
   * Gives the tasks of another engine their files and archives, until the result is closed.
   *
   * @param folder where the copies go
   */
  public static Closeable link(
      Configuration conf, List<String> files, List<String> archives, Path folder)
      throws IOException {
    CacheFiles cache = new CacheFiles(new JobConf(conf), folder);
    try {
      for (String location : files) {
        cache.link(LocalHadoop.localFile(conf, location), false);
      }
      for (String location : archives) {
        cache.link(LocalHadoop.localFile(conf, location), true);
      }
      cache.workingDirectory.add(cache.links);
      return cache;
    } catch (IOException | RuntimeException e) {
      cache.close();
      throw e;
    }
  }

  /**
   * Checks that tasks which open {@code file} by its name alone would get its content.
   *
   * @throws IOException if the working directory holds something else of that name
   */
  public static void requireNotHidden(Path file) throws IOException {
    WorkingDirectoryLinks.requireNotHidden(file.getFileName().toString(), file);
  }

  private void link(Path file, boolean unpack) throws IOException {
    Path unused = link(file.getFileName().toString(), file, unpack);
  }

  /** Returns the copy that tasks will find under {@code name}. */
  private Path link(String name, Path file, boolean unpack) throws IOException {
    WorkingDirectoryLinks.requireNotHidden(name, file);
    Path copy = copy(file, unpack);
    links.putIfAbsent(name, copy);
    return copy;
  }

  static void dropHivesOwn(Configuration conf) {
    if (conf.get("hive.exec.plan") == null) {
      return;
    }
    for (String key : List.of(MRJobConfig.CACHE_FILES, MRJobConfig.CACHE_ARCHIVES)) {
      String[] others =
          Arrays.stream(conf.getTrimmedStrings(key))
              .filter(HIVES_OWN.asMatchPredicate().negate())
              .toArray(String[]::new);
      if (others.length == 0) {
        conf.unset(key);
      } else {
        conf.setStrings(key, others);
      }
    }
  }

  void localize() throws IOException {
    if (conf.getJar() != null) {
      classPath.add(LocalHadoop.localFile(conf, conf.getJar()));
    }
    localize(MRJobConfig.CACHE_FILES, MRJobConfig.CLASSPATH_FILES, MRJobConfig.CACHE_LOCALFILES);
    localize(
        MRJobConfig.CACHE_ARCHIVES,
        MRJobConfig.CLASSPATH_ARCHIVES,
        MRJobConfig.CACHE_LOCALARCHIVES);
    workingDirectory.add(links);
  }

  ClassLoader classLoader() {
    return classPath.loader();
  }

  /** Tells a task's configuration where the files now are. */
  void describeIn(JobConf task) {
    localPaths.forEach(task::set);
  }

  @Override
  public void close() throws IOException {
    try (classPath) {
      workingDirectory.close();
    }
  }

  private void localize(String cacheKey, String classPathKey, String localKey) throws IOException {
    List<String> onClassPath =
        conf.getTrimmedStringCollection(classPathKey).stream()
            .map(entry -> new org.apache.hadoop.fs.Path(entry).toUri().getPath())
            .toList();
    boolean archives = cacheKey.equals(MRJobConfig.CACHE_ARCHIVES);
    List<String> paths = new ArrayList<>();
    for (String entry : conf.getTrimmedStrings(cacheKey)) {
      URI uri = URI.create(entry);
      var location =
          new org.apache.hadoop.fs.Path(uri.getScheme(), uri.getAuthority(), uri.getPath());
      Path file = LocalHadoop.localFile(conf, location.toString());
      boolean code = onClassPath.contains(location.toUri().getPath());
      if (archives || !code) {
        file =
            link(Objects.requireNonNullElse(uri.getFragment(), location.getName()), file, archives);
      }
      if (code) {
        classPath.add(file);
      }
      paths.add("file:" + file.toUri().getPath());
    }
    if (!paths.isEmpty()) {
      localPaths.put(localKey, String.join(",", paths));
    }
  }

  private Path copy(Path file, boolean unpack) throws IOException {
    Path parent = Files.createDirectories(folder.resolve(Integer.toString(copies++)));
    Path copy = parent.resolve(file.getFileName());
    if (!unpack) {
      Folders.copy(file.toRealPath(), copy);
    } else if (!Archives.unpack(file, copy)) {
      Files.copy(file, Files.createDirectories(copy).resolve(file.getFileName()));
    }
    // As on a cluster, so that TRANSFORM can run a script that was checked out without the right.
    try (var files = Files.walk(copy)) {
      files
          .filter(each -> !Files.isSymbolicLink(each))
          .forEach(each -> each.toFile().setExecutable(true));
    }
    return copy;
  }
}
