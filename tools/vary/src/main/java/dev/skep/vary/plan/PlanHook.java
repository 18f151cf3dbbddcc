package dev.skep.vary.plan;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.exec.CommonJoinOperator;
import org.apache.hadoop.hive.ql.exec.GroupByOperator;
import org.apache.hadoop.hive.ql.exec.LimitOperator;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.ReduceSinkOperator;
import org.apache.hadoop.hive.ql.exec.ScriptOperator;
import org.apache.hadoop.hive.ql.exec.SelectOperator;
import org.apache.hadoop.hive.ql.exec.TableScanOperator;
import org.apache.hadoop.hive.ql.exec.Task;
import org.apache.hadoop.hive.ql.hooks.QueryLifeTimeHook;
import org.apache.hadoop.hive.ql.hooks.QueryLifeTimeHookContext;
import org.apache.hadoop.hive.ql.io.HiveInputFormat;
import org.apache.hadoop.hive.ql.plan.AggregationDesc;
import org.apache.hadoop.hive.ql.plan.BaseWork;
import org.apache.hadoop.hive.ql.plan.ExprNodeDescUtils;
import org.apache.hadoop.hive.ql.plan.MapWork;
import org.apache.hadoop.hive.ql.plan.MapredLocalWork;
import org.apache.hadoop.hive.ql.plan.MapredWork;
import org.apache.hadoop.hive.ql.plan.MergeJoinWork;
import org.apache.hadoop.hive.ql.plan.ReduceWork;
import org.apache.hadoop.hive.ql.plan.TezWork;
import org.jspecify.annotations.Nullable;

/**
 * Makes the {@link PlanEdits} in each plan just before it runs. No file is rewritten, so a table's
 * format, partitions, buckets and transactions do not matter. Public because Hive loads it by name.
 */
public final class PlanHook implements QueryLifeTimeHook {

  /** The setting that lists such hooks. */
  public static final String HOOKS = "hive.query.lifetime.hooks";

  /** With this on, Hive may leave a sort to the reducer of a grouping or a join. */
  public static final String MERGES_SORTS = "hive.optimize.reducededuplication";

  private static final Pattern ORDERLESS_AGGREGATE =
      Pattern.compile(
          "(?i)count|sum|\\$sum0|avg|min|max|corr|percentile|bloom_filter|(std|var|covar|compute_).*");

  @Override
  public void beforeExecution(QueryLifeTimeHookContext query) {
    PlanEdits edits = PlanEdits.current();
    edits.plans.incrementAndGet();
    edits.lastPlanSorts = false;
    edits.lastPlanDeals = false;
    List<Task<?>> roots = new ArrayList<>();
    ByName.list(Task.class, query.getHookContext().getQueryPlan(), "getRootTasks")
        .forEach(roots::add);
    Editor editor = new Editor(edits, query.getHiveConf());
    reachable(roots, PlanHook::followers).forEach(task -> editor.editJob(task.getWork()));
  }

  private static List<Task<?>> followers(Task<?> task) {
    List<Task<?>> followers = new ArrayList<>();
    if (task.getDependentTasks() != null) {
      followers.addAll(task.getDependentTasks());
    }
    if (task.getBackupTask() != null) {
      followers.add(task.getBackupTask());
    }
    return followers;
  }

  private static <T> Set<T> reachable(
      Collection<? extends T> roots, Function<T, @Nullable Collection<? extends T>> next) {
    Set<T> found = Collections.newSetFromMap(new IdentityHashMap<>());
    Deque<T> waiting = new ArrayDeque<>(roots);
    while (!waiting.isEmpty()) {
      T node = waiting.pop();
      Collection<? extends T> more = found.add(node) ? next.apply(node) : null;
      if (more != null) {
        waiting.addAll(more);
      }
    }
    return found;
  }

  private record Editor(PlanEdits edits, Configuration conf) {

    void editJob(@Nullable Object job) {
      if (job instanceof TezWork tez) {
        edits.hadJob = true;
        tez.getAllWork().forEach(this::editWork);
      } else if (job instanceof MapredWork mr) {
        edits.hadJob = true;
        chooseMappers(mr.getMapWork());
        editWork(mr.getMapWork());
        Optional.ofNullable(mr.getReduceWork()).ifPresent(this::editWork);
      } else if (job instanceof MapredLocalWork smallTables) {
        editOperators(smallTables.getAliasToWork().values(), false);
      }
    }

