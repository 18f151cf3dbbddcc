package dev.skep.internal.engine.metastore;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/** The state below Hive's metastore: the pending writes, and Derby once something has needed it. */
public final class Metastore {
  private static @Nullable Path folder;
  private static @Nullable MetastoreDatabase derby;

  private Metastore() {}

  /** Lets Hive connect. Derby will unpack its image in {@code emptyFolder}. */
  public static synchronized void prepare(Path emptyFolder) throws SQLException {
    folder = emptyFolder;
    DriverManager.registerDriver(new MetastoreDriver());
  }

  /** Starts Derby if need be, and opens a connection to it. */
  static synchronized Connection connect(Properties properties) throws SQLException {
    if (derby == null) {
      try {
        derby = MetastoreDatabase.create(requireNonNull(folder));
      } catch (IOException e) {
        throw new SQLException("Cannot unpack the metastore's database in " + folder, e);
      }
    }
    return derby.connect(properties);
  }

  public static MetastoreContents capture() throws SQLException {
    MetastoreDatabase started = started();
    PendingWrites pending = PendingWrites.current();
    WritesByTable writes = pending.notInDatabase();
    // From here on this test too pays only for the tables that it touches.
    PendingWrites.startFrom(writes, pending.isInDatabase());
    return new MetastoreContents(
        writes, pending.isInDatabase(), started == null ? null : started.capture());
  }

  /** Brings back what was captured. */
  public static void restore(MetastoreContents wanted) throws SQLException {
    ThreadStores.closeThoseOfEndedThreads();
    MetastoreDatabase started = started();
    if (started != null) {
      started.restore(wanted.rows);
    }
    PendingWrites.startFrom(wanted.pendingWrites, wanted.inDatabase);
  }

  private static synchronized @Nullable MetastoreDatabase started() {
    return derby;
  }
}
