package dev.skep.internal.cluster;

import dev.skep.hadoop.internal.JdkAccess;
import dev.skep.hadoop.internal.log.EngineLog;
import dev.skep.internal.sandbox.Sandbox;
import dev.skep.internal.sandbox.SandboxProvider;
import dev.skep.internal.settings.Setting;
import java.util.Map;

/** The way in to a cluster. */
public final class RemoteHive implements SandboxProvider {

  @Override
  public boolean serves(Map<String, String> settings) {
    return !Setting.JDBC_URL.in(settings::get).isBlank();
  }

  /**
   * Leases a sandbox on the cluster that the settings name. It connects when it is started.
   *
   * @throws IllegalArgumentException if the URL is not one of a HiveServer2
   */
  @Override
  public Sandbox lease(String holder, Map<String, String> settings) {
    JdkAccess.open(); // For Hive's parser.
    EngineLog.install();
    return new RemoteSandbox(new ClusterLogin(settings, System.getenv()), SandboxHistory.EMPTY);
  }
}
