package dev.skep.internal.engine;

import dev.skep.hadoop.internal.Lease;
import dev.skep.internal.engine.adapter.HiveAdapter;
import dev.skep.internal.engine.session.HiveErrors;
import dev.skep.internal.engine.session.Session;
import dev.skep.internal.jdbc.Connections;
import dev.skep.internal.jdbc.SqlSession;
import dev.skep.internal.sandbox.Result;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.util.HashSet;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.metastore.api.MetaException;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore;
import org.apache.hive.service.cli.GetInfoType;
import org.apache.hive.service.rpc.thrift.TGetInfoType;
import org.apache.hive.service.rpc.thrift.TGetInfoValue;
import org.apache.thrift.TBase;
import org.jspecify.annotations.Nullable;

/** A test's JDBC and metastore clients. Their work takes its turn on {@link HiveThread}. */
final class SandboxClients {
  private final HiveThread thread;
  private final Lease hadoop;
  private final Session shell;
  private final Supplier<Session> opener;
  private final Connections connections;
  private final String password = UUID.randomUUID().toString();

  /** The sessions of outside clients. Only Hive's thread touches this. */
  private final Set<Session> guests = new HashSet<>();

  private @Nullable LoopbackServer hiveServer2;
  private @Nullable LoopbackServer metastore;
  private volatile boolean disconnected;

  SandboxClients(HiveThread thread, Lease hadoop, Session shell, Supplier<Session> opener) {
    this.thread = thread;
    this.hadoop = hadoop;
    this.shell = shell;
    this.opener = opener;
    this.connections = new Connections(new Client(shell));
  }

  Connection connection() {
    return connections.open();
  }

  synchronized String jdbcUrl() {
    if (hiveServer2 == null) {
      onHiveThread(shell::useTransactions);
      hiveServer2 =
          LoopbackServer.hiveServer2(password, () -> new Client(onHiveThread(this::openGuest)));
    }
    // The password is not last, because Hive 4.1 would take an appended "?key=value" for a part of
    // it.
    return "jdbc:hive2://%s/default;password=%s;user=skep"
        .formatted(hiveServer2.address(), password);
  }

  private Session openGuest() {
    Session guest = opener.get().useTransactions();
    guests.add(guest);
    return guest;
  }

  synchronized String metastoreUri() {
    if (metastore == null) {
      Object handler =
          onHiveThread(() -> shell.useTransactions().attached(SandboxClients::newHandler));
      metastore =
          LoopbackServer.metastore(
              (ThriftHiveMetastore.Iface)
                  Proxy.newProxyInstance(
                      SandboxClients.class.getClassLoader(),
                      new Class<?>[] {ThriftHiveMetastore.Iface.class},
                      (proxy, method, arguments) -> callMetastore(handler, method, arguments)));
    }
    return "thrift://" + metastore.address();
  }

  private static Object newHandler(HiveConf session) throws MetaException {
    return HiveAdapter.installed().metastore().open(new HiveConf(session));
  }

  private @Nullable Object callMetastore(Object handler, Method method, Object[] arguments)
      throws Throwable {
    if (method.getName().equals("shutdown")) {
      // A client that leaves would close the store that the shell shares with it on this thread.
      return null;
    }
    try {
      return onHiveThread(() -> method.invoke(handler, arguments));
    } catch (IllegalStateException e) {
      // The metastore's checked exceptions are answers, which Thrift sends to the client.
      throw e.getCause() instanceof InvocationTargetException answer
          ? answer.getTargetException()
          : e;
    }
  }

  /** Closes the connections and the ports. */
  synchronized void disconnect() {
    disconnected = true;
    connections.close();
    if (hiveServer2 != null) {
      hiveServer2.close();
    }
    if (metastore != null) {
      metastore.close();
    }
  }

  /** Runs on Hive's thread, after {@link #disconnect}. */
  void closeGuests() {
    guests.forEach(Session::close);
    guests.clear();
  }

  private <T extends @Nullable Object> T onHiveThread(Callable<T> work) {
    return thread.call(
        () -> {
          // Checked this late, because by now the engine may serve the next test.
          if (disconnected) {
            throw new IllegalStateException("This connection's test has ended");
          }
          return work.call();
        });
  }

  private final class Client implements SqlSession {
    private final Session session;

    Client(Session session) {
      this.session = session;
    }

    @Override
    public Result execute(String statement) {
      return onHiveThread(
          () -> HiveErrors.explained(hadoop, () -> session.execute(session.classify(statement))));
    }

    @Override
    public Result catalog(TBase<?, ?> request) {
      return onHiveThread(() -> session.fetch(CatalogRequests.ask(session.hive(), request)));
    }

    @Override
    public TGetInfoValue info(TGetInfoType type) {
      return onHiveThread(
          () -> session.hive().getInfo(GetInfoType.getGetInfoType(type)).toTGetInfoValue());
    }

    @Override
    public void release() {
      if (!session.equals(shell) && !disconnected) {
        onHiveThread(this::closeGuest);
      }
    }

    private boolean closeGuest() {
      session.close();
      return guests.remove(session);
    }
  }
}
