package dev.skep.internal.engine.adapter;

import dev.skep.internal.engine.patch.ClassPatch;
import dev.skep.internal.sql.HiveLibrary;
import java.io.OutputStream;
import java.util.List;
import org.apache.calcite.rel.metadata.RelMetadataProvider;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.metastore.api.MetaException;
import org.apache.hadoop.hive.ql.exec.ColumnInfo;
import org.apache.hadoop.hive.ql.exec.RowSchema;
import org.apache.hadoop.hive.ql.hooks.QueryLifeTimeHook;
import org.apache.hadoop.hive.ql.metadata.Table;
import org.apache.hadoop.hive.ql.parse.ASTNode;
import org.apache.hadoop.hive.ql.parse.RowResolver;
import org.apache.hadoop.hive.ql.parse.SemanticException;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.TableDesc;
import org.apache.hadoop.hive.ql.session.SessionState;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF;
import org.apache.hadoop.hive.serde2.AbstractSerDe;
import org.apache.hadoop.hive.serde2.SerDeException;
import org.apache.hive.service.cli.operation.Operation;
import org.apache.tez.dag.app.dag.DAG;
import org.apache.thrift.TException;
import org.apache.thrift.TProcessor;
import org.apache.thrift.protocol.TProtocol;
import org.jspecify.annotations.Nullable;

/**
 * All that differs between the Hives that the engine runs. The engine is compiled once, against
 * Hive 4.0, so a call whose signature differs in another Hive must go through this interface.
 *
 * <p>Each Hive's module provides one adapter as its {@link HiveLibrary}. A method has a default
 * body if Hive 3 lacks the feature that it serves.
 */
public interface HiveAdapter extends HiveLibrary {

  /** The adapter of the Hive on the class path. */
  static HiveAdapter installed() {
    return (HiveAdapter) HiveLibrary.installed();
  }

  /** The edits that this Hive's classes need, besides those that the engine makes on every Hive. */
  List<ClassPatch> patches();

  MetastoreAdapter metastore();

  StoreAdapter store();

  /** Runs the static initializers of the parts of the compiler that only this Hive has. */
  void initializeCompiler() throws ClassNotFoundException;

  /** What Hive's planner asks about the rows and costs of a plan. */
  RelMetadataProvider plannerMetadata(HiveConf conf);

  /** The columns that an operator of a plan puts out. */
  List<ColumnInfo> columns(RowSchema schema);

  /** Compiles an expression over the columns in {@code scope}, or returns null if Hive cannot. */
  @Nullable ExprNodeDesc expression(ASTNode syntax, RowResolver scope) throws SemanticException;

  /** Gives {@code SURROGATE_KEY} the number of a write, and tells whether it is that function. */
  default boolean numberSurrogateKeys(GenericUDF function, long writeId) {
    return false;
  }

  /** The class of a table's SerDe. */
  Class<? extends AbstractSerDe> serDeClass(TableDesc table);

  /** A table's columns, as its SerDe sees them. */
  List<FieldSchema> serDeFields(Table table, HiveConf conf) throws SerDeException, MetaException;

  /** Sends what a session prints as errors to {@code errors}, and drops all else that it prints. */
  void redirectOutput(SessionState session, OutputStream errors);

  /** How many rows a statement wrote, or 0 if this Hive does not count them. */
  default long changedRows(Operation operation) {
    return 0;
  }

  /** Whether an exception only repeats the report of a failed statement. */
  boolean isStatementReport(Throwable failure);

  /** Answers one request of a Thrift client. */
  void answer(TProcessor server, TProtocol client) throws TException;

  /** The hooks that a query on {@code mr} needs in order to give the rows that it gives on Tez. */
  default List<Class<? extends QueryLifeTimeHook>> hooksOnMr() {
    return List.of();
  }

  /** The loggers that learn why a Tez job could not start, if Hive's error leaves that out. */
  default List<String> tezFailureLoggers() {
    return List.of();
  }

  /** Tells a Tez DAG that it is about to start. */
  default void dagStarting(DAG dag) {}

  /** Tells a Tez DAG that it has finished. */
  default void dagFinished(DAG dag) {}

  /** Drops the pooled plan serializers, which remember classes by name, from added jars too. */
  void forgetSerializedClasses();
}
