package dev.skep.internal.engine.startup;

import dev.skep.internal.engine.reflect.PlannerHandlers;
import java.util.concurrent.Future;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.logical.LogicalValues;
import org.apache.calcite.rel.metadata.RelMetadataQuery;
import org.apache.calcite.tools.Frameworks;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.ddl.DDLSemanticAnalyzerFactory;
import org.apache.hadoop.hive.ql.ddl.DDLTask;
import org.apache.hadoop.hive.ql.exec.FunctionRegistry;
import org.apache.hadoop.hive.ql.optimizer.calcite.HiveDefaultRelMetadataProvider;
import org.apache.hadoop.hive.ql.parse.CalcitePlanner;
import org.apache.hadoop.hive.ql.parse.ParseDriver;

/**
 * Initializes Hive's compiler while the metastore starts.
 *
 * <p>Hive's and Calcite's static initializers depend on each other in cycles, and two threads that
 * enter one cycle deadlock. So all of this is on one thread, and nothing else may touch the
 * compiler until it has ended.
 */
public final class CompilerWarmUp {

  private CompilerWarmUp() {}

  public static Future<?> start(HiveConf conf) {
    return Background.start("compiler", () -> run(conf));
  }

  private static boolean run(HiveConf conf) throws Exception {
    // Hive sets this when it first connects, and relies on Calcite loading after that.
    System.setProperty("calcite.enable.rexnode.digest.normalize", "false");
    Class.forName(FunctionRegistry.class.getName());
    new ParseDriver().parse("SELECT a, max(b) FROM t WHERE a = 1 GROUP BY a", conf);
    Class.forName(DDLSemanticAnalyzerFactory.class.getName());
    Class.forName(DDLTask.class.getName());
    PlannerHandlers.keep();
    CalcitePlanner.warmup();
    return Frameworks.withPlanner(
        (cluster, schema, root) -> {
          cluster.setMetadataProvider(
              new HiveDefaultRelMetadataProvider(conf, null).getMetadataProvider());
          RelNode row = LogicalValues.createOneRow(cluster);
          RelMetadataQuery metadata = cluster.getMetadataQuery();
          metadata.getPulledUpPredicates(row);
          metadata.getExpressionLineage(row, cluster.getRexBuilder().makeInputRef(row, 0));
          return true;
        });
  }
}
