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
  public static final Set<String> KEPT_TABLES = Set.of("SEQUENCE_TABLE");

  /**
   * The statements that end a reset. Hive takes missing transaction ids for open transactions,
   * unless an old, committed one follows.
   */
  public static final List<String> AFTER_RESET =
      List.of(
          """
          INSERT INTO TXNS (TXN_ID, TXN_STATE, TXN_STARTED, TXN_LAST_HEARTBEAT, TXN_USER, TXN_HOST)
          SELECT LAST_ID, 'c', 0, 0, '', ''
          FROM (VALUES SYSCS_UTIL.SYSCS_PEEK_AT_IDENTITY('APP', 'TXNS') - 1) AS T (LAST_ID)
          WHERE LAST_ID > (SELECT MAX(TXN_ID) FROM TXNS)
          """);

  private MetastoreSchema() {}
}
