package dev.skep.internal.jdbc;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hive.jdbc.HiveConnection;
import org.apache.hive.service.rpc.thrift.TOpenSessionReq;
import org.apache.hive.service.rpc.thrift.TOpenSessionResp;

/** The connections that one test has opened onto its own session. They use no socket. */
public final class Connections implements AutoCloseable {
  private final SqlSession session;
  private final List<HiveConnection> opened = new ArrayList<>();

  public Connections(SqlSession session) {
    this.session = session;
  }

  public synchronized Connection open() {
    ThriftService service = new ThriftService(() -> session);
    TOpenSessionResp response = service.OpenSession(new TOpenSessionReq());
    HiveConnection connection = DriverPrivates.connect(service.asInterface(), response);
    opened.add(connection);
    return connection;
  }

  @Override
  public synchronized void close() {
    try {
      for (HiveConnection connection : opened) {
        connection.close();
      }
    } catch (SQLException e) {
      throw new IllegalStateException("Cannot close the test's JDBC connection", e);
    }
  }
}
