package dev.skep.internal.sql;

import java.util.ServiceLoader;
import org.jspecify.annotations.Nullable;

/** Finds the module for a Hive version. */
final class HiveOnClassPath {

  private static @Nullable HiveLibrary found;

  private HiveOnClassPath() {}

  static synchronized HiveLibrary library() {
    if (found == null) {
      HiveLibrary library =
          ServiceLoader.load(HiveLibrary.class, HiveLibrary.class.getClassLoader())
              .findFirst()
              .orElseThrow();
      library.prepare();
      found = library;
    }
    return found;
  }
}
