package dev.skep.internal.hive3;

import dev.skep.hadoop.internal.PrivateField;
import dev.skep.internal.engine.adapter.HiveAdapter;
import dev.skep.internal.engine.adapter.MetastoreAdapter;
import dev.skep.internal.engine.adapter.StoreAdapter;
import dev.skep.internal.engine.patch.ClassPatch;
import dev.skep.internal.sql.SqlNode;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.List;
import java.util.Queue;
import org.apache.calcite.rel.metadata.RelMetadataProvider;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.metastore.HiveMetaStoreUtils;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.metastore.api.MetaException;
import org.apache.hadoop.hive.ql.Context;
import org.apache.hadoop.hive.ql.exec.ColumnInfo;
import org.apache.hadoop.hive.ql.exec.DDLTask;
import org.apache.hadoop.hive.ql.exec.RowSchema;
import org.apache.hadoop.hive.ql.exec.SerializationUtilities;
import org.apache.hadoop.hive.ql.metadata.Table;
import org.apache.hadoop.hive.ql.optimizer.calcite.HiveDefaultRelMetadataProvider;
import org.apache.hadoop.hive.ql.parse.ASTNode;
import org.apache.hadoop.hive.ql.parse.CalcitePlanner;
import org.apache.hadoop.hive.ql.parse.DDLSemanticAnalyzer;
import org.apache.hadoop.hive.ql.parse.ParseDriver;
import org.apache.hadoop.hive.ql.parse.ParseException;
import org.apache.hadoop.hive.ql.parse.RowResolver;
import org.apache.hadoop.hive.ql.parse.SemanticException;
import org.apache.hadoop.hive.ql.parse.TypeCheckCtx;
import org.apache.hadoop.hive.ql.parse.TypeCheckProcFactory;
import org.apache.hadoop.hive.ql.plan.ExprNodeDesc;
import org.apache.hadoop.hive.ql.plan.TableDesc;
import org.apache.hadoop.hive.ql.processors.CommandProcessorResponse;
import org.apache.hadoop.hive.ql.session.SessionState;
import org.apache.hadoop.hive.serde2.AbstractSerDe;
import org.apache.hadoop.hive.serde2.SerDeException;
import org.apache.hive.com.esotericsoftware.kryo.pool.KryoPool;
import org.apache.hive.org.objenesis.ObjenesisStd;
import org.apache.thrift.TException;
import org.apache.thrift.TProcessor;
import org.apache.thrift.protocol.TProtocol;
import org.jspecify.annotations.Nullable;

/** The adapter for Hive 3.1. */
public final class Hive3 implements HiveAdapter {

  @Override
  public List<ClassPatch> patches() {
    return Hive3Patches.ALL;
  }

  @Override
  public MetastoreAdapter metastore() {
    return new Hive3Metastore();
  }

  @Override
  public StoreAdapter store() {
    return new Hive3Store();
  }

  @Override
  public void prepare() {
    // The parser needs some of them, and may run long before the engine starts.
    patches().forEach(ClassPatch::apply);
  }

  @Override
  public SqlNode parse(String sql, Configuration conf) throws ParseException {
    // The parser takes its settings from a context, whose constructor needs a session.
    Context context = new ObjenesisStd().newInstance(Context.class);
    new PrivateField<>(Context.class, "conf", Configuration.class).set(context, conf);
    ASTNode tree = new ParseDriver().parse(sql, context);
    return SqlNode.of(tree, context.getTokenRewriteStream());
  }

  @Override
  public Class<? extends AbstractSerDe> serDeClass(TableDesc table) {
    return table.getDeserializerClass().asSubclass(AbstractSerDe.class);
  }

  @Override
  public List<FieldSchema> serDeFields(Table table, HiveConf conf)
      throws SerDeException, MetaException {
    return HiveMetaStoreUtils.getFieldsFromDeserializer(
        table.getTableName(), table.getDeserializer());
  }

  @Override
  public @Nullable ExprNodeDesc expression(ASTNode syntax, RowResolver scope)
      throws SemanticException {
    return TypeCheckProcFactory.genExprNode(syntax, new TypeCheckCtx(scope)).get(syntax);
  }

  @Override
  public boolean isStatementReport(Throwable failure) {
    return failure instanceof CommandProcessorResponse;
  }

  @Override
  public void initializeCompiler() throws ClassNotFoundException {
    Class.forName(DDLSemanticAnalyzer.class.getName());
    Class.forName(DDLTask.class.getName());
    Class.forName(CalcitePlanner.class.getName());
  }

  @Override
  public RelMetadataProvider plannerMetadata(HiveConf conf) {
    return new HiveDefaultRelMetadataProvider(conf).getMetadataProvider();
  }

  @Override
  public void forgetSerializedClasses() {
    KryoPool pool =
        new PrivateField<>(SerializationUtilities.class, "kryoPool", KryoPool.class).get(null);
    PrivateField.read(pool, "queue", Queue.class).clear();
  }

  @Override
  public List<ColumnInfo> columns(RowSchema schema) {
    return schema.getSignature();
  }

  @Override
  public void redirectOutput(SessionState session, OutputStream errors) {
    PrintStream nowhere = new PrintStream(OutputStream.nullOutputStream());
    session.out = nowhere;
    session.info = nowhere;
    session.err = new PrintStream(errors);
    session.childOut = nowhere;
    session.childErr = nowhere;
  }

  @Override
  public void answer(TProcessor server, TProtocol client) throws TException {
    server.process(client, client);
  }

  @Override
  public List<String> tezFailureLoggers() {
    return List.of("org.apache.hadoop.hive.ql.exec.Task");
  }
}
