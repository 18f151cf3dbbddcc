package dev.skep.internal.engine.reflect;

import static java.util.Objects.requireNonNullElse;

import dev.skep.hadoop.internal.PrivateField;
import java.util.List;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.ql.IDriver;
import org.apache.hadoop.hive.ql.session.SessionState;
import org.apache.hadoop.hive.ql.session.SessionState.LogHelper;
import org.apache.hadoop.hive.ql.util.DependencyResolver;
import org.apache.hive.service.cli.operation.SQLOperation;
import org.slf4j.LoggerFactory;

/** What Skep needs from Hive and Hive does not offer. */
public final class HivePrivates {
  private static final PrivateField<IDriver> DRIVER =
      new PrivateField<>(SQLOperation.class, "driver", IDriver.class);
  private static final PrivateField<Path> SHARED_SCRATCH =
      new PrivateField<>(SessionState.class, "hdfsSessionPath", Path.class);
  private static final PrivateField<Path> LOCAL_SCRATCH =
      new PrivateField<>(SessionState.class, "localSessionPath", Path.class);
  private static final PrivateField<Path> TEMPORARY_TABLES =
      new PrivateField<>(SessionState.class, "hdfsTmpTableSpace", Path.class);

  private HivePrivates() {}

  /** The columns of a result. HiveServer2's own schema drops what is inside nested types. */
  public static List<FieldSchema> resultColumns(SQLOperation operation) {
    return requireNonNullElse(DRIVER.get(operation).getSchema().getFieldSchemas(), List.of());
  }

  /**
   * Stops each new session from printing that it found an {@code ivysettings.xml}, such as Pig's.
   * It does so before it is the current session, whose silence would count.
   */
  public static void silenceDependencyResolver() {
    new PrivateField<>(DependencyResolver.class, "_console", LogHelper.class)
        .set(null, new LogHelper(LoggerFactory.getLogger(DependencyResolver.class), true));
  }

  /**
   * Hive names a session's shared scratch folder after the user, and escapes that name twice, so
   * jobs lose their files if it has a space. The session's local scratch folder serves as well.
   */
  public static void fixScratchPath(SessionState session) {
    if (SHARED_SCRATCH.get(session).toString().contains("%")) {
      SHARED_SCRATCH.set(session, LOCAL_SCRATCH.get(session));
      TEMPORARY_TABLES.set(session, new Path(LOCAL_SCRATCH.get(session), "_tmp_space.db"));
    }
  }
}
