package dev.skep.internal.version;

import dev.skep.hadoop.internal.PrivateField;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import org.apache.calcite.rel.metadata.RelMetadataProvider;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.contrib.serde2.MultiDelimitSerDe;
import org.apache.hadoop.hive.metastore.HiveMetaStoreUtils;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.metastore.api.MetaException;
import org.apache.hadoop.hive.ql.exec.DDLTask;
import org.apache.hadoop.hive.ql.exec.SerializationUtilities;
import org.apache.hadoop.hive.ql.metadata.Table;
import org.apache.hadoop.hive.ql.optimizer.calcite.HiveDefaultRelMetadataProvider;
import org.apache.hadoop.hive.ql.parse.ASTNode;
import org.apache.hadoop.hive.ql.parse.CalcitePlanner;
import org.apache.hadoop.hive.ql.parse.DDLSemanticAnalyzer;
import org.apache.hadoop.hive.ql.parse.RowResolver;
import org.apache.hadoop.hive.ql.parse.SemanticException;
import org.apache.hadoop.hive.ql.parse.TypeCheckCtx;
import org.apache.hadoop.hive.ql.parse.TypeCheckProcFactory;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.TableDesc;
import org.apache.hadoop.hive.ql.processors.CommandProcessorResponse;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF;
import org.apache.hadoop.hive.serde2.AbstractSerDe;
import org.apache.hadoop.hive.serde2.OpenCSVSerde;
import org.apache.hadoop.hive.serde2.SerDeException;
import org.apache.hadoop.hive.serde2.columnar.ColumnarSerDe;
import org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe;
import org.apache.hive.com.esotericsoftware.kryo.pool.KryoPool;
import org.apache.hive.service.cli.operation.Operation;
import org.apache.tez.dag.app.dag.DAG;
import org.jspecify.annotations.Nullable;

/** The calls into Hive and Tez that each version spells in its own way. */
public final class HiveCalls {

  /** Hive's own SerDes for delimited text. */
  public static final Set<Class<? extends AbstractSerDe>> DELIMITED_SERDES =
      Set.of(
          LazySimpleSerDe.class, MultiDelimitSerDe.class, OpenCSVSerde.class, ColumnarSerDe.class);

  /** The loggers that alone are told why a Tez job could not be started. */
  public static final List<String> TEZ_FAILURE_LOGGERS =
      List.of("org.apache.hadoop.hive.ql.exec.Task");

  private HiveCalls() {}

  /** The class of a table's SerDe. */
  public static Class<? extends AbstractSerDe> serDeClass(TableDesc table) {
    return table.getDeserializerClass().asSubclass(AbstractSerDe.class);
  }

  /** A table's columns, as its SerDe sees them. */
  public static List<FieldSchema> serDeFields(Table table, HiveConf conf)
      throws SerDeException, MetaException {
    return HiveMetaStoreUtils.getFieldsFromDeserializer(
        table.getTableName(), table.getDeserializer());
  }

  /** Compiles an expression over the columns in {@code scope}. It is null if Hive cannot. */
  public static @Nullable ExprNodeDesc expression(ASTNode syntax, RowResolver scope)
      throws SemanticException {
    return TypeCheckProcFactory.genExprNode(syntax, new TypeCheckCtx(scope)).get(syntax);
  }

  /** This version has no {@code SURROGATE_KEY}. */
  public static boolean numberSurrogateKeys(GenericUDF function, long writeId) {
    return false;
  }

  /** A stream of the type that {@link SessionState} prints to. */
  public static PrintStream sessionStream(OutputStream target) {
    return new PrintStream(target);
  }

  /** How many rows a statement wrote, which Hive 3 does not count. */
  public static long changedRows(Operation operation) {
    return 0;
  }

  /** Whether an exception only repeats the report of a failed statement. */
  public static boolean isStatementReport(Throwable failure) {
    return failure instanceof CommandProcessorResponse;
  }

  /** Runs the static initializers of the parts of Hive's compiler that only this version has. */
  public static void initializeCompiler() throws ClassNotFoundException {
    Class.forName(DDLSemanticAnalyzer.class.getName());
    Class.forName(DDLTask.class.getName());
    Class.forName(CalcitePlanner.class.getName());
  }

  /** What Hive's planner asks about the rows and costs of a plan. */
  public static RelMetadataProvider plannerMetadata(HiveConf conf) {
    return new HiveDefaultRelMetadataProvider(conf).getMetadataProvider();
  }

  /** Drops the pooled plan serializers, which remember classes by name, from added jars too. */
  public static void forgetSerializedClasses() {
    KryoPool pool =
        new PrivateField<>(SerializationUtilities.class, "kryoPool", KryoPool.class).get(null);
    PrivateField.read(pool, "queue", Queue.class).clear();
  }

  /** Tells a DAG that it is about to start, which Tez 0.10.2 does not need. */
  public static void dagStarting(DAG dag) {}

  /** Tells a DAG that it has finished, which Tez 0.10.2 does not need. */
  public static void dagFinished(DAG dag) {}

  /** Hive 3 has no data connectors. */
  public static void forgetDataConnectors() {}
}
