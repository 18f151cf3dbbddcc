package dev.skep.table.internal.read;

/** Where a row is written; lines count from 1. */
public record SourceLine(String source, long line) {

  IllegalArgumentException error(String reason) {
    return new IllegalArgumentException(this + ": " + reason);
  }

  @Override
  public String toString() {
    return source + ":" + line;
  }
}
