package dev.skep.table.internal.compare;

import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A tuple for hash maps. Lists and maps of small numbers would collide too often. */
final class RowKey {

  private final @Nullable Object[] parts;
  private final int hash;

  RowKey(@Nullable Object[] parts) {
    this.parts = parts;
    int mixed = 1;
    for (Object part : parts) {
      mixed = Integer.rotateLeft((mixed + Objects.hashCode(part)) * 0x9e3779b1, 15);
    }
    this.hash = mixed;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof RowKey key && hash == key.hash && Arrays.equals(parts, key.parts);
  }

  @Override
  public int hashCode() {
    return hash;
  }
}
