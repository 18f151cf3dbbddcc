package dev.skep.internal.hive;

import dev.skep.internal.sql.HiveLibrary;
import java.util.ServiceLoader;
import java.util.stream.Stream;

/** The lines of Hive that Skep runs. One JVM has one of them. */
public enum HiveVersion {
  V3_1("3.1"),
  V4_0("4.0");

  private final String number;

  HiveVersion(String number) {
    this.number = number;
  }

  /**
   * Reads a version as a user writes it.
   *
   * @throws IllegalArgumentException if Skep has no such Hive
   */
  public static HiveVersion named(String text) {
    return Stream.of(values())
        .filter(version -> version.number.equals(text.strip()))
        .findFirst()
        .orElseThrow(() -> new IllegalArgumentException("Skep runs Hive 3.1 and 4.0"));
  }

  /** The one on the class path. Unlike {@link HiveLibrary#installed}, this prepares nothing. */
  public static HiveVersion installed() {
    final class Found {
      static final String RELEASE =
          ServiceLoader.load(HiveLibrary.class, HiveLibrary.class.getClassLoader())
              .findFirst()
              .orElseThrow()
              .version();
    }
    return named(Found.RELEASE.substring(0, Found.RELEASE.lastIndexOf('.')));
  }

  /**
   * Refuses to stand in for this version with the other, whose answers differ.
   *
   * @throws IllegalArgumentException if this is not the one on the class path
   */
  public void requireInstalled() {
    if (this != installed()) {
      throw new IllegalArgumentException(
          "the class path has Hive %s; for Hive %s, depend on dev.skep:%s instead"
              .formatted(installed(), this, this == V3_1 ? "skep-cli-hive3" : "skep-cli"));
    }
  }

  @Override
  public String toString() {
    return number;
  }
}
