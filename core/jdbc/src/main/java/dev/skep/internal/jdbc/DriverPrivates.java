package dev.skep.internal.jdbc;

import static java.util.Objects.requireNonNull;

import dev.skep.hadoop.internal.PrivateField;
import org.apache.hive.jdbc.HiveConnection;
import org.apache.hive.jdbc.Utils.JdbcConnectionParams;
import org.apache.hive.org.objenesis.ObjenesisStd;
import org.apache.hive.service.rpc.thrift.TCLIService;
import org.apache.hive.service.rpc.thrift.TOpenSessionResp;
import org.apache.hive.service.rpc.thrift.TProtocolVersion;
import org.apache.hive.service.rpc.thrift.TSessionHandle;

/** What Skep needs from Hive's JDBC driver and the driver does not offer. */
public final class DriverPrivates {
  private static final PrivateField<TCLIService.Iface> CLIENT =
      field("client", TCLIService.Iface.class);
  private static final PrivateField<TSessionHandle> SESSION =
      field("sessHandle", TSessionHandle.class);
  private static final PrivateField<JdbcConnectionParams> PARAMETERS =
      field("connParams", JdbcConnectionParams.class);

  /** The driver's default. */
  private static final int FETCH_SIZE = 1_000;

  private DriverPrivates() {}

  /**
   * A connection to a session that is open already. The driver's own embedded mode would start a
   * second Hive.
   */
  public static HiveConnection connect(TCLIService.Iface service, TOpenSessionResp session) {
    // In Hive 3, every constructor connects.
    HiveConnection connection = new ObjenesisStd(false).newInstance(HiveConnection.class);
    JdbcConnectionParams parameters = new JdbcConnectionParams();
    requireNonNull(session.getConfiguration())
        .forEach((key, value) -> parameters.getHiveConfs().put("hiveconf:" + key, value));
    PARAMETERS.set(connection, parameters);
    field("fetchSize", Integer.class).set(connection, FETCH_SIZE);
    CLIENT.set(connection, service);
    SESSION.set(connection, session.getSessionHandle());
    field("isClosed", Boolean.class).set(connection, false);
    field("protocol", TProtocolVersion.class).set(connection, session.getServerProtocolVersion());
    field("jdbcUriString", String.class).set(connection, "jdbc:hive2://");
    return connection;
  }

  /** The Thrift client, whose row sets JDBC would reformat in this JVM's time zone. */
  public static TCLIService.Iface client(HiveConnection connection) {
    return CLIENT.get(connection);
  }

  /** What the connection's URL says. */
  public static JdbcConnectionParams parameters(HiveConnection connection) {
    return PARAMETERS.get(connection);
  }

  public static TSessionHandle session(HiveConnection connection) {
    return SESSION.get(connection);
  }

  private static <T> PrivateField<T> field(String name, Class<T> type) {
    return new PrivateField<>(HiveConnection.class, name, type);
  }
}
