package dev.skep.internal.engine;

import dev.skep.hadoop.internal.Folders;
import dev.skep.internal.engine.adapter.HiveAdapter;
import dev.skep.internal.engine.conf.SessionConf;
import dev.skep.internal.engine.folders.EngineFolders;
import dev.skep.internal.engine.folders.Trash;
import dev.skep.internal.engine.metastore.Metastore;
import dev.skep.internal.engine.metastore.MetastoreContents;
import dev.skep.internal.engine.session.Session;
import dev.skep.internal.engine.session.SessionRecipe;
import dev.skep.internal.engine.session.SystemPropertyChanges;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Map;
import org.apache.hadoop.hive.ql.metadata.Hive;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.jspecify.annotations.Nullable;

/**
 * All that outlives a session: the metastore, the sandbox's files, and Hive's static registries.
 */
final class EngineState {
  private final EngineFolders folders;
  private final SessionConf conf;

  private final SavedState empty;
  private final Trash trash;

  /** The state that is in place and untouched, if any is. */
  private @Nullable SavedState clean;

  private final SystemPropertyChanges systemProperties = new SystemPropertyChanges();
  private boolean functionsChanged;

  EngineState(EngineFolders folders, SessionConf conf) throws IOException, SQLException {
    this.folders = folders;
    this.conf = conf;

    this.empty =
        new SavedState(Metastore.capture(), folders.newPrivate("empty"), SessionRecipe.NONE);
    this.clean = empty;
    this.trash = new Trash(folders.newPrivate("trash"));
  }

  EngineFolders folders() {
    return folders;
  }

  SavedState empty() {
    return empty;
  }

  /** Puts {@code state} in place for a test to change. */
  void checkOut(SavedState state) throws IOException, SQLException {
    if (!state.equals(clean)) {
      discard();
      restore(state);
    }
    clean = null;
  }

  /** Opens a session on {@code state}, which is checked out. */
  Session open(SavedState state, SessionRecipe recipe, Map<String, String> leaseSettings)
      throws SQLException, HiveException {
    if (state.equals(empty)
        && recipe.settings().keySet().stream().anyMatch(EngineState::shapesMetastore)) {
      Metastore.restore(MetastoreContents.NONE);
      HiveAdapter.installed().metastore().forgetSetUp();
    }
    Session session = openAnother(recipe, leaseSettings);
    try {
      session.attached(sessionConf -> loadRegistries(state, Hive.get(sessionConf)));
      session.replay();
      return session;
    } catch (RuntimeException e) {
      session.close();
      throw e;
    }
  }

  /** Opens a session beside the test's own, for an outside client. */
  Session openAnother(SessionRecipe recipe, Map<String, String> leaseSettings) {
    return new Session(conf, recipe, leaseSettings, systemProperties);
  }

  /** Whether the setting is read when the default database and the roles are created. */
  private static boolean shapesMetastore(String key) {
    return key.contains("metastore.warehouse.") || key.endsWith("users.in.admin.role");
  }

  private Hive loadRegistries(SavedState state, Hive hive) throws HiveException {
    if (functionsChanged) {
      hive.reloadFunctions();
      functionsChanged = false;
    }
    if (state.metastore().hasMaterializedViews()) {
      HiveAdapter.installed().metastore().loadMaterializedViews(hive);
    }
    return hive;
  }

  SavedState save(SessionRecipe session) throws IOException, SQLException {
    Path files = folders.newPrivate("snapshot");
    Folders.copy(folders.sandbox(), files);
    return new SavedState(Metastore.capture(), files, session);
  }

  /** Removes the files and system properties of the test that has ended. */
  void discard() throws IOException {
    clean = null;
    systemProperties.undo();
    trash.renew(folders.scratch());
    trash.renew(folders.sandbox());
  }

  /** Puts {@code state} in place, once {@link #discard} has made room for it. */
  void restore(SavedState state) throws IOException, SQLException {
    functionsChanged |= Metastore.restore(state.metastore());
    HiveAdapter.installed().metastore().forgetMaterializedViews();
    folders.fillSandbox(state.files());
    clean = state;
  }
}
