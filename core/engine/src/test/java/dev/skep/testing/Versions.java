package dev.skep.testing;

import dev.skep.internal.hive.HiveVersion;

/** Lets a test state what differs between the Hive versions that it runs on. */
public final class Versions {

  public static final boolean HIVE_3 = HiveVersion.installed().number().startsWith("3.");

  private Versions() {}

  public static <T> T byVersion(T onHive3, T onHive4) {
    return HIVE_3 ? onHive3 : onHive4;
  }
}
