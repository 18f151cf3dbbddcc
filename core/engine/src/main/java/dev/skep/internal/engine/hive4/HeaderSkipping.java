package dev.skep.internal.engine.hive4;

import java.util.Properties;
import org.apache.hadoop.hive.ql.exec.Utilities;
import org.apache.hadoop.hive.ql.exec.mr.ExecDriver;
import org.apache.hadoop.hive.ql.hooks.QueryLifeTimeHook;
import org.apache.hadoop.hive.ql.hooks.QueryLifeTimeHookContext;
import org.apache.hadoop.hive.ql.io.HiveInputFormat;
import org.apache.hadoop.hive.ql.plan.MapWork;
import org.apache.hadoop.hive.ql.plan.PartitionDesc;
import org.apache.hadoop.hive.serde.serdeConstants;

/**
 * Makes jobs on {@code mr} skip a table's header and footer lines, as they do on Tez. Hive 4 skips
 * them while it makes splits, and its default input format on {@code mr}, which combines files,
 * leaves that out. Public because Hive loads it by name.
 */
public final class HeaderSkipping implements QueryLifeTimeHook {

  @Override
  public void beforeExecution(QueryLifeTimeHookContext query) {
    for (ExecDriver job :
        Utilities.getMRTasks(query.getHookContext().getQueryPlan().getRootTasks())) {
      MapWork work = job.getWork().getMapWork();
      if (work.getInputformat() == null
          && work.getPathToPartitionInfo().values().stream().anyMatch(HeaderSkipping::skipsLines)) {
        work.setInputformat(HiveInputFormat.class.getName());
      }
    }
  }

  private static boolean skipsLines(PartitionDesc input) {
    Properties table = input.getTableDesc().getProperties();
    return table.containsKey(serdeConstants.HEADER_COUNT)
        || table.containsKey(serdeConstants.FOOTER_COUNT);
  }

  @Override
  public void beforeCompile(QueryLifeTimeHookContext query) {}

  @Override
  public void afterCompile(QueryLifeTimeHookContext query, boolean hasError) {}

  @Override
  public void afterExecution(QueryLifeTimeHookContext query, boolean hasError) {}
}
