package dev.skep.internal.engine.session;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.hadoop.hive.ql.exec.Task;
import org.apache.hadoop.hive.ql.hooks.QueryLifeTimeHook;
import org.apache.hadoop.hive.ql.hooks.QueryLifeTimeHookContext;
import org.apache.hadoop.hive.ql.parse.AbstractSemanticAnalyzerHook;
import org.apache.hadoop.hive.ql.parse.HiveSemanticAnalyzerHookContext;
import org.apache.hadoop.hive.ql.plan.HiveOperation;
import org.apache.hadoop.hive.ql.plan.api.StageType;

/**
 * A hook that takes all tasks out of a compiled plan, so that Hive has nothing to run. Only a
 * statement that creates a table from a query keeps one task, which creates the empty table. The
 * class is public because Hive creates it by name.
 */
@SuppressWarnings({"rawtypes", "unchecked"}) // The tasks' type differs between Hive's versions.
public final class DefinitionsOnly extends AbstractSemanticAnalyzerHook
    implements QueryLifeTimeHook {

  @Override
  public void postAnalyze(HiveSemanticAnalyzerHookContext query, List tasks) {
    boolean creates =
        query.getHiveOperation() == HiveOperation.CREATETABLE_AS_SELECT
            || query.getHiveOperation() == HiveOperation.CREATE_MATERIALIZED_VIEW;
    Optional<Task> creation = creates ? firstDdl(tasks) : Optional.empty();
    tasks.clear();
    creation.ifPresent(
        task -> {
          task.setParentTasks(null);
          task.setChildTasks(null);
          tasks.add(task);
        });
  }

  private static Optional<Task> firstDdl(List<Task> roots) {
    Set<Task> seen = new HashSet<>(roots);
    Deque<Task> waiting = new ArrayDeque<>(roots);
    while (!waiting.isEmpty()) {
      Task task = waiting.remove();
      if (task.getType() == StageType.DDL) {
        return Optional.of(task);
      }
      List<Task> next = task.getDependentTasks();
      if (next != null) {
        next.stream().filter(seen::add).forEach(waiting::add);
      }
    }
    return Optional.empty();
  }

  /** Hive answers a simple query with no task but this one, and Hive 4 starts it at once. */
  @Override
  public void beforeExecution(QueryLifeTimeHookContext query) {
    query.getHookContext().getQueryPlan().setFetchTask(null);
  }

  @Override
  public void beforeCompile(QueryLifeTimeHookContext query) {}

  @Override
  public void afterCompile(QueryLifeTimeHookContext query, boolean hasError) {}

  @Override
  public void afterExecution(QueryLifeTimeHookContext query, boolean hasError) {}
}
