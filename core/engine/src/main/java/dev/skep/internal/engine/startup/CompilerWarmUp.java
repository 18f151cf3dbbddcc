package dev.skep.internal.engine.startup;

import dev.skep.internal.engine.adapter.HiveAdapter;
import dev.skep.internal.sql.HiveLibrary;
import java.util.concurrent.Future;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.logical.LogicalValues;
import org.apache.calcite.rel.metadata.RelMetadataQuery;
import org.apache.calcite.tools.Frameworks;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.exec.FunctionRegistry;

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
    HiveLibrary.installed().parse("SELECT a, max(b) FROM t WHERE a = 1 GROUP BY a", conf);

    HiveAdapter.installed().initializeCompiler();
    return Frameworks.withPlanner(
        (cluster, schema, root) -> {
          cluster.setMetadataProvider(HiveAdapter.installed().plannerMetadata(conf));
          RelNode row = LogicalValues.createOneRow(cluster);
          RelMetadataQuery metadata = cluster.getMetadataQuery();
          metadata.getPulledUpPredicates(row);
          metadata.getExpressionLineage(row, cluster.getRexBuilder().makeInputRef(row, 0));
          return true;
        });
  }
}
