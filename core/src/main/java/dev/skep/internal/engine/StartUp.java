package dev.skep.internal.engine;

import dev.skep.hadoop.internal.JdkAccess;
import dev.skep.hadoop.internal.ProductionAssertions;
import dev.skep.hadoop.internal.log.EngineLog;
import dev.skep.internal.metastore.MetastoreDatabase;
import dev.skep.internal.reflect.HivePrivates;
import dev.skep.internal.startup.Background;
import dev.skep.internal.startup.ClassPreloader;
import dev.skep.internal.startup.CompilerWarmUp;
import java.util.Map;
import java.util.concurrent.Future;
import org.apache.hadoop.hive.metastore.HiveMetaStoreClient;

/** Starts the engine, with its independent parts side by side. */
final class StartUp {

  private StartUp() {}

  static Storage run() throws Exception {
    ProductionAssertions.disable();
    JdkAccess.open();
    ClassPreloader.start("mr");
    EngineFolders folders = EngineFolders.create();
    Future<MetastoreDatabase> derby =
        Background.start("derby", () -> MetastoreDatabase.create(folders.newPrivate("derby")));
    EngineLog.install();
    SessionConf conf = new SessionConf(folders);
    Future<?> compiler = CompilerWarmUp.start(conf.with(Map.of()));
    TemplateErrors.install();
    MetastoreDatabase metastore = derby.get();
    // The first client creates the default database and the roles.
    new HiveMetaStoreClient(conf.with(Map.of())).close();
    Storage storage = new Storage(folders, conf, metastore);
    compiler.get();
    HivePrivates.silenceDependencyResolver();
    return storage;
  }
}
