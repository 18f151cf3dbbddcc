package dev.skep.internal.hive;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.util.List;

/** A Hive that Skep runs, which is one row of {@code versions.txt}. One JVM has one Hive. */
public final class HiveVersion implements Comparable<HiveVersion>, Serializable {

  private static final long serialVersionUID = 1;
  private static final List<HiveVersion> ALL = readTable();

  private final String number;
  private final String release;
  private final String artifact;
  private final int oldestJava;
  private final boolean isDefault;

  private HiveVersion(String[] row) {
    this.number = row[0];
    this.release = row[1];
    this.artifact = row[2];
    this.oldestJava = Integer.parseInt(row[4]);
    this.isDefault = row[5].equals("yes");
  }

  private static List<HiveVersion> readTable() {
    try (InputStream table = HiveVersion.class.getResourceAsStream("versions.txt")) {
      return new String(requireNonNull(table).readAllBytes(), UTF_8)
          .lines()
          .filter(line -> !line.startsWith("#"))
          .map(line -> new HiveVersion(line.split(" +", -1)))
          .toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Every Hive, oldest first. */
  public static List<HiveVersion> all() {
    return ALL;
  }

  /** The Hive that runs when the user names none. */
  public static HiveVersion byDefault() {
    return ALL.stream().filter(hive -> hive.isDefault).findFirst().orElseThrow();
  }

  /**
   * Reads a version as a user writes it.
   *
   * @throws IllegalArgumentException if Skep has no such Hive
   */
  public static HiveVersion named(String text) {
    return ALL.stream()
        .filter(hive -> hive.number.equals(text.strip()))
        .findFirst()
        .orElseThrow(() -> new IllegalArgumentException("Skep runs Hive " + listed()));
  }

  private static String listed() {
    return all().stream()
        .map(HiveVersion::number)
        .collect(joining(", "))
        .replaceFirst(", ([^,]*)$", " and $1");
  }

  /**
   * The Hive on the class path. This loads none of its classes.
   *
   * @throws IllegalStateException if the class path or the JVM does not fit exactly one Hive
   */
  public static HiveVersion installed() {
    return HiveOnClassPath.installed();
  }

  /** The number that users write, such as {@code 4.0}. */
  public String number() {
    return number;
  }

  /** The release that Skep runs for this number, such as {@code 4.0.1}. */
  public String release() {
    return release;
  }

  /** The artifact in the group {@code dev.skep} that brings this Hive. */
  public String artifact() {
    return artifact;
  }

  /** Whether this is the Hive with that number, or a later one. */
  public boolean isAtLeast(String number) {
    return compareTo(named(number)) >= 0;
  }

  /** The oldest Java on which Skep runs this Hive. */
  public int oldestJava() {
    return oldestJava;
  }

  /**
   * Refuses a Java that is too old for this Hive.
   *
   * @param java the Java's feature release, such as 17
   * @throws IllegalStateException if it is too old
   */
  public void requireJava(int java) {
    if (java < oldestJava()) {
      throw new IllegalStateException(
          "Hive %s needs Java %d or later, and this is Java %d."
              .formatted(this, oldestJava(), java));
    }
  }

  /**
   * Refuses to let another Hive stand in for this one, because their answers differ.
   *
   * @throws IllegalArgumentException if this is not the one on the class path
   */
  public void requireInstalled() {
    if (this != installed()) {
      throw new IllegalArgumentException(
          "the class path has Hive %s; for Hive %s, depend on dev.skep:skep-yaml and dev.skep:%s instead"
              .formatted(installed(), this, artifact()));
    }
  }

  @Override
  public int compareTo(HiveVersion other) {
    return Integer.compare(ALL.indexOf(this), ALL.indexOf(other));
  }

  /** Keeps one instance for each row in a worker too, which gets its jobs serialized. */
  private Object readResolve() {
    return named(number);
  }

  @Override
  public String toString() {
    return number;
  }
}
