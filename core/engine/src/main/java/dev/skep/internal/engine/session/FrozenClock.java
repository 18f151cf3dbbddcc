package dev.skep.internal.engine.session;

import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.hooks.QueryLifeTimeHook;
import org.apache.hadoop.hive.ql.hooks.QueryLifeTimeHookContext;
import org.apache.hadoop.hive.ql.session.SessionState;

/**
 * Gives each statement the time in {@code skep.clock}.
 *
 * <p>Hive has a setting for this, but reads it only under {@code hive.in.test}, which changes much
 * else. So this hook turns that on for just as long as Hive takes to read the time again. It is
 * public because Hive creates it by name.
 */
public final class FrozenClock implements QueryLifeTimeHook {

  /** The setting from which Hive reads the time. */
  static final String TIME = "hive.test.currenttimestamp";

  private static final String IN_TEST = "hive.in.test";

  @Override
  public void beforeCompile(QueryLifeTimeHookContext query) {
    readTime(SessionState.get());
  }

  /** Makes the session read the time for a statement, or for a fixture's defaults. */
  static void readTime(SessionState session) {
    HiveConf conf = session.getConf();

    boolean inTest = conf.getBoolean(IN_TEST, false);
    conf.setBoolean(IN_TEST, true);
    try {
      session.setupQueryCurrentTimestamp();
    } finally {
      conf.setBoolean(IN_TEST, inTest);
    }
  }

  @Override
  public void afterCompile(QueryLifeTimeHookContext query, boolean hasError) {}

  @Override
  public void beforeExecution(QueryLifeTimeHookContext query) {}

  @Override
  public void afterExecution(QueryLifeTimeHookContext query, boolean hasError) {}
}
