package dev.skep.mapreduce.internal;

import static org.apache.hadoop.mapreduce.MRJobConfig.CACHE_ARCHIVES;
import static org.apache.hadoop.mapreduce.MRJobConfig.CACHE_FILES;
import static org.apache.hadoop.mapreduce.MRJobConfig.CACHE_LOCALARCHIVES;
import static org.apache.hadoop.mapreduce.MRJobConfig.CACHE_LOCALFILES;

import dev.skep.hadoop.internal.job.Archives;
import java.io.File;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URL;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.commons.io.FileUtils;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** Does a node manager's part in the distributed cache: finds the files and unpacks archives. */
public final class CacheLocalizer {
  private final Configuration conf;
  private final RunFolder folder;

  CacheLocalizer(Configuration conf, RunFolder folder) {
    this.conf = conf;
    this.folder = folder;
  }

  /** Reads a path or a URI, either of which may end in {@code #name}. */
  public static URI parse(String location) {
    try {
      return new URI(location);
    } catch (URISyntaxException notEscaped) {
      String name = StringUtils.substringAfter(location, "#");
      URI path = new Path(StringUtils.substringBefore(location, "#")).toUri();
      return URI.create(name.isEmpty() ? path.toString() : path + "#" + new Path(name).toUri());
    }
  }

  /** Appends {@code uri} to a setting that lists cache files or archives. */
  public static void add(Configuration conf, String setting, URI uri) {
    List<String> uris = new ArrayList<>(conf.getStringCollection(setting));
    uris.add(listEntry(uri));
    conf.set(setting, String.join(",", uris));
  }

  void localize() throws IOException {
    localize(CACHE_FILES, CACHE_LOCALFILES);
    localize(CACHE_ARCHIVES, CACHE_LOCALARCHIVES);
  }

  private void localize(String setting, String localSetting) throws IOException {
    List<String> found = new ArrayList<>();
    List<String> local = new ArrayList<>();
    for (String entry : conf.getStringCollection(setting)) {
      URI uri = parse(entry);
      File file = find(uri);
      String link = uri.getRawFragment() == null ? "" : "#" + uri.getRawFragment();
      found.add(listEntry(file.toURI()) + link);

      // The setting is a list with commas, and Hadoop offers no way to escape one.
      String name =
          new File(Objects.requireNonNullElse(uri.getFragment(), file.getName())).getName();
      File copy = folder.newFolder().resolve(name.replace(',', '_')).toFile();
      if (!setting.equals(CACHE_ARCHIVES) || !Archives.unpack(file.toPath(), copy.toPath())) {
        copy(file, copy);
      }
      local.add(copy.getPath());
    }
    if (!found.isEmpty()) {
      conf.set(setting, String.join(",", found));
      conf.set(localSetting, String.join(",", local));
    }
  }

  private File find(URI uri) throws IOException {
    if (uri.getScheme() != null && !uri.getScheme().equals("file")) {
      throw new FileNotFoundException(
          "The cache file %s is not local: give the driver a local copy in its place"
              .formatted(uri));
    }
    String path = uri.isOpaque() ? uri.getSchemeSpecificPart() : uri.getPath();
    File file = new File(path).getAbsoluteFile();
    if (file.exists()) {
      return file;
    }
    URL resource = conf.getResource(StringUtils.stripStart(path, "/"));
    if (resource == null) {
      throw new FileNotFoundException(
          "The cache file %s is neither at %s nor on the class path".formatted(path, file));
    }
    if (resource.getProtocol().equals("file")) {
      return FileUtils.toFile(resource);
    }
    File extracted = folder.newFolder().resolve(file.getName()).toFile();
    FileUtils.copyURLToFile(resource, extracted);
    return extracted;
  }

  private static void copy(File source, File target) throws IOException {
    if (source.isDirectory()) {
      FileUtils.copyDirectory(source, target);
    } else {
      FileUtils.copyFile(source, target);
    }
  }

  private static String listEntry(URI uri) {
    return uri.toString().replace(",", "%2C");
  }
}
