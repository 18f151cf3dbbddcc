package dev.skep.internal.engine.tez;

import dev.skep.internal.engine.reflect.TezPrivates;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.ql.exec.GlobalWorkMapFactory;
import org.apache.hadoop.hive.ql.plan.BaseWork;

/**
 * Gives each task, and the application master, a cache of plans of its own, as separate JVMs have.
 * In a shared one, a task that ends would throw away the plan that dynamic pruning has narrowed.
 */
final class TaskPlans extends GlobalWorkMapFactory {
  private static final InheritableThreadLocal<Map<Path, BaseWork>> OWN =
      new InheritableThreadLocal<>();

  private final GlobalWorkMapFactory others;

  private TaskPlans(GlobalWorkMapFactory others) {
    this.others = others;
  }

  static void install() {
    TezPrivates.replacePlanCaches(hive -> hive instanceof TaskPlans ? hive : new TaskPlans(hive));
  }

  /** Gives this thread, and those that it starts, a cache of their own. */
  static void isolateThisThread(Map<Path, BaseWork> plans) {
    OWN.set(plans);
  }

  @Override
  public Map<Path, BaseWork> get(Configuration conf) {
    Map<Path, BaseWork> own = OWN.get();
    return own == null ? others.get(conf) : own;
  }
}
