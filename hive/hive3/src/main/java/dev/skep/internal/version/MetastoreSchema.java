package dev.skep.internal.version;

import java.util.List;
import java.util.Set;

/**
 * What a reset must know of the metastore's tables. Transaction ids go on rising through a reset,
 * so that an abandoned task can never commit another test's transaction.
 */
public final class MetastoreSchema {

  /**
   * The tables that a reset leaves alone. DataNucleus holds blocks of the ids from {@code
   * SEQUENCE_TABLE} in memory, so winding them back would repeat ids.
   */
  public static final Set<String> KEPT_TABLES =
      Set.of("SEQUENCE_TABLE", "NEXT_TXN_ID", "NEXT_LOCK_ID");

  /** The statements that end a reset. Hive 3 needs none. */
  public static final List<String> AFTER_RESET = List.of();

  private MetastoreSchema() {}
}
