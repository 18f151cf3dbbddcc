package dev.skep.internal.engine;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.skep.internal.engine.adapter.HiveAdapter;
import dev.skep.internal.engine.startup.Background;
import dev.skep.internal.jdbc.SqlSession;
import dev.skep.internal.jdbc.ThriftService;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.security.MessageDigest;
import java.security.Security;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import javax.security.auth.callback.Callback;
import javax.security.auth.callback.PasswordCallback;
import javax.security.sasl.AuthorizeCallback;
import javax.security.sasl.SaslException;
import org.apache.commons.io.IOUtils;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore;
import org.apache.hive.service.auth.PlainSaslServer;
import org.apache.hive.service.rpc.thrift.TCLIService;
import org.apache.thrift.TException;
import org.apache.thrift.TProcessor;
import org.apache.thrift.protocol.TBinaryProtocol;
import org.apache.thrift.protocol.TProtocol;
import org.apache.thrift.transport.TSaslServerTransport;
import org.apache.thrift.transport.TSocket;
import org.apache.thrift.transport.TTransport;

/**
 * A Thrift server on a free port that only this machine can reach. Thrift's own servers leave their
 * clients' sockets open when they stop, and with them the threads that read those.
 */
final class LoopbackServer implements AutoCloseable {
  private static final String HOST = "127.0.0.1";

  private interface Conversation {
    void hold(Socket client) throws IOException, TException;
  }

  private final ServerSocket listener;
  private final Set<Closeable> clients = ConcurrentHashMap.newKeySet();

  private LoopbackServer(Conversation conversation) {
    try {
      listener = new ServerSocket(0, 0, InetAddress.getAllByName(HOST)[0]);
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot listen on " + HOST, e);
    }
    Background.thread("loopback", () -> accept(conversation)).start();
  }

  /** Serves the JDBC clients that know the password, under any user name. */
  static LoopbackServer hiveServer2(String password, Supplier<SqlSession> sessions) {
    Security.addProvider(new PlainSaslServer.SaslPlainProvider());
    return new LoopbackServer(
        socket -> {
          // Hive's PLAIN mechanism wants the name of one of its ways to log in as the protocol.
          TTransport client =
              new TSaslServerTransport(
                  "PLAIN",
                  "CUSTOM",
                  null,
                  Map.of(),
                  login -> check(login, password),
                  new TSocket(socket));
          client.open();
          try (ThriftService service = new ThriftService(sessions)) {
            answer(client, new TCLIService.Processor<>(service.asInterface()));
          }
        });
  }

  private static void check(Callback[] login, String password) throws SaslException {
    boolean known = false;
    for (Callback part : login) {
      if (part instanceof PasswordCallback given) {
        known =
            MessageDigest.isEqual(
                new String(given.getPassword()).getBytes(UTF_8), password.getBytes(UTF_8));
      } else if (part instanceof AuthorizeCallback user) {
        user.setAuthorized(true);
      }
    }
    if (!known) {
      throw new SaslException("Wrong password. Connect to the whole URL that jdbcUrl() gives.");
    }
  }

  /** The metastore's clients send no password, so they are told apart by who runs them. */
  static LoopbackServer metastore(ThriftHiveMetastore.Iface handler) {
    TProcessor processor = new ThriftHiveMetastore.Processor<>(handler);
    return new LoopbackServer(
        socket -> {
          int port = socket.getLocalPort();
          if (!SocketOwners.around(port).isAnotherUser(port, socket.getPort())) {
            answer(new TSocket(socket), processor);
          }
        });
  }

  /** The host and the port. */
  String address() {
    return HOST + ":" + listener.getLocalPort();
  }

  private void accept(Conversation conversation) {
    try {
      while (true) {
        Socket socket = listener.accept();
        clients.add(socket);
        Background.thread("loopback", () -> serve(socket, conversation)).start();
      }
    } catch (IOException closed) {
      // This also catches a client that arrived while the server was closing.
      close();
    }
  }

  private void serve(Socket socket, Conversation conversation) {
    try (socket) {
      conversation.hold(socket);
    } catch (IOException | TException | RuntimeException ignored) {
      // The client has left, or speaks another protocol. Either way it sees the socket close.
    } finally {
      clients.remove(socket);
    }
  }

  private static void answer(TTransport client, TProcessor processor) throws TException {
    TProtocol protocol = new TBinaryProtocol(client);
    while (client.isOpen()) {
      HiveAdapter.installed().answer(processor, protocol);
    }
  }

  @Override
  public void close() {
    IOUtils.closeQuietly(listener);
    clients.forEach(IOUtils::closeQuietly);
  }
}
