package dev.skep.internal.version;

import com.github.benmanes.caffeine.cache.Cache;
import dev.skep.hadoop.internal.PrivateField;
import java.io.OutputStream;
import java.util.List;
import java.util.Set;
import org.apache.calcite.rel.metadata.RelMetadataProvider;
import org.apache.hadoop.hive.common.io.SessionStream;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.metastore.HiveMetaStoreUtils;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.metastore.api.MetaException;
import org.apache.hadoop.hive.metastore.dataconnector.DataConnectorProviderFactory;
import org.apache.hadoop.hive.ql.ddl.DDLSemanticAnalyzerFactory;
import org.apache.hadoop.hive.ql.ddl.DDLTask;
import org.apache.hadoop.hive.ql.exec.SerializationUtilities;
import org.apache.hadoop.hive.ql.metadata.Table;
import org.apache.hadoop.hive.ql.optimizer.calcite.HiveDefaultRelMetadataProvider;
import org.apache.hadoop.hive.ql.parse.ASTNode;
import org.apache.hadoop.hive.ql.parse.CalcitePlanner;
import org.apache.hadoop.hive.ql.parse.RowResolver;
import org.apache.hadoop.hive.ql.parse.SemanticException;
import org.apache.hadoop.hive.ql.parse.type.ExprNodeTypeCheck;
import org.apache.hadoop.hive.ql.parse.type.TypeCheckCtx;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.TableDesc;
import org.apache.hadoop.hive.ql.processors.CommandProcessorException;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFSurrogateKey;
import org.apache.hadoop.hive.serde2.AbstractSerDe;
import org.apache.hadoop.hive.serde2.MultiDelimitSerDe;
import org.apache.hadoop.hive.serde2.OpenCSVSerde;
import org.apache.hadoop.hive.serde2.SerDeException;
import org.apache.hadoop.hive.serde2.columnar.ColumnarSerDe;
import org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe;
import org.apache.hive.com.esotericsoftware.kryo.util.Pool;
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
  public static final List<String> TEZ_FAILURE_LOGGERS = List.of();

  private HiveCalls() {}

  /** The class of a table's SerDe. */
  public static Class<? extends AbstractSerDe> serDeClass(TableDesc table) {
    return table.getSerDeClass();
  }

  /** A table's columns, as its SerDe sees them. */
  public static List<FieldSchema> serDeFields(Table table, HiveConf conf)
      throws SerDeException, MetaException {
    return HiveMetaStoreUtils.getFieldsFromDeserializer(
        table.getTableName(), table.getDeserializer(), conf);
  }

  /** Compiles an expression over the columns in {@code scope}. It is null if Hive cannot. */
  public static @Nullable ExprNodeDesc expression(ASTNode syntax, RowResolver scope)
      throws SemanticException {
    return ExprNodeTypeCheck.genExprNode(syntax, new TypeCheckCtx(scope)).get(syntax);
  }

  /** Gives {@code SURROGATE_KEY} the number of a write, and tells whether it is that function. */
  public static boolean numberSurrogateKeys(GenericUDF function, long writeId) {
    if (function instanceof GenericUDFSurrogateKey keys) {
      keys.setWriteId(writeId);
      return true;
    }
    return false;
  }

  /** A stream of the type that {@link SessionState} prints to. */
  public static SessionStream sessionStream(OutputStream target) {
    return new SessionStream(target);
  }

  /** How many rows a statement wrote. */
  public static long changedRows(Operation operation) {
    return operation.getNumModifiedRows();
  }

  /** Whether an exception only repeats the report of a failed statement. */
  public static boolean isStatementReport(Throwable failure) {
    return failure instanceof CommandProcessorException;
  }

  /** Runs the static initializers of the parts of Hive's compiler that only this version has. */
  public static void initializeCompiler() throws ClassNotFoundException {
    Class.forName(DDLSemanticAnalyzerFactory.class.getName());
    Class.forName(DDLTask.class.getName());
    CalcitePlanner.warmup();
  }

  /** What Hive's planner asks about the rows and costs of a plan. */
  public static RelMetadataProvider plannerMetadata(HiveConf conf) {
    return new HiveDefaultRelMetadataProvider(conf, null).getMetadataProvider();
  }

  /** Drops the pooled plan serializers, which remember classes by name, from added jars too. */
  public static void forgetSerializedClasses() {
    new PrivateField<>(SerializationUtilities.class, "kryoPool", Pool.class).get(null).clear();
  }

  /** Closes the connections of data connectors, which the metastore keeps by name. */
  public static void forgetDataConnectors() {
    new PrivateField<>(DataConnectorProviderFactory.class, "dataConnectorCache", Cache.class)
        .get(null)
        .invalidateAll();
  }

  /** Tells a DAG that it is about to start. */
  public static void dagStarting(DAG dag) {
    dag.onStart();
  }

  /** Tells a DAG that it has finished. */
  public static void dagFinished(DAG dag) {
    dag.onFinish();
  }
}
