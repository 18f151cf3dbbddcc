package dev.skep.internal.engine.hive4;

import dev.skep.internal.engine.patch.ClassPatch;
import org.apache.hadoop.conf.Configuration;

/**
 * Keeps {@code MSCK} on the test's metastore. Hive 4 opens a second client for it, with the JVM's
 * system properties over the session's settings, and one of those may name a real database.
 */
public final class MsckSettings {

  static final ClassPatch PATCH =
      new ClassPatch("org.apache.hadoop.hive.metastore.Msck")
          .redirect("getMsckConf", "newMetastoreConf", MsckSettings.class);

  private MsckSettings() {}

  /**
   * Hive calls this, with a copy of the session's settings, in place of the method that adds more.
   */
  public static Configuration newMetastoreConf(Configuration session) {
    return session;
  }
}
