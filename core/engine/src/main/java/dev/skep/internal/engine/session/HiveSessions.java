package dev.skep.internal.engine.session;

import dev.skep.internal.engine.conf.PinnedConf;
import dev.skep.internal.engine.conf.SessionConf;
import dev.skep.internal.engine.reflect.HivePrivates;
import dev.skep.internal.engine.speedups.SessionLoader;
import dev.skep.internal.engine.startup.ClassPreloader;
import dev.skep.internal.engine.tez.LocalTezSession;
import dev.skep.internal.engine.workarounds.EscapedUserName;
import dev.skep.internal.settings.Setting;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.exec.FunctionRegistry;
import org.apache.hadoop.hive.ql.exec.tez.ObjectCache;
import org.apache.hadoop.hive.ql.metadata.Hive;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.session.SessionState;
import org.apache.hive.service.cli.HiveSQLException;
import org.apache.hive.service.cli.session.HiveSessionImpl;
import org.apache.hive.service.rpc.thrift.TProtocolVersion;
import org.apache.tez.runtime.common.objectregistry.ObjectRegistryImpl;

/** Opens a session as HiveServer2 would, with no server around it. */
final class HiveSessions {
  /** What HiveServer2 gives each session: its name, and the form in which rows come back. */
  private static final List<String> SET_BY_SERVER =
      List.of("hive.session.id", "list.sink.output.formatter", "list.sink.output.protocol");

  private HiveSessions() {}

  /** Returns an open session whose configuration is a {@link PinnedConf}. */
  static HiveSessionImpl open(
      SessionConf layers,
      Map<String, String> settings,
      Map<String, String> leaseSettings,
      Operations operations) {
    HiveConf conf = layers.with(settings);
    ClassPreloader.start(conf.get(PinnedConf.ENGINE));
    Map<String, String> pinned = layers.pinned(Setting.STOCK_HADOOP.isOnIn(conf::get));
    pinned.putAll(leaseSettings);
    pinned.forEach(conf::set);
    JarMapping.mapAuxiliaryJars(conf);
    try {
      HiveSessionImpl hive = create(conf, pinned);
      hive.setOperationManager(operations);
      hive.open(null);
      prepare(hive.getSessionState(), hive.getSessionConf());
      return hive;
    } catch (HiveSQLException | HiveException | RuntimeException e) {
      Hive.closeCurrent();
      SessionState.detachSession();
      throw new IllegalStateException(
          "Hive cannot open a session with these settings: " + ExceptionUtils.getRootCause(e), e);
    }
  }

  private static HiveSessionImpl create(HiveConf conf, Map<String, String> pinned)
      throws HiveSQLException {
    HiveSessionImpl hive =
        new HiveSessionImpl(
            null,
            TProtocolVersion.HIVE_CLI_SERVICE_PROTOCOL_V11,
            System.getProperty("user.name"),
            null,
            conf,
            null,
            null);
    HiveConf start = hive.getSessionConf();
    SET_BY_SERVER.forEach(key -> pinned.put(key, start.get(key)));
    pinned.putAll(SessionConf.ownResourceFolder(start));
    HivePrivates.replaceConf(hive, new PinnedConf(start, pinned));
    return hive;
  }

  private static void prepare(SessionState state, HiveConf conf) throws HiveException {
    EscapedUserName.avoid(state);
    SessionLoader.install(conf);
    // Outside a real server, a LIMIT that needs no job fails until some task has set this up.
    if (!ObjectCache.isObjectRegistryConfigured()) {
      ObjectCache.setupObjectRegistry(new ObjectRegistryImpl());
    }

    if (!Setting.STOCK_HADOOP.isOnIn(conf::get)) {
      LocalTezSession.attachTo(state);
    }
    // HiveServer2 does these once, when it starts.
    state.applyAuthorizationPolicy();
    FunctionRegistry.setupPermissionsForBuiltinUDFs(
        conf.get("hive.server2.builtin.udf.whitelist", ""),
        conf.get("hive.server2.builtin.udf.blacklist", ""));
  }
}
