package dev.skep.vary.plan;

import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * The edits that {@link PlanHook} makes during one run of a test, and what it learns of the plans.
 * Hive creates the hook and the operators by name, so they find this object in a static field.
 * Tests take turns on the engine, so one field is enough.
 */
public final class PlanEdits {
  private static volatile @Nullable PlanEdits current;

  final int direction;
  final long seed;
  final int mappers;
  final boolean dealsRows;

  final AtomicInteger plans = new AtomicInteger();
  volatile boolean hadJob;
  volatile boolean dependsOnOrder;
  volatile boolean lastPlanSorts;
  volatile boolean lastPlanDeals;

  /**
   * Describes the edits.
   *
   * @param direction 1 for the order that the seed gives, -1 for its opposite, or 0 for Hive's own
   * @param mappers how many mappers read each table, or 0 to leave that to Hive
   * @param dealsRows whether a {@code SORT BY} deals its rows out to the reducers in turn
   */
  public PlanEdits(int direction, long seed, int mappers, boolean dealsRows) {
    this.direction = direction;
    this.seed = seed;
    this.mappers = mappers;
    this.dealsRows = dealsRows;
  }

  static PlanEdits current() {
    PlanEdits edits = current;
    if (edits == null) {
      throw new IllegalStateException("No test is being varied");
    }
    return edits;
  }

  /** Makes these the edits of the plans that follow. */
  public void activate() {
    current = this;
  }

  /** How many plans the hook has seen. */
  public int plans() {
    return plans.get();
  }

  /** Whether any statement needed mappers. */
  public boolean hadJob() {
    return hadJob;
  }

  /** Whether rows have tied in a sort, or a plan had a step whose result may follow their order. */
  public boolean dependsOnOrder() {
    return dependsOnOrder;
  }

  /** Whether the last plan has a sort that the statement, or a view in it, asks for. */
  public boolean lastPlanSorts() {
    return lastPlanSorts;
  }
}
