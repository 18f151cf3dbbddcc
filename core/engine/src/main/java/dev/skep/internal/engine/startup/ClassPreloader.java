package dev.skep.internal.engine.startup;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.skep.internal.settings.Speedup;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Future;

/**
 * Loads classes ahead of the thread that needs them, which is half of a first test.
 *
 * <p>The JVM wrote the lists while the build ran a small test on each engine. No class is
 * initialized here, so none of its code runs, and a stale list costs only time.
 */
public final class ClassPreloader {
  /** More than a small machine has cores, because they compete with the JIT compiler's threads. */
  private static final int THREADS = 3;

  /** The folder of the lists, which is in the jar of each Hive's module. */
  static final String LISTS = "/dev/skep/internal/engine/";

  private static final Set<String> started = ConcurrentHashMap.newKeySet();

  private ClassPreloader() {}

  /** Starts on the classes of an execution engine, such as {@code mr}, unless it has already. */
  public static void start(String engine) {
    InputStream list =
        Speedup.PRELOADING.isOnIn(System::getProperty) && started.add(engine)
            ? ClassPreloader.class.getResourceAsStream(LISTS + engine + ".classes")
            : null;
    if (list == null) {
      return;
    }
    BufferedReader lines = new BufferedReader(new InputStreamReader(list, UTF_8));
    for (int i = 0; i < THREADS; i++) {
      Future<?> unused = Background.start("preload", () -> loadAll(lines));
    }
  }

  private static boolean loadAll(BufferedReader lines) throws IOException {
    for (String line = lines.readLine(); line != null; line = lines.readLine()) {
      if (!line.startsWith("#") && !line.startsWith("@")) {
        int end = line.indexOf(' ');
        load((end < 0 ? line : line.substring(0, end)).replace('/', '.'));
      }
    }
    return true;
  }

  private static void load(String name) {
    try {
      Class.forName(name, false, ClassPreloader.class.getClassLoader());
    } catch (ClassNotFoundException | LinkageError ignored) {
      // It belongs to the build's JDK or class path, and whoever needs it will say so.
    }
  }
}
