package dev.skep.internal.engine.metastore;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Properties;

/** The requests for a compaction that are queued or at work, read below Hive. */
public final class CompactionQueue {
  private static final String OPEN = " WHERE CQ_STATE IN ('i', 'w')";

  private CompactionQueue() {}

  /** The id of the oldest request, or 0 if there is none. */
  public static long oldest() throws SQLException {
    try (Connection derby = connect();
        Statement statement = derby.createStatement();
        ResultSet row = statement.executeQuery("SELECT MIN(CQ_ID) FROM COMPACTION_QUEUE" + OPEN)) {
      return row.next() ? row.getLong(1) : 0;
    }
  }

  /** Marks each request as failed, which ends any wait for it. */
  public static void failAll() throws SQLException {
    try (Connection derby = connect();
        Statement statement = derby.createStatement()) {
      statement.executeUpdate("UPDATE COMPACTION_QUEUE SET CQ_STATE = 'f'" + OPEN);
    }
  }

  private static Connection connect() throws SQLException {
    return Metastore.connect(new Properties());
  }
}
