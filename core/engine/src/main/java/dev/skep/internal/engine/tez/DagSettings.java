package dev.skep.internal.engine.tez;

import dev.skep.internal.engine.conf.SharedSettings;
import java.util.List;
import java.util.Properties;
import org.apache.hadoop.conf.Configuration;
import org.apache.tez.dag.api.TezConfiguration;

/**
 * Picks the settings that Tez itself reads, which it copies for every vertex, task and edge. Hive's
 * own travel whole, inside the DAG.
 */
final class DagSettings {
  private static final List<String> PREFIXES = List.of("tez.", "skep.", "fs.", "file.", "io.");

  static final Configuration SITE = site();

  private DagSettings() {}

  /** A statement's settings over those of {@code tez-site.xml}, with this thread's class loader. */
  static Configuration of(Configuration hive) {
    Configuration settings = new Configuration(SITE);
    settings.setClassLoader(Thread.currentThread().getContextClassLoader());
    Properties picked = new Properties();
    SharedSettings.snapshot(hive)
        .forEach(
            (key, value) -> {
              if (isForTez((String) key)) {
                picked.put(key, value);
              }
            });
    if (SharedSettings.isShared(hive)) {
      SharedSettings.setAll(settings, picked);
    } else {
      picked.forEach((key, value) -> settings.set((String) key, (String) value));
    }
    return settings;
  }

  private static boolean isForTez(String key) {
    for (String prefix : PREFIXES) {
      if (key.startsWith(prefix)) {
        // No path leads to the real stores, which have hundreds of settings.
        return !key.startsWith("fs.s3a.") || key.startsWith("fs.s3a.impl");
      }
    }
    return false;
  }

  private static Configuration site() {
    Configuration site = new Configuration(false);
    site.addResource(TezConfiguration.TEZ_SITE_XML);
    // Once the file is read, copies need not read it.
    int unused = site.size();
    site.setClassLoader(DagSettings.class.getClassLoader());
    return site;
  }
}
