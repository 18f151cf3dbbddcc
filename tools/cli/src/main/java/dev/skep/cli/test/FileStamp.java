package dev.skep.cli.test;

import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Instant;

/** What changes about a file when it is saved, even if another is renamed into its place. */
record FileStamp(Instant modified, long size, String identity) implements Serializable {
  static final FileStamp MISSING = new FileStamp(Instant.MIN, 0, "");

  static FileStamp of(Path file) {
    try {
      BasicFileAttributes found = Files.readAttributes(file, BasicFileAttributes.class);
      return new FileStamp(
          found.lastModifiedTime().toInstant(), found.size(), String.valueOf(found.fileKey()));
    } catch (IOException e) {
      return MISSING;
    }
  }
}
