package dev.skep.internal.engine.metastore.memory;

import org.jspecify.annotations.Nullable;

/** Says that only Hive's own store can be trusted with a call. */
public final class NeedsDatabase extends RuntimeException {
  private static final long serialVersionUID = 1L;

  NeedsDatabase(String reason) {
    super(reason, null, false, false);
  }

  public static void unless(boolean usual, String reason) {
    if (!usual) {
      throw new NeedsDatabase(reason);
    }
  }

  static <T> T ifNull(@Nullable T found, String reason) {
    if (found == null) {
      throw new NeedsDatabase(reason);
    }
    return found;
  }

  /** Thrift lets any field be missing, and the database decides what that means. */
  static <T> T required(@Nullable T field) {
    return ifNull(field, "a missing field");
  }
}
