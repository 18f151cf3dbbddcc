package dev.skep.internal.engine.session;

import dev.skep.internal.settings.Setting;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.conf.HiveConf.ConfVars;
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

  /** Adds this hook to the user's own, if the clock is frozen. A script may have replaced them. */
  static void install(HiveConf conf) {
    String clock = Setting.CLOCK.in(conf::get);
    if (clock.isEmpty()) {
      return;
    }
    conf.set("hive.test.currenttimestamp", clock);
    String hooks = conf.getVar(ConfVars.HIVE_QUERY_LIFETIME_HOOKS);
    String self = FrozenClock.class.getName();
    if (!hooks.contains(self)) {
      conf.setVar(ConfVars.HIVE_QUERY_LIFETIME_HOOKS, hooks.isBlank() ? self : hooks + "," + self);
    }
  }

  @Override
  public void beforeCompile(QueryLifeTimeHookContext query) {
    SessionState session = SessionState.get();
    HiveConf conf = session.getConf();
    if (Setting.CLOCK.in(conf::get).isEmpty()) {
      return;
    }
    boolean inTest = conf.getBoolVar(ConfVars.HIVE_IN_TEST);
    conf.setBoolVar(ConfVars.HIVE_IN_TEST, true);
    try {
      session.setupQueryCurrentTimestamp();
    } finally {
      conf.setBoolVar(ConfVars.HIVE_IN_TEST, inTest);
    }
  }

  @Override
  public void afterCompile(QueryLifeTimeHookContext query, boolean hasError) {}

  @Override
  public void beforeExecution(QueryLifeTimeHookContext query) {}

  @Override
  public void afterExecution(QueryLifeTimeHookContext query, boolean hasError) {}
}
