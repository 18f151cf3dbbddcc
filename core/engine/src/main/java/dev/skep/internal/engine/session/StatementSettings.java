package dev.skep.internal.engine.session;

import dev.skep.internal.engine.adapter.HiveAdapter;
import dev.skep.internal.engine.conf.SessionConf;
import dev.skep.internal.engine.result.RowCapture;
import dev.skep.internal.engine.workarounds.VirtualColumnJoins;
import dev.skep.internal.settings.Setting;
import dev.skep.internal.sql.HiveStatement;
import java.util.ArrayDeque;
import java.util.Deque;
import org.apache.hadoop.hive.conf.HiveConf;

/**
 * The settings that Skep adds while one statement runs. They are gone when it ends, so a script
 * neither sees nor displaces them. HiveServer2's own overlay would be subject to the user's list of
 * restricted settings.
 */
final class StatementSettings implements AutoCloseable {
  private static final String HOOKS = "hive.query.lifetime.hooks";

  private final HiveConf conf;
  private final Deque<Runnable> undo = new ArrayDeque<>();

  private StatementSettings(HiveConf conf) {
    this.conf = conf;
  }

  static StatementSettings apply(HiveStatement statement, HiveConf conf) {
    if (!(statement instanceof HiveStatement.Sql sql)) {
      return new StatementSettings(conf);
    }
    StatementSettings settings = forAnyQuery(conf);
    if (SessionConf.runsOnMr(conf)) {
      VirtualColumnJoins.settings(sql.root()).forEach(settings::set);
    }
    return settings;
  }

  static StatementSettings forCompiling(HiveStatement.Sql statement, HiveConf conf) {
    StatementSettings settings = apply(statement, conf);
    settings.addHook(RowCapture.HOOKS, DefinitionsOnly.class);
    settings.addHook(HOOKS, DefinitionsOnly.class);
    // The compiler would open the files of a LOAD.
    settings.set("hive.fileformat.check", "false");
    return settings;
  }

  static StatementSettings forAnyQuery(HiveConf conf) {
    StatementSettings settings = new StatementSettings(conf);
    settings.addHook(RowCapture.HOOKS, RowCapture.class);
    String clock = Setting.CLOCK.in(conf::get);
    if (!clock.isEmpty()) {
      settings.set(FrozenClock.TIME, clock);
      settings.addHook(HOOKS, FrozenClock.class);
    }
    if (SessionConf.runsOnMr(conf)) {
      HiveAdapter.installed().hooksOnMr().forEach(hook -> settings.addHook(HOOKS, hook));
      // To store a CTE that is used many times, Hive 4 needs estimates that it makes only for Tez.
      settings.set("hive.optimize.cte.materialize.threshold", "-1");
    }
    return settings;
  }

  private void addHook(String key, Class<?> hook) {
    String others = conf.get(key, "");
    set(key, others.isBlank() ? hook.getName() : others + "," + hook.getName());
  }

  private void set(String key, String value) {
    String before = conf.getRaw(key);
    undo.push(before == null ? () -> conf.unset(key) : () -> conf.set(key, before));
    conf.set(key, value);
  }

  @Override
  public void close() {
    undo.forEach(Runnable::run);
  }
}
