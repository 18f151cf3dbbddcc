package dev.skep.internal.engine;

import dev.skep.hadoop.internal.JdkAccess;
import dev.skep.hadoop.internal.ProductionAssertions;
import dev.skep.hadoop.internal.log.EngineLog;
import dev.skep.internal.engine.adapter.HiveAdapter;
import dev.skep.internal.engine.conf.SessionConf;
import dev.skep.internal.engine.folders.EngineFolders;
import dev.skep.internal.engine.metastore.Metastore;
import dev.skep.internal.engine.patch.ClassPatch;
import dev.skep.internal.engine.reflect.HivePrivates;
import dev.skep.internal.engine.speedups.ColumnLookups;
import dev.skep.internal.engine.startup.ClassPreloader;
import dev.skep.internal.engine.startup.CompilerDirectives;
import dev.skep.internal.engine.startup.CompilerWarmUp;
import dev.skep.internal.engine.tez.SortBuffers;
import dev.skep.internal.engine.tez.TaskProgress;
import dev.skep.internal.engine.tez.TezPayloads;
import dev.skep.internal.engine.workarounds.EncryptionZones;
import dev.skep.internal.engine.workarounds.TemplateErrors;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import org.apache.hadoop.hive.metastore.HiveMetaStoreClient;

/** Starts the engine, with its independent parts side by side. */
final class StartUp {

  private StartUp() {}

  static EngineState run() throws Exception {
    ProductionAssertions.disable();
    JdkAccess.open();
    EngineFolders folders = EngineFolders.create();
    CompilerDirectives.addInBackground(folders.newPrivate("jvm"));
    EngineLog.install();
    patches().forEach(ClassPatch::apply);
    ClassPreloader.start("tez");

    Metastore.prepare(folders.newPrivate("derby"));

    SessionConf conf = new SessionConf(folders);
    Future<?> compiler = CompilerWarmUp.start(conf.with(Map.of()));
    TemplateErrors.install();

    // The first client creates the default database and the roles.
    new HiveMetaStoreClient(conf.with(Map.of())).close();
    EngineState storage = new EngineState(folders, conf);
    compiler.get();
    HivePrivates.silenceDependencyResolver();
    return storage;
  }

  /**
   * Every edit to the classes of the installed Hive. They come first, before those classes load.
   */
  static List<ClassPatch> patches() {
    List<ClassPatch> patches = new ArrayList<>(HiveAdapter.installed().patches());
    patches.addAll(
        List.of(TezPayloads.PATCH, SortBuffers.PATCH, TaskProgress.PATCH, EncryptionZones.PATCH));
    patches.addAll(ColumnLookups.PATCHES);
    return patches;
  }
}
