package dev.skep.hadoop.internal.job;

import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The classes that a job's tasks see: the submitter's, then the job's jars. Most jobs need no
 * loader of their own, and so share what Hadoop has cached about the submitter's.
 */
final class JobClassPath implements Closeable {
  private static final Set<String> JVM_CLASS_PATH =
      Arrays.stream(System.getProperty("java.class.path", "").split(File.pathSeparator, -1))
          .map(entry -> new File(entry).getAbsolutePath())
          .collect(Collectors.toUnmodifiableSet());

  private final ClassLoader parent;
  private final List<URL> jars = new ArrayList<>();
  private @Nullable URLClassLoader own;

  /** Hive puts added jars on the configuration's loader, and Pig puts them on the thread's. */
  JobClassPath(ClassLoader ofConfiguration) {
    ClassLoader ofThread = Thread.currentThread().getContextClassLoader();
    parent =
        ofThread == null || ancestry(ofConfiguration).anyMatch(ofThread::equals)
            ? ofConfiguration
            : ofThread;
  }

  void add(Path jar) throws IOException {
    if (JVM_CLASS_PATH.contains(jar.toString())) {
      return;
    }
    URL url = jar.toUri().toURL();
    boolean known =
        ancestry(parent)
            .flatMap(l -> l instanceof URLClassLoader u ? Stream.of(u.getURLs()) : Stream.empty())
            .anyMatch(each -> each.getPath().equals(url.getPath()));
    if (!known) {
      jars.add(url);
    }
  }

  ClassLoader loader() {
    if (own == null && !jars.isEmpty()) {
      own = new URLClassLoader(jars.toArray(URL[]::new), parent);
    }
    return own == null ? parent : own;
  }

  @Override
  public void close() throws IOException {
    if (own != null) {
      own.close();
    }
  }

  private static Stream<ClassLoader> ancestry(ClassLoader loader) {
    return Stream.iterate(loader, each -> each != null, ClassLoader::getParent);
  }
}
