package dev.skep.internal.engine.reflect;

import dev.skep.hadoop.internal.PrivateField;
import dev.skep.internal.hive.HiveVersion;
import java.util.Map;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.IDriver;
import org.apache.hadoop.hive.ql.exec.FetchOperator;
import org.apache.hadoop.hive.ql.exec.tez.SplitGrouper;
import org.apache.hadoop.hive.ql.io.HiveInputFormat;
import org.apache.hadoop.hive.ql.session.SessionState;
import org.apache.hadoop.hive.ql.session.SessionState.LogHelper;
import org.apache.hadoop.hive.ql.util.DependencyResolver;
import org.apache.hive.service.cli.OperationState;
import org.apache.hive.service.cli.operation.Operation;
import org.apache.hive.service.cli.operation.SQLOperation;
import org.apache.hive.service.cli.session.HiveSessionImpl;
import org.slf4j.LoggerFactory;

/** What Skep needs from Hive and Hive does not offer. */
public final class HivePrivates {
  private static final PrivateField<IDriver> DRIVER =
      new PrivateField<>(SQLOperation.class, "driver", IDriver.class);
  private static final PrivateField<OperationState> STATE =
      new PrivateField<>(Operation.class, "state", OperationState.class);
  private static final PrivateField<Path> SHARED_SCRATCH =
      new PrivateField<>(SessionState.class, "hdfsSessionPath", Path.class);
  private static final PrivateField<Path> LOCAL_SCRATCH =
      new PrivateField<>(SessionState.class, "localSessionPath", Path.class);
  private static final PrivateField<Path> TEMPORARY_TABLES =
      new PrivateField<>(SessionState.class, "hdfsTmpTableSpace", Path.class);

  private HivePrivates() {}

  /** The driver that has compiled and run a statement, and holds its result. */
  public static IDriver driver(SQLOperation operation) {
    return DRIVER.get(operation);
  }

  /** An operation's state. Hive's own way to it also writes all of its tasks as JSON. */
  public static OperationState state(Operation operation) {
    return STATE.get(operation);
  }

  /**
   * Stops each new session from printing that it found an {@code ivysettings.xml}, such as Pig's.
   * It does so before it is the current session, whose silence would count.
   */
  public static void silenceDependencyResolver() {
    new PrivateField<>(DependencyResolver.class, "_console", LogHelper.class)
        .set(null, new LogHelper(LoggerFactory.getLogger(DependencyResolver.class), true));
  }

  /** Makes a session's local scratch folder serve as its shared one too. */
  public static void shareLocalScratch(SessionState session) {
    SHARED_SCRATCH.set(session, LOCAL_SCRATCH.get(session));
    TEMPORARY_TABLES.set(session, new Path(LOCAL_SCRATCH.get(session), "_tmp_space.db"));
  }

  /** Gives a session that is not yet open {@code conf} itself. Its constructor takes a copy. */
  public static void replaceConf(HiveSessionImpl session, HiveConf conf) {
    new PrivateField<>(HiveSessionImpl.class, "sessionConf", HiveConf.class).set(session, conf);
  }

  /** Drops the input formats that Hive has made, and its record of which paths they read. */
  public static void forgetInputFormats() {
    new PrivateField<>(FetchOperator.class, "inputFormats", Map.class).get(null).clear();
    new PrivateField<>(HiveInputFormat.class, "inputFormats", Map.class).get(null).clear();
    if (!HiveVersion.installed().isAtLeast("4.1")) {
      // From Hive 4.1, each job has a cache of its own.
      new PrivateField<>(SplitGrouper.class, "cache", Map.class).get(null).clear();
    }
  }
}
