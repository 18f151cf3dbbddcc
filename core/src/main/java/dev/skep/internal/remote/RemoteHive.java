package dev.skep.internal.remote;

import dev.skep.hadoop.internal.JdkAccess;
import dev.skep.hadoop.internal.log.EngineLog;
import dev.skep.internal.sandbox.Sandbox;
import java.util.Map;

/** The way in to a cluster. */
public final class RemoteHive {
  public static final String URL = "skep.jdbcUrl";
  public static final String USER = "skep.jdbcUser";
  public static final String PASSWORD = "skep.jdbcPassword";

  private RemoteHive() {}

  /**
   * Leases a sandbox on the cluster that the settings name. It connects when it is started.
   *
   * @throws IllegalArgumentException if the URL is not one of a HiveServer2
   */
  public static Sandbox lease(Map<String, String> settings) {
    JdkAccess.open(); // For Hive's parser.
    EngineLog.install();
    return new RemoteSandbox(new Cluster(settings), Recording.EMPTY);
  }
}
