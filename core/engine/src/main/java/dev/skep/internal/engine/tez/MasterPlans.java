package dev.skep.internal.engine.tez;

import com.google.common.collect.ForwardingMap;
import com.google.common.collect.Maps;
import dev.skep.internal.engine.reflect.TezPrivates;
import dev.skep.internal.settings.Speedup;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.ql.plan.BaseWork;
import org.apache.hadoop.hive.ql.plan.MapWork;
import org.jspecify.annotations.Nullable;

/**
 * The plans from which the application master computes splits. On a cluster it unpacks each of them
 * twice. Here it can use those that Hive has just packed, as it does on {@code mr}.
 */
final class MasterPlans extends ForwardingMap<Path, BaseWork> {
  private final Map<Path, BaseWork> unpacked = new ConcurrentHashMap<>();
  private volatile Map<Path, BaseWork> borrowed = Map.of();

  /** Takes the plans of the DAG that this thread is submitting. */
  void borrowFromThisThread(Configuration settings) {
    if (Speedup.SHARED_PLANS.isOnIn(settings::get)) {
      // Dynamic partition pruning changes a plan.
      borrowed =
          Map.copyOf(
              Maps.filterValues(
                  TezPrivates.cachedPlans(settings),
                  plan ->
                      plan instanceof MapWork map && map.getEventSourceTableDescMap().isEmpty()));
    }
  }

  @Override
  public @Nullable BaseWork get(@Nullable Object path) {
    BaseWork packed = borrowed.get(path);
    return packed == null ? super.get(path) : packed;
  }

  @Override
  public void clear() {
    borrowed = Map.of();
    super.clear();
  }

  @Override
  protected Map<Path, BaseWork> delegate() {
    return unpacked;
  }
}
