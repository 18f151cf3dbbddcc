package dev.skep.internal.engine.conf;

import dev.skep.internal.settings.Setting;
import java.util.Map;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;

/** Checks the {@code skep.*} keys in site files. */
final class SiteSettings {
  /** The others are read before Hive has read its site files. */
  private static final Set<Setting> READ_FROM_SESSION =
      Set.of(
          Setting.CLOCK,
          Setting.MAX_ROWS,
          Setting.JARS,
          Setting.WRITABLE_PATHS,
          Setting.STOCK_HADOOP);

  private static final String INTERNAL = "skep.internal.";

  private SiteSettings() {}

  /**
   * Checks a configuration that holds Hive's and Hadoop's site files, and Tez's own file.
   *
   * @throws IllegalArgumentException if a key is misspelt or has no effect there
   */
  static void check(Configuration hive) {
    hive.forEach(entry -> check(entry, READ_FROM_SESSION));
    Configuration tez = new Configuration(false);
    tez.addResource("tez-site.xml");
    tez.forEach(entry -> check(entry, Set.of()));
  }

  private static void check(Map.Entry<String, String> entry, Set<Setting> effective) {
    String key = entry.getKey();
    String problem = "A site file sets " + key + ". ";
    boolean fits;
    try {
      fits =
          key.startsWith(INTERNAL)
              || Setting.check(key, entry.getValue()).map(effective::contains).orElse(true);
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(problem + e.getMessage(), e);
    }
    if (!fits) {
      throw new IllegalArgumentException(
          problem + "It has no effect there. Give it as a system property.");
    }
  }
}
