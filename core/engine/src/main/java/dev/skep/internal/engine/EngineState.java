package dev.skep.internal.engine;

import dev.skep.internal.engine.adapter.HiveAdapter;
import dev.skep.internal.engine.conf.SessionConf;
import dev.skep.internal.engine.folders.EngineFolders;
import dev.skep.internal.engine.folders.SavedFiles;
import dev.skep.internal.engine.folders.Trash;
import dev.skep.internal.engine.metastore.Metastore;
import dev.skep.internal.engine.metastore.MetastoreContents;
import dev.skep.internal.engine.session.Session;
import dev.skep.internal.engine.session.SessionRecipe;
import dev.skep.internal.engine.session.SystemPropertyChanges;
import java.io.IOException;
import java.sql.SQLException;
import java.util.Map;
import org.apache.hadoop.hive.ql.metadata.Hive;
import org.apache.hadoop.hive.ql.metadata.HiveException;

/**
 * All that outlives a session: the metastore, the sandbox's files, and Hive's static registries.
 */
final class EngineState {
  private final EngineFolders folders;
  private final SessionConf conf;

  private final SavedState empty;
  private final Trash trash;

  /** The state whose files the sandbox has been given. */
  private SavedState files;

  /** The state that the metastore was last given, and whether a test may have changed it since. */
  private SavedState metastore;

  private boolean isMetastoreUsed;
  private boolean isSandboxUsed;

  private final SystemPropertyChanges systemProperties = new SystemPropertyChanges();

  EngineState(EngineFolders folders, SessionConf conf) throws IOException, SQLException {
    this.folders = folders;
    this.conf = conf;

    this.empty = save(SessionRecipe.NONE);
    this.files = empty;
    this.metastore = empty;
    this.trash = new Trash(folders.newPrivate("trash"));
  }

  EngineFolders folders() {
    return folders;
  }

  SavedState empty() {
    return empty;
  }

  /** Puts the files of {@code state} in place for a test to change. */
  void checkOut(SavedState state) throws IOException {
    if (isSandboxUsed) {
      discard();
    }
    replaceFiles(state);
    isSandboxUsed = true;
  }

  /** Gives a sandbox that no test has changed the files of another state. */
  void replaceFiles(SavedState state) throws IOException {
    if (!state.equals(files)) {
      files.files().takeBack(folders.sandbox());
      files = state;
      folders.fillSandbox(state.files());
    }
  }

  /** Opens a session on {@code state}, whose files are in place. */
  Session open(SavedState state, SessionRecipe recipe, Map<String, String> leaseSettings)
      throws SQLException, HiveException {
    restoreMetastore(state);
    isMetastoreUsed = true;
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

  private static Hive loadRegistries(SavedState state, Hive hive) throws HiveException {
    // Hive's static registry may hold a function that the metastore refused in an earlier test.
    hive.reloadFunctions();
    if (state.metastore().hasMaterializedViews()) {
      HiveAdapter.installed().metastore().loadMaterializedViews(hive);
    }
    return hive;
  }

  SavedState save(SessionRecipe session) throws IOException, SQLException {
    SavedFiles saved = new SavedFiles(folders.sandbox(), folders.newPrivate("snapshot"));
    return new SavedState(Metastore.capture(), saved, session);
  }

  /** Removes the files and system properties of the test that has ended. */
  void discard() throws IOException {
    systemProperties.undo();
    trash.renew(folders.scratch());
    files.files().takeBack(folders.sandbox());
    trash.renew(folders.sandbox());
    files = empty;
    isSandboxUsed = false;
  }

  /** Gives the metastore what {@code state} holds, unless it has that already. */
  void restoreMetastore(SavedState state) throws SQLException {
    if (isMetastoreUsed || !state.equals(metastore)) {
      isMetastoreUsed = true;
      Metastore.restore(state.metastore());
      HiveAdapter.installed().metastore().forgetMaterializedViews();
      metastore = state;
      isMetastoreUsed = false;
    }
  }
}
