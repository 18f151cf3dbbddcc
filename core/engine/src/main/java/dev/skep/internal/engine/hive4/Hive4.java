package dev.skep.internal.engine.hive4;

import dev.skep.hadoop.internal.PrivateField;
import dev.skep.internal.engine.adapter.HiveAdapter;
import dev.skep.internal.engine.adapter.MetastoreAdapter;
import dev.skep.internal.engine.adapter.StoreAdapter;
import dev.skep.internal.engine.patch.ClassPatch;
import dev.skep.internal.sql.HiveStatement;
import dev.skep.internal.sql.SqlNode;
import dev.skep.script.Hint;
import java.io.OutputStream;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.function.Function;
import org.apache.calcite.rel.metadata.RelMetadataProvider;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.common.io.SessionStream;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.metastore.HiveMetaStoreUtils;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.metastore.api.MetaException;
import org.apache.hadoop.hive.ql.ddl.DDLSemanticAnalyzerFactory;
import org.apache.hadoop.hive.ql.ddl.DDLTask;
import org.apache.hadoop.hive.ql.exec.ColumnInfo;
import org.apache.hadoop.hive.ql.exec.RowSchema;
import org.apache.hadoop.hive.ql.exec.SerializationUtilities;
import org.apache.hadoop.hive.ql.hooks.QueryLifeTimeHook;
import org.apache.hadoop.hive.ql.metadata.Table;
import org.apache.hadoop.hive.ql.optimizer.calcite.HiveDefaultRelMetadataProvider;
import org.apache.hadoop.hive.ql.parse.ASTNode;
import org.apache.hadoop.hive.ql.parse.CalcitePlanner;
import org.apache.hadoop.hive.ql.parse.ParseDriver;
import org.apache.hadoop.hive.ql.parse.ParseException;
import org.apache.hadoop.hive.ql.parse.ParseResult;
import org.apache.hadoop.hive.ql.parse.RowResolver;
import org.apache.hadoop.hive.ql.parse.SemanticException;
import org.apache.hadoop.hive.ql.parse.type.ExprNodeTypeCheck;
import org.apache.hadoop.hive.ql.parse.type.TypeCheckCtx;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.TableDesc;
import org.apache.hadoop.hive.ql.processors.CommandProcessorException;
import org.apache.hadoop.hive.ql.session.SessionState;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFSurrogateKey;
import org.apache.hadoop.hive.serde2.AbstractSerDe;
import org.apache.hadoop.hive.serde2.SerDeException;
import org.apache.hive.service.cli.operation.Operation;
import org.apache.tez.dag.app.dag.DAG;
import org.apache.thrift.TException;
import org.apache.thrift.TProcessor;
import org.apache.thrift.protocol.TProtocol;
import org.jspecify.annotations.Nullable;

/** The adapter for Hive 4.0 and later, which differ only in the patches that they need. */
public final class Hive4 implements HiveAdapter {

  @Override
  public List<ClassPatch> patches() {
    return Hive4Patches.ALL;
  }

  @Override
  public MetastoreAdapter metastore() {
    return new Hive4Metastore();
  }

  @Override
  public StoreAdapter store() {
    return new Hive4Store();
  }

  @Override
  public SqlNode parse(String sql, Configuration conf) throws ParseException {
    ParseResult parsed = new ParseDriver().parse(sql, conf);
    return SqlNode.of(parsed.getTree(), parsed.getTokenRewriteStream());
  }

  @Override
  public Optional<Hint> explainChange(
      HiveStatement failed, Function<String, HiveStatement> classify) {
    return ChangesSinceHive3.explain(failed, classify);
  }

  @Override
  public Class<? extends AbstractSerDe> serDeClass(TableDesc table) {
    return table.getSerDeClass();
  }

  @Override
  public List<FieldSchema> serDeFields(Table table, HiveConf conf)
      throws SerDeException, MetaException {
    return HiveMetaStoreUtils.getFieldsFromDeserializer(
        table.getTableName(), table.getDeserializer(), conf);
  }

  @Override
  public @Nullable ExprNodeDesc expression(ASTNode syntax, RowResolver scope)
      throws SemanticException {
    return ExprNodeTypeCheck.genExprNode(syntax, new TypeCheckCtx(scope)).get(syntax);
  }

  @Override
  public boolean numberSurrogateKeys(GenericUDF function, long writeId) {
    if (function instanceof GenericUDFSurrogateKey keys) {
      keys.setWriteId(writeId);
      return true;
    }
    return false;
  }

  @Override
  public long changedRows(Operation operation) {
    return operation.getNumModifiedRows();
  }

  @Override
  public boolean isStatementReport(Throwable failure) {
    return failure instanceof CommandProcessorException;
  }

  @Override
  public void initializeCompiler() throws ClassNotFoundException {
    Class.forName(DDLSemanticAnalyzerFactory.class.getName());
    Class.forName(DDLTask.class.getName());
    CalcitePlanner.warmup();
  }

  @Override
  public RelMetadataProvider plannerMetadata(HiveConf conf) {
    return new HiveDefaultRelMetadataProvider(conf, null).getMetadataProvider();
  }

  @Override
  public void forgetSerializedClasses() {
    // Hive 4.1 has moved the class of this pool to another package.
    Object pool =
        new PrivateField<>(SerializationUtilities.class, "kryoPool", Object.class).get(null);
    new PrivateField<>(pool.getClass().getSuperclass(), "freeObjects", Queue.class)
        .get(pool)
        .clear();
  }

  @Override
  public void dagStarting(DAG dag) {
    dag.onStart();
  }

  @Override
  public void dagFinished(DAG dag) {
    dag.onFinish();
  }

  @Override
  public List<ColumnInfo> columns(RowSchema schema) {
    return schema.getSignature();
  }

  @Override
  public void redirectOutput(SessionState session, OutputStream errors) {
    SessionStream nowhere = new SessionStream(OutputStream.nullOutputStream());
    session.out = nowhere;
    session.info = nowhere;
    session.err = new SessionStream(errors);
    session.childOut = nowhere;
    session.childErr = nowhere;
  }

  @Override
  public void answer(TProcessor server, TProtocol client) throws TException {
    server.process(client, client);
  }

  @Override
  public List<Class<? extends QueryLifeTimeHook>> hooksOnMr() {
    return List.of(HeaderSkipping.class);
  }
}