    /** Tez takes its input format from a setting, but on mr a job may name one of its own. */
    private void chooseMappers(MapWork work) {
      String format = work.getInputformat();
      if (edits.mappers > 0
          && ByName.call(Map.class, work, "getNameToSplitSample").isEmpty()
          && (format == null || format.equals(HiveInputFormat.class.getName()))) {
        work.setInputformat(SharingInputFormat.class.getName());
      }
    }

    private void editWork(BaseWork work) {
      if (edits.direction != 0 && work.getVectorMode()) {
        throw new IllegalStateException("Skep cannot reorder the rows of a vectorized plan");
      }
      if (work instanceof MergeJoinWork join) {
        editWork(join.getMainWork());
      } else if (work instanceof MapWork map) {
        editOperators(map.getWorks(), false);
      } else if (work instanceof ReduceWork reduce) {
        editOperators(List.of(reduce.getReducer()), !reduce.getNeedsTagging());
        editReducer(reduce);
      }
    }

    private void editOperators(Collection<Operator<?>> roots, boolean areRowsSorted) {
      Set<Operator<?>> all = reachable(roots, Operator::getChildOperators);
      // After a sort, a LIMIT can keep other rows only if some tie, and the reordering notes that.
      boolean hasOneOrder = areRowsSorted && all.stream().allMatch(Editor::keepsOrder);
      for (Operator<?> operator : all) {
        edits.dependsOnOrder |=
            followsOrder(operator) && !(hasOneOrder && operator instanceof LimitOperator);
        if (operator instanceof ReduceSinkOperator sink) {
          editShuffle(sink);
        } else if (edits.direction != 0
            && operator instanceof TableScanOperator scan
            && readsTable(scan)) {
          ReorderOperator.insertAfter(scan, edits, scan.getConf().getRowLimit());
          scan.getConf().setRowLimit(-1);
        }
      }
    }

    private void editShuffle(ReduceSinkOperator sink) {
      if (edits.direction != 0) {
        // Before a LIMIT, the mapper would itself choose among the rows that tie.
        sink.getConf().setTopN(-1);
      }
      if (edits.dealsRows
          && sink.getConf().getNumReducers() > 1
          && ByName.list(Object.class, sink.getConf(), "getPartitionCols").isEmpty()) {
        DealRows.in(sink.getConf());
        edits.lastPlanDeals = true;
      }
    }

    private void editReducer(ReduceWork work) {
      Operator<?> first = work.getReducer();
      boolean sorts = keepsOrder(first);
      boolean mayHoldSort = sorts || conf.getBoolean(MERGES_SORTS, true);
      edits.lastPlanSorts |= mayHoldSort && !(edits.lastPlanDeals && work.getNumReduceTasks() > 1);
      if (edits.direction == 0) {
        return;
      }
      if (!mayHoldSort) {
        // On a cluster these rows come from many reducers, and so in no order.
        ReorderOperator.insertAfter(first, edits, -1);
      }
      if (!work.getNeedsTagging() && (sorts || followsOrder(first))) {
        work.setReducer(ReorderOperator.forTiesBefore(first, edits));
      }
    }

    private static boolean keepsOrder(Operator<?> operator) {
      return !(operator instanceof GroupByOperator || operator instanceof CommonJoinOperator);
    }

    /** A scan with no alias reads what an earlier job of the same statement has left. */
    private static boolean readsTable(TableScanOperator scan) {
      return scan.getConf() != null && scan.getConf().getAlias() != null && scan.getNumChild() > 0;
    }

    private static boolean followsOrder(Operator<?> operator) {
      if (operator instanceof GroupByOperator grouping) {
        return ByName.list(AggregationDesc.class, grouping.getConf(), "getAggregators").stream()
            .anyMatch(call -> !ORDERLESS_AGGREGATE.matcher(call.getGenericUDAFName()).matches());
      }
      if (operator instanceof SelectOperator select && select.getConf().getColList() != null) {
        return !select.getConf().getColList().stream().allMatch(ExprNodeDescUtils::isDeterministic);
      }
      return operator instanceof LimitOperator || operator instanceof ScriptOperator;
    }
  }

  @Override
  public void beforeCompile(QueryLifeTimeHookContext query) {}

  @Override
  public void afterCompile(QueryLifeTimeHookContext query, boolean hasError) {}

  @Override
  public void afterExecution(QueryLifeTimeHookContext query, boolean hasError) {}
}
